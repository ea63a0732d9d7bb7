#include "features/markers/markers.hpp"
#include "figure/svg.hpp"
#include "plots/groups.hpp"
#include "plots/map.hpp"

namespace cellproof {
namespace {

constexpr std::size_t markersInReport = 6;
constexpr std::size_t firstMarkersInPage = 5;

std::string markerFile(const Study& study, const Source& source, const Partitions& partitions, const Markers& markers) {
    const Genes& genes = source.genes();
    const char* exploratory = study.exploratory() ? "true" : "false";
    const model::Summary summary = summaryOf(study);
    CsvWriter csv;
    csv.titles({"partition", "cluster", "rank", "gene", "gene_id", "z", "log2_fold_change", "p", "adjusted_p",
                "detected_inside", "detected_outside", "exploratory", "name"})
        .endRow();
    for (const NamedPartition& named : partitions.reported()) {
        if (markers.find(named.name) == nullptr) continue;
        const Texts names = summary.partitions.at(named.name).names.value_or(Texts());
        const MarkerTable& table = *markers.find(named.name);
        for (int cluster = 0; cluster < std::ssize(table.top); ++cluster) {
            std::vector<Marker> top = table.top[cluster];
            appendAll(top, table.topAntibodies[cluster]);
            for (int rank = 0; rank < std::ssize(top); ++rank) {
                const Marker& marker = top[rank];
                csv.text(named.name).number(cluster).number(rank + 1);
                if (rank < std::ssize(table.top[cluster]))
                    csv.text(genes.symbols[marker.gene]).text(genes.ids[marker.gene]);
                else
                    csv.text(source.antibodies()[marker.gene] + " (antibody)").text("");
                csv.number(marker.z).number(marker.logFoldChange).number(marker.p).number(marker.adjustedP);
                csv.number(marker.detectedInside).number(marker.detectedOutside).text(exploratory);
                csv.text(names.empty() ? "" : names[cluster]).endRow();
            }
        }
    }
    return csv.content();
}

void scriptMarkers(Script& script, const Study& study, const MarkerSettings& settings, const Markers& /*ran*/) {
    const std::string& source = script.summary.partitions.at("recommended").sameAs;
    script.add("\n# Markers");
    if (settings.ranking() != "z")
        script.add("# Scanpy ranks them by z, and Cellproof by specificity, so the order differs.");
    if (source.starts_with("supported:")) {
        script.add(
            R"py(# No Scanpy equivalent: the supported clusters are in Cellproof's result.h5ad. Leiden stands in for them.
data.obs["recommended"] = data.obs["leiden"])py");
    } else {
        script.add(R"(data.obs["recommended"] = data.obs.get($, data.obs.get($, data.obs["kmeans_chosen"])))",
                   {study.plan().at("/recommended"), source});
    }
    script.add(R"py(counts.obs["recommended"] = data.obs["recommended"]
sc.pp.normalize_total(counts, target_sum=1e4)
sc.pp.log1p(counts)
sizes = counts.obs["recommended"].value_counts()
groups = list(sizes.index[sizes > 1])  # Scanpy cannot test a single cell.
sc.tl.rank_genes_groups(counts, "recommended", groups=groups, method="wilcoxon", tie_correct=False, n_genes=20)
data.uns["rank_genes_groups"] = counts.uns["rank_genes_groups"])py");
}

/// The first finished map, or else the first two dimensions of the space.
void addMapFigure(Html& html, const Study& study, const model::Summary& summary, const NamedPartition& shown,
                  const Texts& names) {
    const model::Map* finished = itemWith(summary.maps, &model::Map::share, 1);
    const model::Map map =
        finished ? *finished : model::Map{"map/pca", "Principal components", "on the first two components"};
    const Partition& partition = *shown.partition;
    const std::vector<Colour> palette =
        plots::clusterPalette(summary.partitions.at(shown.name), fromJson<model::Presentation>(study.presentation));
    plots::MapColouring clusters{map.title, std::make_shared<std::vector<float>>(asFloats(partition.clusterOf.list()))};
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const std::string name = cluster < std::ssize(names) ? " " + names[cluster] : "";
        clusters.groups.push_back({std::to_string(cluster) + name, palette[cluster]});
    }
    Figure figure = plots::mapOf(
        {std::make_shared<std::vector<float>>(numbersOf(study, map.query, 2)), plots::mapKind(map.query)}, clusters);
    figure.caption.clear();
    const std::string cells = study.source().countOfCells(partition.cells());
    html.figure(
        figureSvg(figure, Report::figureWidth),
        "A map of " + cells + " in " + countOf(partition.clusters(), "cluster") + ", which the next table lists.",
        cells + " " + map.caption + ".");
}

void reportClusters(Report& report, const Study& study, const Partitions& partitions, const Markers* markers) {
    const NamedPartition* shown = partitions.current() ? partitions.current() : partitions.named("kmeans_chosen");
    if (shown == nullptr) return;
    const Partition& partition = *shown->partition;
    const Texts names = report.summary.partitions.at(shown->name).names.value_or(Texts());
    const MarkerTable* table = markers ? markers->find(shown->name) : nullptr;
    Html html;
    addMapFigure(html, study, report.summary, *shown, names);
    HtmlRows rows;
    const auto addRow = [&](const std::string& cluster, const std::string& called, int size, const std::string& genes) {
        rows.push_back({cluster, called, withCommas(size), shareText(1.0 * size / partition.cells()), genes});
    };
    for (std::size_t cluster = 0; cluster < partition.sizes.size(); ++cluster) {
        std::string genes;
        for (std::size_t rank = 0; table && rank < std::min(table->top[cluster].size(), markersInReport); ++rank)
            genes += (rank == 0 ? "" : ", ") + study.source().genes().symbols[table->top[cluster][rank].gene];
        addRow(std::to_string(cluster), cluster < names.size() ? names[cluster] : "", partition.sizes[cluster], genes);
    }
    if (const auto left = partition.unassignedCells(); left > 0)
        addRow("None", "Unassigned", static_cast<int>(left), "");
    html.table(report.summary.titleOf(shown->name),
               {{"Cluster"}, {"Cell type"}, {"Cells", true}, {"Share", true}, {"Top markers"}}, rows);
    report.body.section("Clusters", html);
}

/// Every group's best marker, then every group's second, and so on.
void addMarkerGenes(std::vector<int>& genes, std::span<const MarkerTable> tables, std::size_t ranks) {
    for (std::size_t rank = 0, before = -1; rank < ranks && before != genes.size(); ++rank) {
        before = genes.size();
        for (const MarkerTable& table : tables) {
            for (const std::vector<Marker>& top : table.top) {
                if (rank < top.size()) genes.push_back(top[rank].gene);
            }
        }
    }
}

void shareMarkers(PageContents& page, const Partitions& partitions, const Markers& markers) {
    for (const NamedPartition& named : partitions.reported()) {
        if (markers.find(named.name) != nullptr) page.always.push_back("markers/" + named.name);
    }
    addMarkerGenes(page.firstGenes, {markers.find(partitions.current()->name), 1}, firstMarkersInPage);
    addMarkerGenes(page.furtherGenes, markers.tables, SIZE_MAX);
}

}  // namespace

void addMarkerTexts(Catalogue& catalogue) {
    catalogue.part(360, [](model::Summary& summary, const Markers& /*ran*/) {
        summary.findings.push_back({"markers", "Markers describe clusters, but do not prove them",
                                    "The clusters were drawn from these same counts, so even an arbitrary split gets "
                                    "small p-values. Use them only to rank genes."});
    });
    catalogue.part(173, [](MethodsText& text, const MarkerSettings& settings, const Markers& /*ran*/) {
        const std::string test =
            "the Wilcoxon rank-sum test of each cluster against all other cells, without a correction for ties";
        text.say(settings.ranking() == "z" ? "Markers were ranked by " + test
                                           : "Markers were found by " + test +
                                                 ", and ranked by the size and specificity of their rise over all "
                                                 "other cells and the two closest clusters");
    });
    catalogue.part(180, scriptMarkers);
    catalogue.part(100, reportClusters);
    catalogue.part(360, shareMarkers);
    catalogue.file({.place = 50, .name = "markers.csv", .offer = "The top markers of each cluster", .shared = true},
                   markerFile);
}

}  // namespace cellproof
