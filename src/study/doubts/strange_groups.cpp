#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/wording.hpp"

namespace cellproof::doubts {
namespace {

constexpr std::size_t mostExplained = 4;

std::string labelsIn(const Json& scores, int cluster) {
    const Json& commonest = scores.at("partitions").at("recommended").at("commonest").at(cluster);
    const std::string subject = "cluster " + std::to_string(cluster);
    if (commonest.at("label").is_null()) return "No cell of " + subject + " has a label. ";
    const double share = commonest.at("share");
    if (share < 0.5) return "No label holds half of " + subject + ". ";
    return inQuotes(commonest.at("label")) + " makes up " + shareText(share) + " of " + subject + ". ";
}

void addUnresolved(const Json& summary, Findings& findings) {
    const Json& partition = field(summary, "partitions", "recommended");
    const Json& names = field(partition, "names");
    if (names.empty()) return;
    const Json& scores = field(summary, "scores");
    std::vector<std::string> unresolved;
    std::string labels;
    double cells = 0;
    for (int cluster = 0; cluster < names.size(); ++cluster) {
        if (names.at(cluster) != "unresolved") continue;
        unresolved.push_back(std::to_string(cluster));
        cells += partition.at("sizes").at(cluster).get<int>();
        if (!scores.empty() && unresolved.size() <= mostExplained) labels += labelsIn(scores.front(), cluster);
    }
    if (unresolved.empty()) {
        findings.push_back({"Every recommended group has a name",
                            "A name says that a group fits a marker panel. Several groups with one name may be states "
                            "of one type, or an arbitrary cut through it."});
        return;
    }
    const bool one = unresolved.size() == 1;
    findings.push_back(
        {withCommas(std::ssize(unresolved)) + " of " + countOf(std::ssize(names), "recommended group") +
             (one ? " is unresolved" : " are unresolved"),
         std::string("No marker panel names ") + (one ? "cluster " : "clusters ") + listOf(unresolved) + ", with " +
             shareText(cells / summary.at("cells").get<int>()) + " of the cells. " + labels +
             "Unresolved does not mean a new cell type: it can be a type that the panels lack, a mixture, or damaged "
             "cells."});
}

void addMostSplitLabel(const Json& summary, Findings& findings) {
    const Json& scores = field(summary, "scores");
    if (scores.empty() || scores.front().at("odd").empty()) return;
    const Json& odd = scores.front().at("odd").front();
    findings.push_back(
        {inQuotes(odd.at("label")) + " is the most divided label (" + titleOf(summary, odd.at("partition")) + ")",
         odd.at("text").get<std::string>() +
             " The gene was picked afterwards for the widest gap, so it describes the split and does "
             "not test it. The label may be impure, or cover several states."});
}

}  // namespace

Findings strangeGroups(const Json& summary) {
    Findings findings;
    addUnresolved(summary, findings);
    addMostSplitLabel(summary, findings);
    return findings;
}

}  // namespace cellproof::doubts
