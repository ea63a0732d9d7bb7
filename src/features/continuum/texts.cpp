#include "features/continuum/continuum.hpp"
#include "matrix/count_matrix_builder.hpp"
#include "model/clusters.hpp"
#include "study/cluster_graph.hpp"

namespace cellproof {
namespace {

constexpr std::array borderKindNames{"gap", "thin", "gradient"};
constexpr std::array trendShapeNames{"rises", "falls", "peaks", "dips"};

void describeContinua(model::Summary& summary, const Continua& continua) {
    model::Continua described{.refusal = continua.rootRefusal};
    for (const Border& border : continua.borders)
        described.borders.push_back(
            {border.clusters, borderKindNames[static_cast<int>(border.kind)], border.density, border.links});
    for (const Continuum& one : continua.found) {
        described.continua.push_back(
            {one.tree.clusters, one.cells, one.root, one.rootBy, listFrom(one.branches, &Continuum::Branch::clusters)});
    }
    summary.continuum = described;
    if (!continua.found.empty()) summary.colourings.push_back({"pseudotime", "Pseudotime"});
}

void sayContinua(MethodsText& text, const Continua& continua) {
    if (continua.borders.empty()) return;
    text.say(
        "A border between neighbouring clusters was taken for a gradient if the density of cells along the line "
        "between their centres stayed above a quarter of that on both sides");
    if (continua.found.empty()) return;
    const Mapping roots{{"gene", "where " + continua.rootGene + " was highest"},
                        {"cluster", "in a cluster that we chose"},
                        {"cell", "at a cell that we chose"},
                        {"ribosomes", "guessed from the share of ribosomal protein genes"},
                        {"genes", "guessed from the number of genes detected"}};
    Texts used = listFrom(continua.found, [&](const Continuum& one) { return roots.at(one.rootBy); });
    used.erase(std::ranges::unique(used).begin(), used.end());
    text.say("Clusters that gradients join were linked into a tree, after " +
             text.cite("Wolf et al. 2019",
                       "PAGA: graph abstraction reconciles clustering with trajectory inference through a topology "
                       "preserving map of single cells. Genome Biol 20:59.") +
             ", and their cells were ordered by diffusion pseudotime (" +
             text.cite("Haghverdi et al. 2016",
                       "Diffusion pseudotime robustly reconstructs lineage branching. Nat Methods 13:845.") +
             ") from a root " + used.front() + (used.size() > 1 ? ", and elsewhere from one " + used.back() : ""));
}

Answer branchGeneFile(const Source& source, const Partitions& partitions, const Names& names,
                      const Continua& continua) {
    if (continua.found.empty()) return NoAnswer::noSuchThing;
    const Texts shown = names.shown(partitions.current()->name);
    CsvWriter csv;
    csv.titles({"continuum", "branch", "from_cluster", "to_cluster", "to_name", "gene", "trend", "variance_explained",
                "mean_at_start", "mean_at_end", "mean_at_peak", "peak_pseudotime"})
        .endRow();
    for (int place = 0; place < std::ssize(continua.found); ++place) {
        for (int number = 0; number < std::ssize(continua.found[place].branches); ++number) {
            const auto& [clusters, genes] = continua.found[place].branches[number];
            for (const GeneTrend& trend : genes) {
                csv.number(place)
                    .number(number)
                    .number(clusters.front())
                    .number(clusters.back())
                    .text(shown[clusters.back()]);
                csv.text(source.geneName(trend.gene)).text(trendShapeNames[static_cast<int>(trend.shape)]);
                for (const double value :
                     {trend.explained, trend.first, trend.last, trend.highest, continua.pseudotime[trend.peakCell]})
                    csv.number(std::round(value * 1e4) / 1e4);
                csv.endRow();
            }
        }
    }
    return csv.content();
}

/// The clearest few of each shape.
std::vector<GeneTrend> shownTrends(const Continuum::Branch& branch) {
    constexpr int mostOfShape = 10;
    std::array<int, trendShapeNames.size()> seen{};
    std::vector<GeneTrend> shown;
    for (const GeneTrend& trend : branch.genes) {
        if (++seen[static_cast<int>(trend.shape)] <= mostOfShape) shown.push_back(trend);
    }
    return shown;
}

Answer answerBranchGenes(const Source& source, const Continua& continua) {
    std::vector<model::BranchGenes> branches;
    for (const Continuum& continuum : continua.found) {
        for (const Continuum::Branch& branch : continuum.branches) {
            model::BranchGenes& genes = branches.emplace_back(branch.clusters);
            const std::array byShape{&genes.rises, &genes.falls, &genes.peaks, &genes.dips};
            for (const GeneTrend& trend : shownTrends(branch))
                byShape[static_cast<int>(trend.shape)]->push_back(source.geneName(trend.gene));
        }
    }
    return answerOf(branches);
}

void shareBranchGenes(PageContents& page, const Continua& continua) {
    page.always.emplace_back("branch_genes");
    for (const Continuum& continuum : continua.found) {
        for (const Continuum::Branch& branch : continuum.branches)
            appendAll(page.furtherGenes, listFrom(shownTrends(branch), &GeneTrend::gene));
    }
}

CountMatrix densitiesAcross(std::span<const Border> borders, int clusters) {
    CountMatrixBuilder matrix(clusters, clusters);
    for (const Border& border : borders) {
        if (border.kind == Border::Kind::gap) continue;
        for (const int cluster : border.clusters)
            matrix.add(cluster, border.across(cluster), static_cast<float>(border.density));
    }
    return std::move(matrix).finish();
}

void addClusterGraph(ClusterGraph& graph, const Partitions& partitions, const Continua& continua) {
    const NamedPartition& current = *partitions.current();
    std::vector<Border> edges;
    for (const Continuum& continuum : continua.found) appendAll(edges, continuum.tree.edges);
    graph = {current.name, current.partition->sizes, densitiesAcross(continua.borders, current.partition->clusters()),
             densitiesAcross(edges, current.partition->clusters())};
}

}  // namespace

void addContinuumTexts(Catalogue& catalogue) {
    catalogue.part(391, describeContinua);
    catalogue.part(178, sayContinua);
    catalogue.part(390, addClusterGraph);
    catalogue.part(390, shareBranchGenes);
    catalogue.query("branch_genes", answerBranchGenes);
    catalogue.part(390, [](Tables& tables, const Continua& continua) {
        tables.placements.push_back({"pseudotime", Tables::from(continua.pseudotime)});
        if (!continua.found.empty()) tables.measures.push_back({"dpt_pseudotime", Tables::from(continua.pseudotime)});
    });
    catalogue.file(
        {.place = 55,
         .name = "branch_genes.csv",
         .offer = "The genes that change along each branch of a continuum",
         .ready = [](const Study& study) { return study.find<Continua>() && !study.get<Continua>().found.empty(); }},
        branchGeneFile);
}

}  // namespace cellproof
