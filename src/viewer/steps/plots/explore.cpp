#include "viewer/steps/plots/explore.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "figure/composition_bars.hpp"
#include "figure/violins.hpp"
#include "viewer/app.hpp"
#include "viewer/map/explore_picker.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

bool isColumnColouring(const Colouring& colouring) {
    return colouring.query.starts_with("column/");
}

bool isGrouping(const Colouring& colouring) {
    return isColumnColouring(colouring) || colouring.kind == Colouring::Kind::Clusters;
}

bool isMeasureColouring(const Colouring& colouring) {
    return !colouring.categorical();
}

std::vector<Colouring> colouringsThat(bool (*fits)(const Colouring&), App& app, const std::string& chosen) {
    std::vector<Colouring> list = colourings(app.engine, chosen);
    std::erase_if(list, [&](const Colouring& colouring) { return !fits(colouring); });
    return list;
}

/// Returns whether the user picked another. `list` is not empty, and its first stands in for a choice that is gone.
bool pickRow(const std::string& label, const std::vector<Colouring>& list, ExploreView::Pick& pick) {
    if (std::ranges::count(list, pick.query, &Colouring::query) == 0) pick.query = list.front().query;
    ui::drawText(ui::reserve(84, ui::controlHeight), label, ui::Font::Strong, ui::theme().text);
    ui::sameLine();
    const auto picked = pickColouring(label, list, pick.query, pick.search);
    if (picked) pick.query = *picked;
    return picked.has_value();
}

void chooseSplit(App& app) {
    ExploreView& view = app.view.of<ExploreView>();
    std::vector<Colouring> list = colouringsThat(isColumnColouring, app, "");
    if (list.empty()) return;
    list.insert(list.begin(), Colouring{"", "Nothing: one map"});
    if (pickRow("Split by", list, view.split)) view.maps.page = 0;
}

std::string unitOfValues(std::string_view query) {
    if (query.starts_with("gene/")) return "Expression is ln(1 + counts per 10,000). ";
    if (query.starts_with("antibody/")) return "Values are centred log-ratios. ";
    return query.starts_with("geneset/") ? "A score of 0 is the level of the control genes. " : "";
}

void violinsTab(App& app) {
    ExploreView& view = app.view.of<ExploreView>();
    const auto onMap = colouringFor(app.engine, app.view.colouring);
    if (onMap && !onMap->categorical()) view.values.query = onMap->query;
    const auto measures = colouringsThat(isMeasureColouring, app, view.values.query);
    const auto groupings = colouringsThat(isGrouping, app, view.groups.query);
    if (measures.empty() || groupings.empty()) return ui::note("There are no groups yet. Run the study.");
    if (pickRow("Values", measures, view.values)) app.view.colouring = view.values.query;
    pickRow("Groups", groupings, view.groups);

    const auto values = colouringFor(app.engine, view.values.query),
               groups = colouringFor(app.engine, view.groups.query);
    const Json answer = app.engine.query("violins/" + values->query + "\n" + groups->query).json;
    if (answer.size() != std::ssize(groups->categories)) return ui::hint("Working out the violins…");
    Violins plot{values->title};
    for (int group = 0; group < answer.size(); ++group) {
        const Json spread = answer[group];
        if (spread["cells"].integer() == 0) continue;
        Violins::Row& row = plot.rows.emplace_back(groups->categories[group], groups->colourOf(group),
                                                   spread["cells"].integer(), spread["mean"].number());
        for (int quarter = 0; quarter <= 4; ++quarter) row.quartiles[quarter] = spread["quartiles"][quarter].number();
        for (const Json& height : spread["density"].items()) row.density.push_back(height.number());
    }
    if (plot.rows.empty()) return ui::note("No cell of these groups has a value. Choose other values or groups.");
    ui::figure(violinsFigure(std::move(plot)));
    ui::hint(unitOfValues(values->query) +
             "The dot is the median, and the bar holds the middle half. Violins are equally thick, whatever their "
             "number of cells.");
}

void compositionTab(App& app) {
    ExploreView& view = app.view.of<ExploreView>();
    const auto columns = colouringsThat(isColumnColouring, app, "");
    if (columns.empty()) {
        return ui::note("There are no samples or columns to compare. Open several samples, or add a table under Data.");
    }
    pickRow("Bars", columns, view.bars);
    if (pickRow("Parts", colouringsThat(isGrouping, app, view.parts.query), view.parts)) {
        app.view.colouring = view.parts.query;
    }
    const auto bars = colouringFor(app.engine, view.bars.query), parts = colouringFor(app.engine, view.parts.query);
    const Json counts = app.engine.query("composition/" + parts->query + "\n" + bars->query).json;
    if (counts.size() != std::ssize(bars->categories) || counts[0].size() != std::ssize(parts->categories) + 1) {
        return ui::hint("Counting the cells…");
    }
    Composition plot{"The cells of each " + bars->title};
    for (int part = 0; part < std::ssize(parts->categories); ++part) {
        const std::string& name = parts->categories[part];
        const bool bare = !isColumnColouring(*parts) && name == std::to_string(part);
        plot.parts.push_back({bare ? "Cluster " + name : name, parts->colourOf(part)});
    }
    plot.parts.push_back({"Unassigned", faintCell});
    for (int bar = 0; bar < counts.size(); ++bar) {
        Composition::Bar& row = plot.bars.emplace_back(bars->categories[bar]);
        for (const Json& cells : counts[bar].items()) row.cells.push_back(cells.integer());
    }
    ui::figure(compositionFigure(std::move(plot)));
    ui::hint(
        "Point at a part for its count. Shares add up to 100%, so when one group grows, the others seem to shrink.");
}

}  // namespace

void explorePanel(App& app) {
    if (!app.engine.stageDone("values")) return ui::note("Run the study to explore its cells.");
    ExploreView& view = app.view.of<ExploreView>();
    chooseSplit(app);
    if (const ui::Texts sealed = app.engine.summary()["sealed_annotations"].texts(); !sealed.empty()) {
        ui::hint("Hidden until the key is opened: " + listOf(sealed, 4) + ".");
    }
    view.tab = ui::tabs({"Violins", "Composition", "Gene sets"}, view.tab).value_or(view.tab);
    std::array{violinsTab, compositionTab, geneSetsTab}[view.tab](app);
}

}  // namespace cellproof::viewer
