#include "features/doubts/doubts.hpp"

namespace cellproof {
namespace {

constexpr double nearlySameGroups = 0.9;
constexpr std::size_t mostExplained = 4;

void addAgreementOfReruns(model::Summary& summary, const std::string& title, const model::Stability& stability) {
    const std::string reruns = countOf(stability.reruns, "rerun");
    const double least = stability.againstPrimary.min;
    if (least >= 1)
        return conclude(summary, "start", "Every start gives the same clusters (" + title + ")",
                        "So it was in " + reruns + " with other seeds.");
    const auto solutions =
        std::ranges::count_if(stability.solutions, [](const auto& solution) { return solution.count > 0; });
    conclude(
        summary, "start",
        (least >= nearlySameGroups ? "The start changes little (" : "The start changes the clusters (") + title + ")",
        "With other seeds, " + reruns + " gave " + countOf(solutions, "solution") +
            ". Agreement with the reported clusters (ARI) has a median of " +
            decimalBeside(stability.againstPrimary.median, 1) + " and a lowest value of " + decimalBeside(least, 1) +
            ".");
}

/// A sentence if some reruns fall on the other side of the verdict against the baseline.
std::string reversal(const model::Verdict& verdict, const model::Stability& stability, const std::string& key) {
    const bool beats = verdict.outcome == "better";
    int reversed = 0;
    for (const model::Stability::Solution& solution : stability.solutions) {
        const std::string* outcome = memberOf(verdict.reruns, solution.partition);
        if (outcome != nullptr && (*outcome == "better") != beats) reversed += solution.count;
    }
    if (reversed == 0) return "";
    return "On " + inQuotes(key) + " the reported run " + (beats ? "beats" : "does not beat") + " the baseline, but " +
           withCommas(reversed) + " of " + countOf(stability.reruns, "rerun") + (beats ? " would not. " : " would. ");
}

void doubtStart(model::Summary& summary) {
    for (const auto& [name, stability] : summary.stability) {
        const model::Clustering& partition = summary.partitions.at(name);
        if (memberOf(summary.stability, partition.sameAs)) continue;
        addAgreementOfReruns(summary, summary.titleOf(name), stability);
        std::string reversals;
        for (const auto& [key, scored] : scoresIn(summary)) {
            if (const model::Verdict* verdict = scored.verdictOn(name, partition.baseline))
                reversals += reversal(*verdict, stability, key);
        }
        if (reversals.empty()) continue;
        conclude(summary, "start", "The verdict depends on the start (" + summary.titleOf(name) + ")",
                 reversals + "The verdict stays that of the reported run, but do not build on it.");
    }
}

std::string labelsIn(const model::KeyScores& scores, const std::string& partition, int cluster) {
    const model::Score* score = memberOf(scores.partitions, partition);
    if (score == nullptr || cluster >= std::ssize(score->commonest)) return "";
    const auto& [label, share] = score->commonest[cluster];
    const std::string subject = "cluster " + std::to_string(cluster);
    if (!label) return "No cell of " + subject + " has a label. ";
    return share < 0.5 ? "No label holds half of " + subject + ". "
                       : inQuotes(*label) + " makes up " + shareText(share) + " of " + subject + ". ";
}

void doubtUnresolved(model::Summary& summary) {
    const std::string current = memberOf(summary.partitions, "curated") ? "curated" : "recommended";
    const model::Clustering* partition = memberOf(summary.partitions, current);
    const Texts names = partition ? partition->names.value_or(Texts()) : Texts();
    if (names.empty()) return;
    Texts unresolved;
    std::string labels;
    double cells = 0;
    for (int cluster = 0; cluster < std::ssize(names); ++cluster) {
        if (names[cluster] != "unresolved") continue;
        unresolved.push_back(std::to_string(cluster));
        cells += partition->sizes[cluster];
        if (!scoresIn(summary).empty() && unresolved.size() <= mostExplained)
            labels += labelsIn(scoresIn(summary).front().second, current, cluster);
    }
    if (unresolved.empty()) {
        return conclude(
            summary, "strange", "Every cluster has a name",
            "A name says that a cluster is like a known type. Several clusters with one name may be states of "
            "one type, or an arbitrary cut through it.");
    }
    const bool one = unresolved.size() == 1;
    conclude(summary, "strange",
             withCommas(std::ssize(unresolved)) + " of " + countOf(std::ssize(names), "cluster") +
                 (one ? " is unresolved" : " are unresolved"),
             std::string("No known type fits ") + (one ? "cluster " : "clusters ") + listOf(unresolved) + ", with " +
                 shareText(cells / *summary.cells) + " of the cells. " + labels +
                 "Unresolved does not mean a new cell type: it can be a type that the atlas or panel lacks, a mixture, "
                 "or damaged "
                 "cells.");
}

void doubtMostSplitLabel(model::Summary& summary) {
    if (scoresIn(summary).empty() || scoresIn(summary).front().second.odd.empty()) return;
    const model::OddResult& odd = scoresIn(summary).front().second.odd.front();
    conclude(summary, "strange",
             inQuotes(odd.label) + " is the most divided label (" + summary.titleOf(odd.partition) + ")",
             odd.text +
                 " The gene was picked afterwards for the widest gap, so it describes the split and does not test it. "
                 "The label may be impure, or cover several states.");
}

void tallyPredictions(model::Summary& summary) {
    if (!summary.predictions || summary.predictions->empty()) return;
    const auto count = [&](const char* outcome) {
        return std::ranges::count(*summary.predictions, outcome, &model::TestedPrediction::outcome);
    };
    std::string text;
    for (const model::TestedPrediction& tested : *summary.predictions) {
        if (tested.outcome == "passed") continue;
        text += std::string(text.empty() ? "" : " ") + (tested.outcome == "failed" ? "Failed: " : "Not testable: ") +
                tested.text + " " + tested.detail;
    }
    std::string title =
        withCommas(count("passed")) + " of " + countOf(std::ssize(*summary.predictions), "prediction") + " passed";
    if (count("not_testable") > 0) title += ", and " + withCommas(count("not_testable")) + " could not be tested";
    conclude(summary, "predictions", title, text.empty() ? "None failed." : text);
}

void stateLimits(model::Summary& summary) {
    for (const auto& [key, scored] : scoresIn(summary)) {
        const auto [observed, expected, passed] = scored.shuffle;
        if (passed) continue;
        conclude(summary, "limits", "The order of the cells is not random for " + inQuotes(key),
                 "Neighbouring rows share a label at a rate of " + decimalBeside(observed, expected) +
                     ", where chance predicts " + decimalBeside(expected, observed) +
                     ". Cells with identical counts stay side by side, so look for copies in the input.");
    }
    if (!memberOf(summary.partitions, "recommended")) return;
    conclude(summary, "limits", "Marker p-values rank genes, but do not prove that clusters exist",
             "The clusters were made from the same counts that the test compares. Even an arbitrary cut through one "
             "population gives tiny p-values.");
}

}  // namespace

const Named<model::KeyScores>& scoresIn(const model::Summary& summary) {
    static const Named<model::KeyScores> none;
    return summary.scores ? *summary.scores : none;
}

void conclude(model::Summary& summary, const std::string& step, const std::string& title, const std::string& text) {
    summary.findings.push_back({step, (summary.exploratory ? "Exploratory: " : "") + title, text});
}

void addConclusions(model::Summary& summary) {
    for (const auto doubt :
         {doubtDepth, doubtCount, doubtStart, doubtUnresolved, doubtMostSplitLabel, tallyPredictions, stateLimits})
        doubt(summary);
}

void addDoubts(Catalogue& catalogue) {
    catalogue.part(600, addConclusions);
}

}  // namespace cellproof
