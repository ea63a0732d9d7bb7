#include "viewer/steps/plots/heatmap.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/plots/heatmap_screen.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// Those with markers.
ui::Texts partitionNames(const Engine& engine) {
    ui::Texts names;
    for (const auto& [name, partition] : engine.summary()["partitions"].members()) {
        if (!name.starts_with("baseline")) names.push_back(name);
    }
    return names;
}

std::string shownPartition(const App& app) {
    const ui::Texts names = partitionNames(app.engine);
    return names.empty() ? "" : names[placeOf(names, app.view.of<HeatmapView>().partition)];
}

Json arrangementOf(App& app) {
    const HeatmapView& view = app.view.of<HeatmapView>();
    Record request;
    request.text("partition", shownPartition(app)).text("genes", view.genes);
    if (view.genes == "markers") request.encoded("markers", std::to_string(view.markers));
    if (view.genes == "list") request.text("list", view.list);
    for (const auto& [field, on] : {std::pair("z_scores", view.zScores), std::pair("gene_tree", view.geneTree),
                                    std::pair("cell_tree", view.cellTree)}) {
        request.encoded(field, on ? "true" : "false");
    }
    return app.engine.query("heatmap/" + request.json()).json;
}

/// The bars that a person can add and remove: measures, and the columns that are not sealed.
std::vector<Colouring> optionalBars(Engine& engine) {
    std::vector<Colouring> bars = colourings(engine, "");
    std::erase_if(bars, [](const Colouring& colouring) {
        return colouring.categorical() || colouring.query.starts_with("number/");
    });
    for (const Json& column : engine.query("heatmap_columns").json.items()) {
        const std::string name = column["name"].text();
        const auto kind = column["levels"].size() > 0 ? Colouring::Kind::Labels : Colouring::Kind::Linear;
        bars.push_back({"heatmap_column/" + name, name, kind, column["levels"].texts()});
    }
    return bars;
}

bool isChosen(const HeatmapView& view, const Colouring& bar) {
    return std::ranges::count(view.bars, bar.query) > 0;
}

void addBars(App& app, HeatmapScreen& screen) {
    const auto add = [&](const Colouring& bar) { screen.addBar(bar, app.engine.query(bar.query).values); };
    const std::string partition = "partition/" + shownPartition(app);
    for (Colouring& bar : colourings(app.engine, "")) {
        if (bar.query == partition) bar.title = "Cluster";
        if (bar.query == partition || bar.query.starts_with("key/")) add(bar);
    }
    for (const Colouring& bar : optionalBars(app.engine)) {
        if (isChosen(app.view.of<HeatmapView>(), bar)) add(bar);
    }
}

void chooseHeatmapPartition(App& app) {
    const ui::Texts names = partitionNames(app.engine);
    ui::Texts titles;
    for (const std::string& name : names) titles.push_back(partitionTitle(app.engine, name));
    const ui::Setting setting{"Groups", "The partition that gives the markers and the top bar."};
    if (const auto chosen = ui::choice(setting, titles, placeOf(names, app.view.of<HeatmapView>().partition))) {
        app.view.of<HeatmapView>().partition = names[*chosen];
    }
}

void chooseGenes(HeatmapView& view) {
    const ui::Texts sources{"markers", "selected", "list"};
    if (const auto chosen =
            ui::choice({"Genes to show", "The selected genes are those that were clustered."},
                       {"Top markers", "The selected genes", "My list"}, placeOf(sources, view.genes))) {
        view.genes = sources[*chosen];
    }
    if (view.genes == "markers") {
        const ui::Texts counts{"1", "2", "3", "5", "10", "20"};
        if (const auto chosen = ui::choice({"Markers a cluster", "A gene appears once, under its first cluster."},
                                           counts, placeOf(counts, std::to_string(view.markers)))) {
            view.markers = std::stoi(counts[*chosen]);
        }
    }
    if (view.genes == "list") {
        view.list = ui::textField("Gene list", view.list, "Type or paste symbols or ids").value_or(view.list);
    }
}

