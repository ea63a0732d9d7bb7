#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/wording.hpp"

namespace cellproof::doubts {
namespace {

std::string groupsOf(const Json& summary, const std::string& partition) {
    return countOf(summary.at("partitions").at(partition).at("clusters"), "group");
}

std::string comparisonText(const std::string& subject, const Json& verdict) {
    const std::string outcome = verdict.at("outcome");
    return subject +
           (outcome == "no_clear_difference" ? " does not clearly differ from" : " sorts " + outcome + " than") +
           " the chosen k: " + verdict.at("text").get<std::string>() + " ";
}

std::string hindsight(const Json& summary, const std::string& key) {
    int bestK = 0;
    double best = -1;
    for (const Json& fit : field(summary, "sweeps", "kmeans")) {
        const int k = fit.at("k");
        const Json& ari = field(summary, "all_ari", "kmeans:" + std::to_string(k), key);
        if (ari.is_number() && ari > best) {
            best = ari;
            bestK = k;
        }
    }
    if (bestK == 0) return "";
    return "In hindsight, the best k of the sweep is " + std::to_string(bestK) + ", at " + decimal(best, 2) +
           ". That choice used the key, so it is a description and not a verdict.";
}

Finding againstKey(const Json& summary, const std::string& key, const Json& scores) {
    const int labels = scores.at("labels");
    std::string title = "The rule counts " + groupsOf(summary, "kmeans_chosen") + " for the " +
                        countOf(labels, "label") + " of " + inQuotes(key);
    std::string text =
        "At the chosen k, k-means scores " + decimal(scores.at("partitions").at("kmeans_chosen").at("ari"), 2) + ". ";
    if (const Json told = verdictOn(scores, "kmeans_told", "kmeans_chosen"); !told.is_null()) {
        const std::string k = jsonText(summary.at("told_k"));
        if (told.at("outcome") == "better") title += ", but k-means sorts better when told " + k;
        text = comparisonText("Told k = " + k + ", k-means", told);
    }
    if (const Json leiden = verdictOn(scores, "leiden", "kmeans_chosen"); !leiden.is_null()) {
        text += comparisonText("Leiden, with " + groupsOf(summary, "leiden") + ",", leiden);
    }
    if (const Json shown = verdictOn(scores, "recommended", "kmeans_chosen"); !shown.is_null()) {
        title = "The counts support " + groupsOf(summary, "recommended") + " for the " + countOf(labels, "label") +
                " of " + inQuotes(key);
        text = "The silhouette rule counts " + groupsOf(summary, "kmeans_chosen") + ". " + text +
               comparisonText("The recommended partition", shown);
    }
    return {title, text + hindsight(summary, key)};
}

}  // namespace

Findings countOrSorting(const Json& summary) {
    Findings findings;
    for (const auto& key : field(summary, "scores").items())
        findings.push_back(againstKey(summary, key.key(), key.value()));
    if (findings.empty() && field(summary, "partitions").contains("kmeans_chosen")) {
        std::string title = "The rule counts " + groupsOf(summary, "kmeans_chosen") + " with k-means";
        if (summary.at("partitions").contains("leiden"))
            title += " and " + groupsOf(summary, "leiden") + " with Leiden";
        if (summary.contains("supported") && summary.at("partitions").contains("recommended"))
            title += "; the counts support " + groupsOf(summary, "recommended");
        findings.push_back({title,
                            "A count is not a number of cell types: the rule rewards the widest gaps, and finer groups "
                            "can be real too. Only an open key can show whether the cells were sorted right."});
    }
    return findings;
}

}  // namespace cellproof::doubts
