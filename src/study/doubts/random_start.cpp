#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/wording.hpp"

namespace cellproof::doubts {
namespace {

constexpr double nearlySame = 0.9;

Finding agreementOfReruns(const std::string& title, const Json& stability) {
    const std::string reruns = countOf(stability.at("reruns"), "rerun");
    const double least = stability.at("against_primary").at("min");
    if (least >= 1)
        return {"Every start gives the same groups (" + title + ")", "So it was in " + reruns + " with other seeds."};
    int solutions = 0;
    for (const Json& solution : stability.at("solutions")) solutions += solution.at("count") > 0 ? 1 : 0;
    return {(least >= nearlySame ? "The start changes little (" : "The start changes the groups (") + title + ")",
            "With other seeds, " + reruns + " gave " + countOf(solutions, "solution") +
                ". Agreement with the reported groups (ARI) has a median of " +
                decimalBeside(stability.at("against_primary").at("median"), 1) + " and a lowest value of " +
                decimalBeside(least, 1) + "."};
}

/// A sentence if some reruns fall on the other side of the verdict against the baseline.
std::string reversal(const Json& verdict, const Json& stability, const std::string& key) {
    const bool beats = field(verdict, "outcome") == "better";
    int reversed = 0;
    for (const Json& solution : stability.at("solutions")) {
        const Json& outcome = field(verdict, "reruns", solution.at("partition").get<std::string>());
        if (!outcome.is_null() && (outcome == "better") != beats) reversed += solution.at("count").get<int>();
    }
    if (reversed == 0) return "";
    return "On " + inQuotes(key) + " the reported run " + (beats ? "beats" : "does not beat") + " the baseline, but " +
           withCommas(reversed) + " of " + countOf(stability.at("reruns"), "rerun") +
           (beats ? " would not. " : " would. ");
}

}  // namespace

Findings randomStart(const Json& summary) {
    Findings findings;
    const Json& all = field(summary, "stability");
    for (const auto& stability : all.items()) {
        const Json& partition = summary.at("partitions").at(stability.key());
        if (all.contains(partition.value("same_as", "")) || field(stability.value(), "against_primary").is_null())
            continue;
        const std::string title = titleOf(summary, stability.key());
        findings.push_back(agreementOfReruns(title, stability.value()));

        std::string reversals;
        for (const auto& key : field(summary, "scores").items()) {
            const Json verdict = verdictOn(key.value(), stability.key(), partition.value("baseline", ""));
            reversals += reversal(verdict, stability.value(), key.key());
        }
        if (reversals.empty()) continue;
        findings.push_back({"The verdict depends on the start (" + title + ")",
                            reversals + "The verdict stays that of the reported run, but do not build on it."});
    }
    return findings;
}

}  // namespace cellproof::doubts