void chooseEither(bool& second, const ui::Setting& setting, const ui::Texts& options) {
    second = ui::choice(setting, options, second).value_or(second) == 1;
}

void chooseBars(App& app) {
    HeatmapView& view = app.view.of<HeatmapView>();
    ui::heading("Bars");
    ui::Texts queries{""}, titles{"Add a bar"};
    for (const Colouring& bar : optionalBars(app.engine)) {
        const ui::IdScope scope(bar.query);
        if (!isChosen(view, bar)) {
            queries.push_back(bar.query);
            titles.push_back(bar.title);
        } else if (textWithButton(bar.title, "Remove")) {
            std::erase(view.bars, bar.query);
        }
    }
    const int chosen = ui::dropdown("Bar to add", titles, 0, 0, titles.size() > 1).value_or(0);
    if (chosen > 0) view.bars.push_back(queries[chosen]);
    if (app.engine.state().key == "sealed") ui::hint("The key gets a bar once it is open.");
}

std::string titleOf(const Engine& engine, const Json& arrangement) {
    const int shown = arrangement["cells"].size(), all = engine.summary()["cells"].integer();
    return countOf(arrangement["genes"].size(), "gene") + " × " +
           (shown < all ? "a uniform sample of " + withCommas(shown) + " of " : "") +
           countOf(all, engine.input()["simulated"].flag() ? "simulated cell" : "cell");
}

std::string_view whyEmpty(const App& app, const Json& arrangement) {
    if (!app.engine.stageDone("markers") && !app.engine.running()) return "Continue the study to see the heatmap.";
    if (!arrangement.exists() || arrangement["genes"].size() > 0) return "Arranging the genes and cells…";
    return app.view.of<HeatmapView>().genes == "list" ? "Type or paste genes of this input into the list on the right."
                                                      : "These groups have no markers. Choose other groups or genes.";
}

}  // namespace

void heatmapPanel(App& app) {
    HeatmapView& view = app.view.of<HeatmapView>();
    chooseHeatmapPartition(app);
    chooseGenes(view);
    showNotes(arrangementOf(app)["notes"], ui::Tone::Warning);
    chooseEither(view.zScores, {"Values", "z-scores put weak and strong genes on one scale."},
                 {"Logged", "z-scores by gene"});
    chooseEither(view.cellTree, {"Order of cells", "The dendrogram uses only the genes shown."},
                 {"By cluster", "By dendrogram"});
    chooseEither(view.geneTree, {"Order of genes", "The dendrogram joins correlated genes."},
                 {"As listed", "By dendrogram"});
    chooseBars(app);
}

void heatmapCentre(App& app) {
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const Json arrangement = arrangementOf(app);
    const Values values =
        arrangement["values"].exists() ? app.engine.query(arrangement["values"].text()).values : nullptr;
    if (!values) {
        ui::drawText(area, whyEmpty(app, arrangement), ui::Font::Body, ui::theme().muted, Align::Centre);
        return;
    }
    HeatmapView& view = app.view.of<HeatmapView>();
    if (!view.screen) view.screen = std::make_shared<HeatmapScreen>();
    view.screen->setMatrix(arrangement, values, view.zScores);
    addBars(app, *view.screen);

    const float footer = area.bottom - ui::controlHeight, fit = area.right - ui::buttonWidth("Fit");
    view.screen->draw(titleOf(app.engine, arrangement), footer - 2);
    ui::drawText({area.left, footer, fit - 8, area.bottom},
                 "Drag to move, scroll to zoom. Scroll over the bars or the gene names to zoom one way.",
                 ui::Font::Small, ui::theme().muted);
    ui::moveTo({fit, footer});
    if (ui::button("Fit")) view.screen->fit();
}

}  // namespace cellproof::viewer
