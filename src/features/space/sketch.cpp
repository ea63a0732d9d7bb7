#include "features/space/space.hpp"
#include "study/memory.hpp"

namespace cellproof {
namespace {

bool takesSketch(const Study& study) {
    const std::optional<int> size = study.settings<SketchSettings>().cells();
    return size && study.hasInput() && plannedCells(study) > *size;
}

Sketch chooseSketch(const SketchSettings& settings, const Cells& cells, const Task& task) {
    Sketch sketch;
    const int size = *settings.cells();
    if (cells.count() <= size) return sketch;
    static_cast<CellSketch&>(sketch) = sketchCells(cells.counts, cells.measures.total, size, task);
    sketch.notes.push_back("The genes, the components, the clusters and the maps were learnt on a sketch of " +
                           withCommas(size) + " of the " + countOf(cells.count(), "cell") +
                           ", which favours rare ones. Every cell was then placed, and markers use them all.");
    return sketch;
}

Placed placeOnSketch(const Sketch& sketch, const Space& space, const Task& task) {
    Placed placed;
    if (!sketch.cells.empty()) placed.placement = Placement(space.points, sketch.cells, task);
    return placed;
}

constexpr auto transferPlaced = [](auto fields, auto& placed) {
    const std::vector<int>& sketch = fields.study.template get<Sketch>().cells;
    if (sketch.empty()) return;
    std::vector<int> standIns = placed.placement.hasSketch() ? placed.placement.standIns() : std::vector<int>();
    fields.places("stand_ins", standIns, static_cast<int>(sketch.size()));
    fields.require("stand_ins", std::ssize(standIns) == Placement::standInsOfCell * fields.cells());
    fields.whenRead(placed, [&](Placed& read) { read.placement = Placement(sketch, std::move(standIns)); });
};

void saySketch(MethodsText& text, const GeneSettings& genes, const Sketch& sketch) {
    if (sketch.cells.empty()) return;
    const std::string added = ", of which " + withCommas(std::ssize(sketch.rareGenes)) +
                              " joined the chosen genes with at least their median variance";
    text.say("Genes, components, the neighbour graph and maps were learnt on a sketch of " +
             countOf(std::ssize(sketch.cells), "cell") +
             " (nine tenths at random, and a tenth for rare levels of genes" +
             (genes.source() == "variable" ? added : "") + "), and every other cell was placed by its " +
             withCommas(Placement::standInsOfCell) + " nearest cells in the sketch");
}

void scriptSketch(Script& script, const Sketch& sketch) {
    if (sketch.cells.empty()) return;
    script.add("\n# Cellproof learnt what follows on a sketch of $ cells. This uses all, so expect small differences.",
               {std::ssize(sketch.cells)});
}

}  // namespace

double sketchedCells(const Workload& size) {
    return std::min<double>(size.cells, size.plan.get<SketchSettings>().cells().value_or(size.cells));
}

void addSketch(Catalogue& catalogue) {
    catalogue.settings<SketchSettings>(59);
    catalogue
        .stage({.place = 165,
                .name = "sketch",
                .title = "Choosing a sketch of the cells",
                .wanted = takesSketch,
                .cost = [](const Workload& size) { return 4e-9 * size.entries; }},
               chooseSketch)
        .saved([](auto fields, auto& sketch) {
            fields.places("cells", sketch.cells, fields.cells());
            fields.places("rare_genes", sketch.rareGenes, fields.genes());
            fields.require("cells",
                           std::ranges::adjacent_find(sketch.cells, std::greater_equal()) == sketch.cells.end());
            fields.require("cells",
                           sketch.cells.empty() ||
                               std::ssize(sketch.cells) == fields.study.template settings<SketchSettings>().cells());
        });
    catalogue
        .stage({.place = 195,
                .name = "placement",
                .title = "Placing the other cells",
                .wanted = takesSketch,
                .cost = [](const Workload& size) { return 6e-6 * size.cells; }},
               placeOnSketch)
        .saved(transferPlaced);
    catalogue.part(131, saySketch);
    catalogue.part(129, scriptSketch);
}

}  // namespace cellproof
