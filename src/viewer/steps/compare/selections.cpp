#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "figure/p_value.hpp"
#include "model/answers.hpp"
#include "plots/comparison.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/compare/compare.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::size_t comparedRows = 100;

enum ComparedColumn { GeneName, Score, Change, InFirst, InSecond, AdjustedP };

struct ComparedSides {
    static constexpr auto place = "/comparison";
    std::optional<std::string> first, second;
};

struct SelectionsView {
    ui::Sorting sorting{Score};
    std::string filter;
    // There are too many genes to go through in every frame.
    std::string madeFor;
    std::vector<int> order;
    Figure volcano;
};

void chooseComparedSide(App& app, const std::string& letter, const std::string& setting,
                        const std::optional<std::string>& name, Texts options) {
    const int shown = name ? placeOf(options, *name) : 0;
    const float width = letter == "A" ? ui::availableWidth() / 2 - 4 : ui::availableWidth();
    ui::drawText(ui::reserve(10, ui::controlHeight), letter, ui::Font::Strong, ui::theme().text);
    ui::sameLine();
    if (const auto chosen = ui::dropdown("Side " + letter, options, shown, width - 18)) {
        Record command = setCommand(setting);
        app.engine.send(*chosen == 0 ? command.null("value") : command.text("value", options[*chosen]));
    }
}

void chooseComparedSides(App& app, std::span<const model::Selection> selections) {
    const auto& sides = app.engine.planned<ComparedSides>();
    Texts options{"Choose…"};
    for (const model::Selection& selection : selections) options.push_back(selection.name);
    chooseComparedSide(app, "A", "/comparison/first", sides.first, options);
    ui::sameLine();
    options.front() = "All other cells";
    chooseComparedSide(app, "B", "/comparison/second", sides.second, options);
}

const std::vector<double>& comparedValues(const model::ComparedGenes& genes, int column) {
    return *std::array{&genes.z, &genes.logFoldChange, &genes.first, &genes.second, &genes.adjustedP}[column - Score];
}

std::vector<int> orderOfGenes(const model::ComparedGenes& genes, const SelectionsView& view) {
    const std::string sought = lowerCase(view.filter);
    std::vector<int> order = allPlaces(genes.gene.size());
    std::erase_if(order, [&](int gene) { return lowerCase(genes.gene[gene]).find(sought) == std::string::npos; });
    const int column = view.sorting.column;
    std::ranges::stable_sort(order, [&](int a, int b) {
        if (view.sorting.descending) std::swap(a, b);
        return column == GeneName ? genes.gene[a] < genes.gene[b]
                                  : comparedValues(genes, column)[a] < comparedValues(genes, column)[b];
    });
    order.resize(std::min(order.size(), comparedRows));
    return order;
}

/// Returns the gene that was clicked.
std::optional<int> listComparedGenes(SelectionsView& view, const model::ComparedGenes& genes, const std::string& marked,
                                     const std::string& title) {
    view.filter = ui::textField("Search the comparison", view.filter, "Search genes").value_or(view.filter);
    const std::vector<int>& order = view.order;
    const auto text = [&](int row, int column) {
        if (column == GeneName) return genes.gene[order[row]];
        const double value = comparedValues(genes, column)[order[row]];
        if (column == InFirst || column == InSecond) return percent(value);
        return column == AdjustedP ? pValueText(value) : decimal(value, 1);
    };
    const int selected =
        std::ranges::find_if(order, [&](int gene) { return genes.gene[gene] == marked; }) - order.begin();
    const auto clicked =
        ui::choiceTable({{"Gene"},
                         {"z", Align::Right},
                         {"log2 FC", Align::Right},
                         {"In A", Align::Right},
                         {"In B", Align::Right},
                         {"Adj. p", Align::Right}},
                        order.size(), text, {[&](int row) { return text(row, GeneName); }, selected, &view.sorting},
                        "Top genes, " + title);
    ui::hint("Showing " + withCommas(order.size()) + " of the " + countOf(genes.gene.size(), "gene") +
             " that 1% of either side has. The file has all genes.");
    return clicked ? std::optional(order[*clicked]) : std::nullopt;
}

void showComparedGenes(App& app, const model::Comparison& comparison, const std::string& query) {
    const auto* genes = app.engine.ask<model::ComparedGenes>(query);
    if (genes == nullptr) return ui::hint("Comparing the cells…");
    SelectionsView& view = app.view.of<SelectionsView>();
    const std::string marked = app.view.colouring.starts_with("gene/") ? app.view.colouring.substr(5) : "";
    const std::string wanted = jsonText(Texts{query, comparison.first, comparison.second, marked, view.filter,
                                              std::to_string(view.sorting.column * 2 + int(view.sorting.descending))});
    if (std::exchange(view.madeFor, wanted) != wanted) {
        view.order = orderOfGenes(*genes, view);
        view.volcano = plots::volcanoOf(comparison, *genes, marked);
        view.volcano.height = 260;
    }
    ui::paragraph(countOf(comparison.cellsFirst.value_or(0), "cell") + " against " +
                  withCommas(comparison.cellsSecond.value_or(0)) + ". Click a gene to colour the map.");
    if (!app.engine.state().shared && ui::button("Save the table")) host::saveFile("comparison.csv");
    const auto inVolcano = ui::figure(view.volcano),
               inTable = listComparedGenes(view, *genes, marked, view.volcano.title);
    if (const auto gene = inVolcano ? inVolcano : inTable) app.view.colouring = "gene/" + genes->gene[*gene];
}

}  // namespace

void selectionsPanel(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    if (!summary.selections || summary.selections->empty())
        return ui::note("Press Select above the map to pick cells. Then compare them here with others.");
    if (!app.engine.state().shared) chooseComparedSides(app, *summary.selections);
    if (!summary.comparison) return ui::note("Choose a selection as A, to see which genes set it apart from B.");
    const model::Comparison& comparison = *summary.comparison;
    if (!comparison.query) return ui::note(comparison.problem, ui::Tone::Warning);
    if (comparison.overlap && !comparison.overlap->empty()) ui::note(*comparison.overlap, ui::Tone::Warning);
    showFindings(app, "comparison");
    showComparedGenes(app, comparison, *comparison.query);
}

}  // namespace cellproof::viewer
