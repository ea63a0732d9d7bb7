#include "features/markers/markers.hpp"
#include "features/genes/genes.hpp"
#include "markers/specific_markers.hpp"
#include "prep/antibodies.hpp"

namespace cellproof {
namespace {

constexpr std::size_t shownRows = 50;

/// Those at least twice as high in a cluster, beyond chance.
void testAntibodies(std::vector<MarkerTable>& tables, const Source& source, const Cells& cells,
                    std::span<const Partition* const> partitions, const Task& task) {
    for (MarkerTable& table : tables) table.topAntibodies.resize(table.top.size());
    if (source.antibodies().empty()) return;
    const auto isProtein = listFrom(source.antibodies(), marksAProtein);
    // With this total, expression is ln(1 + count). A cell's true total follows its few brightest antibodies.
    std::vector<RankSums> tests = wilcoxon(cells.antibodies, std::vector(cells.count(), 1e4), partitions, task);
    for (std::size_t place = 0; place < tables.size(); ++place) {
        MarkerTable& table = tables[place];
        table.antibodyTest = std::move(tests[place]);
        for (int cluster = 0; cluster < std::ssize(table.top); ++cluster) {
            std::ranges::copy_if(table.antibodyTest.markers(cluster), std::back_inserter(table.topAntibodies[cluster]),
                                 [&](const Marker& marker) {
                                     return isProtein[marker.gene] && marker.logFoldChange >= 1 &&
                                            marker.adjustedP < 0.05;
                                 });
        }
    }
}

std::vector<MarkerTable> tablesOfTests(std::vector<RankSums> tests, const MarkerSettings& settings,
                                       const Source& source, const Cells& cells,
                                       std::span<const Partition* const> partitions, const Task& task) {
    std::vector<MarkerTable> tables;
    for (RankSums& test : tests) {
        std::vector<std::vector<Marker>> top(test.sizes.size());
        task.forEach(top.size(), [&](std::size_t cluster, int) {
            top[cluster] = settings.best(test, static_cast<int>(cluster), shownRows);
        });
        tables.push_back({std::move(test), std::move(top)});
    }
    testAntibodies(tables, source, cells, partitions, task);
    return tables;
}

std::vector<MarkerTable> markerTables(const MarkerSettings& settings, const Source& source, const Cells& cells,
                                      std::span<const Partition* const> partitions, const Task& task) {
    return tablesOfTests(wilcoxon(cells.counts, cells.measures.total, partitions, task), settings, source, cells,
                         partitions, task.quiet());
}

Markers findMarkers(const MarkerSettings& settings, const Source& source, const Cells& cells, const Partitions& all,
                    const Task& task) {
    const DescribedPartitions partitions(all);
    Markers markers;
    markers.tables = markerTables(settings, source, cells, partitions.distinct, task);
    markers.tableOf = partitions.placeOf;
    return markers;
}

/// A field of the tallies, cluster after cluster.
template <typename Number>
void transferTallies(auto& fields, const std::string& name, auto& test, Number RankSums::Tally::* field) {
    std::vector<Number> values;
    for (const auto& ofCluster : test.tallies) appendAll(values, listFrom(ofCluster, field));
    fields.numbers(name, values, static_cast<int>(values.size()));
    fields.whenRead(test, [&](RankSums& read) {
        auto value = values.begin();
        for (RankSums::Tally& tally : read.tallies | std::views::join) tally.*field = *value++;
    });
}

/// The tests of a small study are larger than its counts, and as quickly done again.
constexpr auto transferMarkers = [](auto fields, auto& markers) {
    const Study& study = fields.study;
    const Cells& cells = study.get<Cells>();
    const Partitions all = Partitions::of(study, &stageNamed(study, "markers"));
    const DescribedPartitions partitions(all);
    const auto settings = study.settings<MarkerSettings>();
    if (!fields.has("tests", study.find<Sketch>() != nullptr)) {
        return fields.whenRead(
            markers, [&](Markers& read) { read = findMarkers(settings, study.source(), cells, all, fields.task); });
    }
    std::size_t place = 0;
    fields.list("tests", markers.tables, [&](auto own, auto& table) {
        own.require("detected", place < partitions.distinct.size());
        const std::vector<int>& sizes = partitions.distinct[place++]->sizes;
        own.whenRead(table.test, [&](RankSums& read) {
            read = {cells.count(), sizes, {}, std::vector(sizes.size(), std::vector<RankSums::Tally>(own.genes()))};
        });
        own.numbers("detected", table.test.detected, own.genes());
        transferTallies(own, "z", table.test, &RankSums::Tally::z);
        transferTallies(own, "expression", table.test, &RankSums::Tally::expression);
        transferTallies(own, "expression_outside", table.test, &RankSums::Tally::expressionOutside);
        transferTallies(own, "detected_inside", table.test, &RankSums::Tally::detected);
    });
    fields.require("tests", place == partitions.distinct.size());
    fields.whenRead(markers, [&](Markers& read) {
        std::vector<RankSums> tests;
        for (MarkerTable& table : read.tables) tests.push_back(std::move(table.test));
        read.tables =
            tablesOfTests(std::move(tests), settings, study.source(), cells, partitions.distinct, fields.task.quiet());
        read.tableOf = partitions.placeOf;
    });
};

model::Markers::Row rowOf(const Source& source, const Marker& marker) {
    return {source.geneName(marker.gene), marker.z, marker.logFoldChange, marker.adjustedP, marker.detectedInside,
            marker.detectedOutside};
}

Answer overview(const Source& source, const MarkerTable& table) {
    model::Markers answer{table.test.sizes};
    for (const std::vector<Marker>& top : table.top)
        answer.top.push_back(listFrom(top, [&](const Marker& marker) { return rowOf(source, marker); }));
    for (const std::vector<Marker>& top : table.topAntibodies) {
        if (!source.antibodies().empty())
            answer.antibodies.push_back(selectFrom(source.antibodies(), listFrom(top, &Marker::gene)));
    }
    return answerOf(answer);
}

/// Answers from the partition's table, which is worked out first if the stage did not keep it.
Answer fromTable(const Study& study, const std::string& partition,
                 const std::function<Answer(const Source&, const MarkerTable&)>& read) {
    if (const MarkerTable* table = study.get<Markers>().find(partition)) return read(study.source(), *table);
    if (study.partitions().find(partition) == nullptr) return NoAnswer::noSuchThing;
    return Deferred{study.get<Markers>().serial, [partition, read](const Study& later, const Task& task) {
                        const Partition* found = later.partitions().find(partition);
                        return found
                                   ? read(later.source(), markerTables(later.settings<MarkerSettings>(), later.source(),
                                                                       later.get<Cells>(), std::vector{found}, task)
                                                              .front())
                                   : NoAnswer::noSuchThing;
                    }};
}

/// The request is PARTITION/CLUSTER/TEXT.
Answer searchMarkers(std::string_view request, const Study& study, const Markers& /*ready*/) {
    const std::string partition(takeField(request));
    const std::size_t cluster = placeIn(takeField(request));
    return fromTable(study, partition,
                     [cluster, text = lowerCase(request)](const Source& source, const MarkerTable& table) -> Answer {
                         if (cluster >= table.top.size()) return NoAnswer::noSuchThing;
                         std::vector<model::Markers::Row> rows;
                         for (const Marker& marker : table.test.markers(static_cast<int>(cluster))) {
                             if (rows.size() < shownRows && source.geneMentions(marker.gene, text))
                                 rows.push_back(rowOf(source, marker));
                         }
                         return answerOf(rows);
                     });
}

}  // namespace

DescribedPartitions::DescribedPartitions(const Partitions& partitions) {
    for (const NamedPartition& named : partitions.reported()) {
        if (named.role == NamedPartition::Role::baseline) continue;
        const auto same = std::ranges::find_if(distinct, [&](const auto* other) { return *other == *named.partition; });
        placeOf[named.name] = static_cast<int>(same - distinct.begin());
        if (same == distinct.end()) distinct.push_back(named.partition);
    }
}

std::vector<Marker> MarkerSettings::best(const RankSums& test, int cluster, std::size_t most) const {
    if (ranking() == "specificity") return specificMarkers(test, cluster, most);
    std::vector<Marker> top;
    for (const Marker& marker : test.markers(cluster)) {
        if (marker.z <= 0 || top.size() == most) break;
        top.push_back(marker);
    }
    return top;
}

void addMarkers(Catalogue& catalogue) {
    catalogue.settings<MarkerSettings>(195);
    catalogue
        .stage({.place = 360,
                .name = "markers",
                .title = "Finding markers",
                .wanted = reachesEnd,
                .cost = [](const Workload& size) { return 2.5e-8 * size.entries; }},
               findMarkers)
        .saved(transferMarkers);
    catalogue.query("markers/", [](std::string_view partition, const Study& study, const Markers& /*ready*/) {
        return fromTable(study, std::string(partition), overview);
    });
    catalogue.query("marker_search/", searchMarkers);
    addMarkerTexts(catalogue);
}

}  // namespace cellproof
