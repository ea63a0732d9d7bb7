#include "features/explore/bins.hpp"
#include "features/genes/gene_classes.hpp"
#include "markers/cell_cycle.hpp"
#include "study/feature.hpp"

namespace cellproof {
namespace {

struct Phases : StageResult {
    std::optional<CellCycle> cycle;  // None if the data have too few of the genes.
};

Phases findPhases(const Source& source, const Seeds& seeds, const Cells& cells, const ExpressionBins& bins,
                  const Task& task) {
    constexpr std::size_t fewestGenes = 10;
    std::array<ScoredSet, 2> sets{{{genesOfClass("s_phase", source)}, {genesOfClass("g2m_phase", source)}}};
    Phases phases;
    for (ScoredSet& set : sets) {
        if (set.genes.size() < fewestGenes) return phases;
        set.controls = controlGenes(bins.ofGene, set.genes, {.seed = seeds.of("control genes")});
        if (set.controls.size() < fewestGenes) return phases;
    }
    phases.cycle = cellCycle(cells.counts, cells.measures.total, sets, task);
    return phases;
}

constexpr auto transferPhases = [](auto fields, auto& phases) {
    if (!fields.has("phases", phases.cycle)) return;
    fields.numbers("s", phases.cycle->scores[0], fields.cells());
    fields.numbers("g2m", phases.cycle->scores[1], fields.cells());
    std::vector<int> numbers = listFrom(phases.cycle->phases, [](Phase phase) { return int(phase); });
    fields.places("phases", numbers, int(Phase::g2m) + 1);
    fields.require("phases", std::ssize(numbers) == fields.cells());
    fields.whenRead(phases, [&](Phases& read) {
        read.cycle->phases = listFrom(numbers, [](int number) { return Phase(number); });
    });
};

void describePhases(model::Summary& summary, const Phases& phases) {
    if (!phases.cycle) return;
    const auto cellsIn = [&](Phase phase) { return std::ranges::count(phases.cycle->phases, phase); };
    summary.more["phases"] = {{"G1", cellsIn(Phase::g1)}, {"S", cellsIn(Phase::s)}, {"G2M", cellsIn(Phase::g2m)}};
    summary.colourings.push_back({"cycle/S", "Cell cycle: S"});
    summary.colourings.push_back({"cycle/G2M", "Cell cycle: G2/M"});
}

void addPhaseColumns(Tables& tables, const Cells& cells, const Phases& phases) {
    Annotation& column =
        tables.groups.emplace_back("phase", Texts{"G1", "S", "G2M"}, std::vector(cells.count(), unassigned));
    if (!phases.cycle) return;
    std::ranges::transform(phases.cycle->phases, column.levelOf.begin(), [](Phase phase) { return int(phase); });
    tables.placements.push_back({"S_score", Tables::from(phases.cycle->scores[0])});
    tables.placements.push_back({"G2M_score", Tables::from(phases.cycle->scores[1])});
}

}  // namespace

void addCycle(Catalogue& catalogue) {
    catalogue
        .stage({.place = 375,
                .name = "cycle",
                .title = "Scoring the cell cycle",
                .cost = [](const Workload& size) { return 5e-9 * size.entries; },
                .quick = true},
               findPhases)
        .saved(transferPhases);
    catalogue.query("cycle/", [](std::string_view score, const Phases& phases) -> Answer {
        if (!phases.cycle || (score != "S" && score != "G2M")) return NoAnswer::noSuchThing;
        return phases.cycle->scores[score == "S" ? 0 : 1];
    });
    catalogue.part(375, describePhases);
    catalogue.part(375, addPhaseColumns);
    catalogue.part(176, [](MethodsText& text, const Phases& phases) {
        if (!phases.cycle) return;
        text.say("The cell cycle was scored as by " +
                 text.cite("Tirosh et al. 2016",
                           "Dissecting the multicellular ecosystem of metastatic melanoma by single-cell RNA-seq. "
                           "Science 352:189.") +
                 ", and a cell counts as in S or G2/M if that score is two standard errors above 0");
    });
}

}  // namespace cellproof
