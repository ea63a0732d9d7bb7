#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/wording.hpp"

namespace cellproof::doubts {
namespace {

// Rules of thumb for the wording. The number is always given.
constexpr double partly = 0.15;
constexpr double largely = 0.5;

std::string howFarTheyFollow(double ari, const std::string& what) {
    if (ari >= largely) return "The clusters largely follow " + what;
    return (ari >= partly ? "The clusters partly follow " : "The clusters hardly follow ") + what;
}

void addBaselineVerdict(const Json& summary, const std::string& name, const std::string& baseline, Findings& findings) {
    std::vector<std::string> beaten;
    std::string text;
    const Json& scores = summary.at("scores");
    for (const auto& key : scores.items()) {
        const Json verdict = verdictOn(key.value(), name, baseline);
        if (verdict.is_null()) return;
        if (verdict.at("outcome") == "better") beaten.push_back(inQuotes(key.key()));
        text += "On " + inQuotes(key.key()) + " it scores " + verdict.at("text").get<std::string>() + " ";
    }
    std::string title = beaten.empty() ? "Expression does not beat the baseline" : "Expression beats the baseline";
    if (!beaten.empty() && beaten.size() < scores.size()) title += " on " + listOf(beaten) + " only";
    text += beaten.size() == scores.size()
                ? "Depth, genes detected and mitochondrial share alone do not sort the cells this well."
                : "Where it is not ahead, the score is no evidence that expression adds anything to depth, genes "
                  "detected and mitochondrial share.";
    findings.push_back({title + " (" + titleOf(summary, name) + ")", text});
}

void addTechnicalAgreement(const Json& summary, Findings& findings) {
    const Json& agreement = field(summary, "technical_ari");
    if (!agreement.contains("recommended")) return;
    const double ari = agreement.at("recommended");
    std::string text =
        "The recommended groups agree with as many groups made from depth, genes detected and "
        "mitochondrial share alone at an ARI of " +
        decimal(ari, 2) + ", where 0 is unrelated and 1 the same. ";
    for (const auto& other : agreement.items()) {
        if (titleOf(summary, other.key()) == titleOf(summary, "recommended")) continue;
        text += "For " + titleOf(summary, other.key()) + " it is " + decimal(other.value(), 2) + ". ";
    }
    findings.push_back({howFarTheyFollow(ari, "measurement depth"),
                        text + "Cell types can differ in depth too, so agreement is a warning and not a proof."});
}

void addBatch(const Json& summary, Findings& findings) {
    const std::string title = "Batch and label cannot be separated";
    const std::string meaning =
        " Whatever differs between the samples, such as handling or the sequencing run, can pass for a difference "
        "between the labels. Only labels that share a sample could tell the two apart.";
    std::vector<std::string> confounded;
    for (const auto& key : field(summary, "scores").items()) {
        if (key.value().at("determined_by_sample") == true) confounded.push_back(inQuotes(key.key()));
    }
    if (!confounded.empty()) {
        findings.push_back(
            {title, "All labelled cells of a sample have the same label in " + listOf(confounded) + "." + meaning});
    } else if (field(summary, "key_from_sample") == true) {
        findings.push_back({title, "A key is made from the sample names." + meaning});
    } else if (const Json& ari = field(summary, "sample_ari"); ari.is_number()) {
        findings.push_back({howFarTheyFollow(ari, "the samples"),
                            "The recommended groups agree with the samples at an ARI of " + decimal(ari, 2) +
                                ". If the samples should hold the same kinds of cell, a high value points to a batch "
                                "effect."});
    }
}

}  // namespace

Findings depthOrTube(const Json& summary) {
    Findings findings;
    if (field(summary, "scores").empty()) {
        addTechnicalAgreement(summary, findings);
    } else {
        for (const auto& partition : summary.at("partitions").items()) {
            addBaselineVerdict(summary, partition.key(), partition.value().value("baseline", ""), findings);
        }
    }
    addBatch(summary, findings);
    return findings;
}

}  // namespace cellproof::doubts
