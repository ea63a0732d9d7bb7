#include "study/stages/markers.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/described_partitions.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr std::size_t shownRows = 50;
constexpr std::size_t exportedRows = 20;

std::vector<MarkerTable> markerTables(const Study& study, std::span<const Partition* const> partitions,
                                      const Task& task) {
    const Cells& cells = study.get<Cells>();
    std::vector<MarkerTable> tables;
    for (RankSums& test : wilcoxon(cells.counts, cells.measures.total, partitions, task)) {
        std::vector<std::vector<Marker>> top(test.sizes.size());
        task.quiet().forEach(top.size(), [&](std::size_t cluster, int) {
            for (const Marker& marker : test.markers(static_cast<int>(cluster))) {
                if (marker.z <= 0 || top[cluster].size() == shownRows) break;
                top[cluster].push_back(marker);
            }
        });
        tables.push_back({std::move(test), std::move(top)});
    }
    return tables;
}

std::shared_ptr<const StageResult> findMarkers(const Study& study, const Task& task) {
    const DescribedPartitions partitions(study);
    auto markers = std::make_shared<Markers>();
    markers->tables = markerTables(study, partitions.distinct, task);
    markers->tableOf = partitions.placeOf;
    return markers;
}

const std::string& nameOf(const Study& study, int gene) {
    return study.get<Colours>().geneName(study.survey().genes, gene);
}

Json rowOf(const Study& study, const Marker& marker) {
    return {{"gene", nameOf(study, marker.gene)},      {"z", marker.z},
            {"log_fold_change", marker.logFoldChange}, {"adjusted_p", marker.adjustedP},
            {"inside", marker.detectedInside},         {"outside", marker.detectedOutside}};
}

Json dotsOf(const Study& study, const MarkerTable& table) {
    const int genesPerCluster = std::clamp(30 / std::max<int>(1, table.top.size()), 1, 5);
    Json dots = Json::array();
    std::set<int> shown;
    for (const std::vector<Marker>& top : table.top) {
        const std::size_t wanted = shown.size() + genesPerCluster;
        for (const Marker& marker : top) {
            if (shown.size() == wanted || !shown.insert(marker.gene).second) continue;
            Json dot = {{"gene", nameOf(study, marker.gene)}};
            for (std::size_t cluster = 0; cluster < table.top.size(); ++cluster) {
                const RankSums::Tally& tally = table.test.tallies[cluster][marker.gene];
                const double size = table.test.sizes[cluster];
                dot["means"].push_back(tally.expression / size);
                dot["detected"].push_back(tally.detected / size);
            }
            dots.push_back(std::move(dot));
        }
    }
    return dots;
}

Answer overview(const Study& study, const MarkerTable& table) {
    Json clusters = Json::array();
    for (const std::vector<Marker>& top : table.top) {
        Json& rows = clusters.emplace_back(Json::array());
        for (const Marker& marker : top) rows.push_back(rowOf(study, marker));
    }
    return jsonText({{"sizes", table.test.sizes}, {"top", std::move(clusters)}, {"dots", dotsOf(study, table)}});
}

/// `request` is CLUSTER/TEXT.
Answer matchingRows(const Study& study, const MarkerTable& table, const std::string& request) {
    int cluster = -1;
    std::from_chars(request.data(), request.data() + request.size(), cluster);
    if (cluster < 0 || cluster >= std::ssize(table.top)) return {};
    const std::string text = lowerCase(request.substr(request.find('/') + 1));
    Json rows = Json::array();
    for (const Marker& marker : table.test.markers(cluster)) {
        if (rows.size() == shownRows) break;
        if (geneMentions(study.survey().genes, marker.gene, text)) rows.push_back(rowOf(study, marker));
    }
    return jsonText(rows);
}

/// Answers from the partition's table, which is worked out first if the stage did not keep it.
Answer fromTable(const Study& study, const std::string& partition,
                 const std::function<Answer(const Study&, const MarkerTable&)>& read) {
    const Markers& markers = study.get<Markers>();
    if (const auto found = markers.tableOf.find(partition); found != markers.tableOf.end()) {
        return read(study, markers.tables[found->second]);
    }
    if (study.partition(partition) == nullptr) return {};
    return Deferred{[partition, read](const Study& later, const Task& task) {
        return read(later, markerTables(later, std::vector{later.partition(partition)}, task).front());
    }};
}

std::string markerFile(const Study& study, const Markers& markers) {
    const Genes& genes = study.survey().genes;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    for (const char* title : {"partition", "cluster", "rank", "gene", "gene_id", "z", "log2_fold_change", "p",
                              "adjusted_p", "detected_inside", "detected_outside", "exploratory"}) {
        csv.text(title);
    }
    csv.endRow();
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (!markers.tableOf.contains(named.name)) continue;
        const auto& top = markers.tables[markers.tableOf.at(named.name)].top;
        for (int cluster = 0; cluster < std::ssize(top); ++cluster) {
            for (int rank = 0; rank < std::min(top[cluster].size(), exportedRows); ++rank) {
                const Marker& marker = top[cluster][rank];
                csv.text(named.name).number(cluster).number(rank + 1);
                csv.text(genes.symbols[marker.gene]).text(genes.ids[marker.gene]);
                csv.number(marker.z).number(marker.logFoldChange).number(marker.p).number(marker.adjustedP);
                csv.number(marker.detectedInside).number(marker.detectedOutside).text(exploratory).endRow();
            }
        }
    }
    return csv.content();
}

}  // namespace

const Stage Markers::stage{
    .name = "markers",
    .title = "Finding markers",
    .needs = DescribedPartitions::needs(),
    .wanted = [](const Study& study) { return study.plan().reaches("end"); },
    .cost = [](const Workload& size) { return 2.5e-8 * size.entries; },
    .run = findMarkers,
};

void Markers::describe(const Study& /*study*/, Json& summary) const {
    addFinding(summary, "markers", "Markers describe clusters, but do not prove them",
               "The clusters were drawn from these same counts, so even an arbitrary split gets small p-values. "
               "Use them only to rank genes.");
}

Answer Markers::answer(const Study& study, std::string_view query) const {
    if (query == "file/markers.csv") return markerFile(study, *this);
    if (const auto partition = after("markers/", query)) return fromTable(study, std::string(*partition), overview);
    if (const auto rest = after("marker_search/", query)) {
        const std::size_t slash = rest->find('/');
        return fromTable(
            study, std::string(rest->substr(0, slash)),
            [request = std::string(rest->substr(slash + 1))](const Study& later, const MarkerTable& table) {
                return matchingRows(later, table, request);
            });
    }
    return {};
}

}  // namespace cellproof
