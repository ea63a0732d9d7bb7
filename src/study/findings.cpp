#include "study/findings.hpp"

#include <numeric>
#include <vector>

#include "base/text.hpp"

namespace cellproof {
namespace {

Json finding(const std::string& step, const std::string& title, const std::string& text) {
    return {{"step", step}, {"title", title}, {"text", text}};
}

Json aboutCells(const Json& summary) {
    const std::vector<double> ratios = summary.at("variance_ratio");
    return finding("cells", countOf(summary.at("cells"), summary.at("simulated") == true ? "simulated cell" : "cell"),
                   "Cells are compared on " + countOf(std::ssize(ratios), "principal component") + " of " +
                       countOf(summary.at("selected_genes"), "variable gene") + ". Together they hold " +
                       percent(std::accumulate(ratios.begin(), ratios.end(), 0.0)) +
                       " of the variance in those genes.");
}

Json aboutSweep(const Json& summary) {
    const int k = summary.at("chosen_k");
    const Json& sweep = summary.at("sweeps").at("kmeans");
    const double silhouette = sweep.at(k - sweep.front().at("k").get<int>()).at("silhouette");
    std::string text = "Its silhouette, " + decimal(silhouette, 2) + ", is the highest of the sweep. ";
    text += silhouette < 0.25 ? "That is low: these groups touch or overlap."
                              : "The silhouette rewards the widest gaps, so it can miss finer groups that are real.";
    return finding("sweep", "The rule picks " + countOf(k, "group"), text);
}

Json aboutScore(const Json& partition, const Json& baseline, const std::string& key) {
    const double score = partition.at("ari").at(key);
    const double technical = baseline.at("ari").at(key);
    return finding("scores", partition.at("title").get<std::string>() + ", against " + key,
                   "Expression scores " + decimal(score, 2) + (score > technical ? ", above" : ", not above") +
                       " the " + decimal(technical, 2) + " that depth and mitochondrial share reach alone.");
}

}  // namespace

Json findingsOf(const Json& summary) {
    Json findings = Json::array();
    if (summary.contains("variance_ratio")) findings.push_back(aboutCells(summary));
    if (!summary.contains("chosen_k")) return findings;
    findings.push_back(aboutSweep(summary));
    const Json& partitions = summary.at("partitions");
    for (const Json& partition : partitions) {
        if (!partition.contains("ari") || !partition.contains("baseline")) continue;
        const Json& baseline = partitions.at(partition.at("baseline").get<std::string>());
        for (const auto& key : partition.at("ari").items())
            findings.push_back(aboutScore(partition, baseline, key.key()));
    }
    return findings;
}

}  // namespace cellproof
