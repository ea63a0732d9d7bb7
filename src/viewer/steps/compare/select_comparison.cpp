#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/map/select.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/p_value.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::size_t comparedRows = 100;

enum ComparedColumn { GeneName, Score, Change, InFirst, InSecond, AdjustedP };

void chooseComparedSide(App& app, const std::string& letter, const std::string& setting, const std::string& none) {
    ui::Texts options = app.engine.summary()["selections"].texts("name");
    const Json name = app.engine.plan().at(setting);
    const auto found = std::ranges::find(options, name.text());
    const int shown = found == options.end() ? 0 : found - options.begin() + 1;
    options.insert(options.begin(), none);
    const float width = letter == "A" ? ui::availableWidth() / 2 - 4 : ui::availableWidth();
    ui::drawText(ui::reserve(10, ui::controlHeight), letter, ui::Font::Strong, ui::theme().text);
    ui::sameLine();
    if (const auto chosen = ui::dropdown("Side " + letter, options, shown, width - 18)) {
        Record command = setCommand(setting);
        app.engine.send(*chosen == 0 ? command.null("value") : command.text("value", options[*chosen]));
    }
}

ComparedGenes unpackComparison(const std::string& query, const Json& table) {
    const auto numbers = [&](std::string_view column) {
        std::vector<double> values;
        for (const Json& value : table[column].items()) values.push_back(value.number());
        return values;
    };
    const std::vector<double> changes = numbers("log_fold_change"), adjusted = numbers("adjusted_p");
    auto genes = std::make_shared<std::vector<Volcano::Gene>>();
    for (const std::string& name : table["gene"].texts()) {
        genes->push_back({name, changes[genes->size()], adjusted[genes->size()]});
    }
    return {query, genes, numbers("z"), numbers("first"), numbers("second")};
}

double comparedValue(const ComparedGenes& compared, int gene, int column) {
    if (column == Score) return compared.z[gene];
    if (column == InFirst) return compared.first[gene];
    if (column == InSecond) return compared.second[gene];
    return column == Change ? (*compared.genes)[gene].logFoldChange : (*compared.genes)[gene].adjustedP;
}

std::string comparedText(const ComparedGenes& compared, int gene, int column) {
    if (column == GeneName) return (*compared.genes)[gene].name;
    const double value = comparedValue(compared, gene, column);
    if (column == InFirst || column == InSecond) return percent(value);
    if (column != AdjustedP) return decimal(value, 1);
    return pValueText(value);
}

void orderComparedGenes(SelectView& view) {
    ComparedGenes& compared = view.compared;
    const std::vector<Volcano::Gene>& genes = *compared.genes;
    const std::string sought = lowerCase(view.filter);
    compared.order.resize(genes.size());
    std::iota(compared.order.begin(), compared.order.end(), 0);
    std::erase_if(compared.order,
                  [&](int gene) { return lowerCase(genes[gene].name).find(sought) == std::string::npos; });
    const int column = view.sorting.column;
    std::ranges::stable_sort(compared.order, [&](int a, int b) {
        if (view.sorting.descending) std::swap(a, b);
        return column == GeneName ? genes[a].name < genes[b].name
                                  : comparedValue(compared, a, column) < comparedValue(compared, b, column);
    });
}

/// Both return the gene that was clicked.
std::optional<int> showComparedTable(SelectView& view, int selected) {
    const ComparedGenes& compared = view.compared;
    if (const auto typed = ui::textField("Search the comparison", view.filter, "Search genes")) {
        view.filter = *typed;
        orderComparedGenes(view);
    }
    const std::vector<int>& order = compared.order;
    const int rows = std::min(order.size(), comparedRows);
    const ui::Sorting before = view.sorting;
    const auto text = [&](int row, int column) { return comparedText(compared, order[row], column); };
    const auto clicked =
        ui::choiceTable({{"Gene"},
                         {"z", Align::Right},
                         {"log2 FC", Align::Right},
                         {"In A", Align::Right},
                         {"In B", Align::Right},
                         {"Adj. p", Align::Right}},
                        rows, text,
                        {[&](int row) { return text(row, GeneName); },
                         static_cast<int>(std::ranges::find(order, selected) - order.begin()), &view.sorting});
    ui::hint("Showing " + withCommas(rows) + " of the " + countOf(compared.genes->size(), "gene") +
             " that 1% of either side has. The file has all genes.");
    if (before.column != view.sorting.column || before.descending != view.sorting.descending) orderComparedGenes(view);
    return clicked ? std::optional(order[*clicked]) : std::nullopt;
}

std::optional<int> showComparedVolcano(const SelectView& view, const Json& comparison, int selected) {
    const auto clicked = ui::figure(volcanoFigure(
        {"Genes that differ", comparison["first"].text(), comparison["second"].text(), view.compared.genes, selected}));
    ui::hint(
        "Coloured genes differ at least twofold, with an adjusted p below 0.05. Those beyond an axis lie at its end.");
    return clicked;
}

}  // namespace

void showSelectionComparison(App& app) {
    SelectView& view = app.view.of<SelectView>();
    if (app.engine.summary()["selections"].size() == 0) return ui::note("Make a selection first, under Select cells.");
    chooseComparedSide(app, "A", "/comparison/first", "Choose…");
    ui::sameLine();
    chooseComparedSide(app, "B", "/comparison/second", "All other cells");
    const Json comparison = app.engine.summary()["comparison"];
    if (!comparison.exists()) return ui::note("Choose a selection as A, to see which genes set it apart from B.");
    if (comparison["problem"].exists()) return ui::note(comparison["problem"].text(), ui::Tone::Warning);
    if (const std::string overlap = comparison["overlap"].text(); !overlap.empty())
        ui::note(overlap, ui::Tone::Warning);
    showFindings(app, "comparison");

    if (const std::string query = comparison["query"].text(); query != view.compared.query) {
        const Json table = app.engine.query(query).json;
        if (!table.exists()) return ui::hint("Comparing the cells…");
        view.compared = unpackComparison(query, table);
        orderComparedGenes(view);
    }
    if (textWithButton(countOf(comparison["cells_first"].integer(), "cell") + " against " +
                           withCommas(comparison["cells_second"].integer()) + ". Click a gene to colour the map.",
                       "Save the table")) {
        host::saveFile("comparison.csv");
    }
    view.comparisonTab = ui::tabs({"Table", "Volcano plot"}, view.comparisonTab).value_or(view.comparisonTab);
    const std::vector<Volcano::Gene>& genes = *view.compared.genes;
    const std::string onMap = app.view.colouring.starts_with("gene/") ? app.view.colouring.substr(5) : "";
    const auto found = std::ranges::find(genes, onMap, &Volcano::Gene::name);
    const int selected = found == genes.end() ? -1 : found - genes.begin();
    const auto clicked =
        view.comparisonTab == 0 ? showComparedTable(view, selected) : showComparedVolcano(view, comparison, selected);
    if (clicked) app.view.colouring = "gene/" + genes[*clicked].name;
}

}  // namespace cellproof::viewer
