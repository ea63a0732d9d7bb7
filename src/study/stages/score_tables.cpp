#include "study/stages/score_tables.hpp"

#include <array>
#include <cmath>

#include "base/csv.hpp"
#include "score/ari.hpp"
#include "score/label_scores.hpp"
#include "study/study.hpp"

namespace cellproof {

std::string scoreTable(const Study& study, const Scores& scores) {
    constexpr std::array measures{"low", "high", "ami", "p", "largest_null"};
    CsvWriter csv;
    csv.text("key").text("partition").text("clusters").text("ari");
    for (const char* measure : measures) csv.text(measure);
    csv.text("against_baseline").text("against_chosen_k").text("exploratory").endRow();

    const char* exploratory = study.exploratory() ? "true" : "false";
    for (const Annotation& key : scores.keys) {
        const Json& scored = scores.byKey.at(key.name);
        for (const NamedPartition& named : study.partitions()) {
            csv.text(key.name).text(named.name).number(named.partition->clusters());
            csv.number(scores.allAri.at(named.name).at(key.name));
            const Json details = scored.at("partitions").value(named.name, Json::object());
            for (const char* measure : measures) csv.number(details.value(measure, std::nan("")));
            for (const std::string& against : {named.baseline, std::string("kmeans_chosen")}) {
                std::string outcome;
                for (const Json& verdict : scored.at("verdicts")) {
                    if (verdict.at("partition") == named.name && verdict.at("against") == against) {
                        outcome = verdict.at("outcome");
                    }
                }
                csv.text(outcome);
            }
            csv.text(exploratory).endRow();
        }
    }
    return csv.content();
}

std::string labelTable(const Annotation& key, const Partition& partition) {
    const Contingency table = tabulate(key, partition);
    Json counts = Json::array(), fits = Json::array();
    for (int label = 0; label < table.labels(); ++label) {
        counts.push_back(std::vector(table.row(label).begin(), table.row(label).end()));
    }
    for (const LabelFit& fit : fitOfEachLabel(table)) {
        const Json described = {
            {"cells", fit.cells}, {"cluster", fit.cluster}, {"recovery", fit.recovery}, {"purity", fit.purity}};
        fits.push_back(fit.cells > 0 ? described : Json());
    }
    std::vector<std::string> clusters(table.clusters(), "None");
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) clusters[cluster] = std::to_string(cluster);
    return jsonText({{"ari", adjustedRandIndex(table)},
                     {"labels", key.levels},
                     {"clusters", clusters},
                     {"counts", counts},
                     {"fits", fits}});
}

}  // namespace cellproof
