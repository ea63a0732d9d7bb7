#include "features/doubts/doubts.hpp"

namespace cellproof {
namespace {

// Rules of thumb for the wording. The number is always given.
constexpr double partly = 0.15;
constexpr double largely = 0.5;

std::string howFarTheyFollow(double ari, const std::string& what) {
    if (ari >= largely) return "The clusters largely follow " + what;
    return (ari >= partly ? "The clusters partly follow " : "The clusters hardly follow ") + what;
}

void addBaselineVerdict(model::Summary& summary, const std::string& name, const std::string& baseline) {
    Texts beaten;
    std::string text;
    const auto& scores = scoresIn(summary);
    for (const auto& [key, scored] : scores) {
        const model::Verdict* verdict = scored.verdictOn(name, baseline);
        if (verdict == nullptr) return;
        if (verdict->outcome == "better") beaten.push_back(inQuotes(key));
        text += "On " + inQuotes(key) + " it scores " + verdict->text + " ";
    }
    std::string title = beaten.empty() ? "Expression does not beat the baseline" : "Expression beats the baseline";
    if (!beaten.empty() && beaten.size() < scores.size()) title += " on " + listOf(beaten) + " only";
    text += beaten.size() == scores.size()
                ? "Depth, genes detected and mitochondrial share alone do not sort the cells this well."
                : "Where it is not ahead, the score is no evidence that expression adds anything to depth, genes "
                  "detected and mitochondrial share.";
    conclude(summary, "depth", title + " (" + summary.titleOf(name) + ")", text);
}

void addTechnicalAgreement(model::Summary& summary) {
    const double* ari = summary.technicalAri ? memberOf(*summary.technicalAri, "recommended") : nullptr;
    if (ari == nullptr) return;
    std::string text =
        "The recommended clusters agree with as many clusters made from depth, genes detected and mitochondrial share "
        "alone at an ARI of " +
        decimal(*ari, 2) + ", where 0 is unrelated and 1 the same. ";
    for (const auto& [other, value] : *summary.technicalAri) {
        if (summary.titleOf(other) != summary.titleOf("recommended"))
            text += "For " + summary.titleOf(other) + " it is " + decimal(value, 2) + ". ";
    }
    conclude(summary, "depth", howFarTheyFollow(*ari, "measurement depth"),
             text + "Cell types can differ in depth too, so agreement is a warning and not a proof.");
}

void addBatchDoubt(model::Summary& summary) {
    const std::string title = "Batch and label cannot be separated";
    const std::string meaning =
        " Whatever differs between the samples, such as handling or the sequencing run, can pass for a difference "
        "between the labels. Only labels that share a sample could tell the two apart.";
    Texts confounded;
    for (const auto& [key, scored] : scoresIn(summary)) {
        if (scored.determinedBySample) confounded.push_back(inQuotes(key));
    }
    if (!confounded.empty()) {
        conclude(summary, "depth", title,
                 "All labelled cells of a sample have the same label in " + listOf(confounded) + "." + meaning);
    } else if (summary.keyFromSample) {
        conclude(summary, "depth", title, "A key is made from the sample names." + meaning);
    } else if (summary.sampleAri) {
        conclude(summary, "depth", howFarTheyFollow(*summary.sampleAri, "the samples"),
                 "The recommended clusters agree with the samples at an ARI of " + decimal(*summary.sampleAri, 2) +
                     ". If the samples should hold the same kinds of cell, a high value points to a batch effect.");
    }
}

std::string groupsOf(const model::Summary& summary, const std::string& partition) {
    return countOf(summary.partitions.at(partition).clusters, "cluster");
}

std::string comparisonText(const std::string& subject, const model::Verdict& verdict) {
    return subject +
           (verdict.outcome == "no_clear_difference" ? " does not clearly differ from"
                                                     : " sorts " + verdict.outcome + " than") +
           " the chosen k: " + verdict.text + " ";
}

std::string hindsight(const model::Summary& summary, const std::string& key) {
    if (summary.sweeps.kmeans.empty()) return "";
    const auto ariOf = [&](const model::Sweeps::KMeansFit& fit) {
        return summary.allAri->at("kmeans:" + std::to_string(fit.k)).at(key);
    };
    const auto best = std::ranges::max_element(summary.sweeps.kmeans, {}, ariOf);
    return "In hindsight, the best k of the sweep is " + std::to_string(best->k) + ", at " + decimal(ariOf(*best), 2) +
           ". That choice used the key, so it is a description and not a verdict.";
}

void countAgainstKey(model::Summary& summary, const std::string& key, const model::KeyScores& scores) {
    const std::string forLabels = " for the " + countOf(scores.labels, "label") + " of " + inQuotes(key);
    std::string title = "The rule counts " + groupsOf(summary, "kmeans_chosen") + forLabels;
    std::string text =
        "At the chosen k, k-means scores " + decimal(scores.partitions.at("kmeans_chosen").ari, 2) + ". ";
    if (const model::Verdict* told = scores.verdictOn("kmeans_told", "kmeans_chosen")) {
        const std::string k = std::to_string(*summary.toldK);
        if (told->outcome == "better") title += ", but k-means sorts better when told " + k;
        text = comparisonText("Told k = " + k + ", k-means", *told);
    }
    if (const model::Verdict* leiden = scores.verdictOn("leiden", "kmeans_chosen"))
        text += comparisonText("Leiden, with " + groupsOf(summary, "leiden") + ",", *leiden);
    if (const model::Verdict* shown = scores.verdictOn("recommended", "kmeans_chosen")) {
        title = "The counts support " + groupsOf(summary, "recommended") + forLabels;
        text = "The silhouette rule counts " + groupsOf(summary, "kmeans_chosen") + ". " + text +
               comparisonText("The recommended partition", *shown);
    }
    conclude(summary, "count", title, text + hindsight(summary, key));
}

}  // namespace

void doubtDepth(model::Summary& summary) {
    if (scoresIn(summary).empty()) {
        addTechnicalAgreement(summary);
    } else {
        for (const auto& [name, partition] : summary.partitions) addBaselineVerdict(summary, name, partition.baseline);
    }
    addBatchDoubt(summary);
}

void doubtCount(model::Summary& summary) {
    for (const auto& [key, scored] : scoresIn(summary)) countAgainstKey(summary, key, scored);
    if (!scoresIn(summary).empty() || !memberOf(summary.partitions, "kmeans_chosen")) return;
    std::string title = "The rule counts " + groupsOf(summary, "kmeans_chosen") + " with k-means";
    if (memberOf(summary.partitions, "leiden")) title += " and " + groupsOf(summary, "leiden") + " with Leiden";

    conclude(summary, "count", title,
             "A count is not a number of cell types: the rule rewards the widest gaps, and finer clusters can be real "
             "too. Only an open key can show whether the cells were sorted right.");
}

}  // namespace cellproof
