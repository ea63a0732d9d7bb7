#include <algorithm>
#include <array>
#include <ranges>

#include "base/text.hpp"
#include "plots/groups.hpp"
#include "viewer/host.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/types/types.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct CellTypesView {
    int cluster = 0;
    bool standsOut = false;  // On the map, once the user has chosen it.
    int part = 0;
    ClusterMarks marks;

    void choose(int chosen) {
        cluster = chosen;
        standsOut = true;
    }
};

void chooseOneCluster(App& app, const CurrentClusters& clusters) {
    CellTypesView& view = app.view.of<CellTypesView>();
    const int count = clusters.count();
    if (view.cluster >= count) view.cluster = 0;
    Texts titles;
    for (int cluster = 0; cluster < count; ++cluster) titles.push_back(clusters.title(cluster));
    const float width = ui::availableWidth() - ui::buttonWidth("←") - ui::buttonWidth("→") - 16;
    std::optional<int> chosen = ui::dropdown("Cluster", titles, view.cluster, width);
    ui::sameLine();
    if (ui::button("←", count > 1)) chosen = (view.cluster + count - 1) % count;
    ui::sameLine();
    if (ui::button("→", count > 1)) chosen = (view.cluster + 1) % count;
    if (!chosen) return;
    view.choose(*chosen);
    app.view.colouring.clear();
}

void showClusterHeadline(const CurrentClusters& clusters, int cluster) {
    const Box line = ui::reserve(0, 30);
    const std::string type = clusters.type(cluster), cells = countOf(clusters.described->sizes[cluster], "cell");
    const Box name{line.left + 22, line.top, line.right - ui::textWidth(cells, ui::Font::Small) - 8, line.bottom};
    const std::string shown = type.empty() ? "Naming…" : type == "unresolved" ? "Unresolved" : type;
    const bool fits = ui::textWidth(shown, ui::Font::Title) <= name.width();
    ui::drawDot({line.left + 7, line.centre().y}, 7, clusters.colouring.colourOf(cluster));
    if (ui::drawText(name, shown, fits ? ui::Font::Title : ui::Font::Strong, ui::theme().text) && ui::pointerIn(name))
        ui::tooltip(shown);
    ui::drawText(line, cells, ui::Font::Small, ui::theme().muted, Align::Right);
}

void renameCluster(App& app, int cluster, const model::Names::Cluster* naming) {
    const auto rename = [&](const std::string& name) {
        app.engine.send(Command("edit_groups").text("edit", "rename").number("group", cluster).text("name", name));
        if (naming == nullptr || name.empty()) return;
        const std::string& old = naming->own.empty() ? naming->rule : naming->own;
        app.engine.present(plots::withNewName(app.engine.state().presentation, old, name));
    };
    Texts types{"Known types"};
    if (const auto* panel = app.engine.ask<model::Panel>("panel")) {
        types.insert(types.end(), panel->atlasTypes.begin(), panel->atlasTypes.end());
        if (panel->types.is_array()) {
            for (const ListedType& type : fromJson<std::vector<ListedType>>(panel->types)) types.push_back(type.name);
        }
    }
    constexpr float listWidth = 136;
    const Box row = ui::nextBox(0, ui::controlHeight);
    ui::region("rename", {row.left, row.top, row.right - listWidth - 8, row.bottom}, {}, [&] {
        if (const auto name = ui::textField("Rename", naming != nullptr ? naming->own : "", "Rename…")) rename(*name);
    });
    ui::moveTo({row.right - listWidth, row.top});
    if (const auto type = ui::dropdown("Known types", types, 0, listWidth, types.size() > 1)) rename(types[*type]);
}

std::string namingInWords(const model::Names::Cluster& naming, bool shared) {
    const bool resolved = naming.rule != "unresolved";
    std::string text;
    if (!naming.own.empty()) {
        text = (shared ? "The author's name. " : "Your name. ") +
               (resolved ? "The automatic one is “" + naming.rule + "”. " : "");
    }
    if (!resolved) return text + naming.reason;
    if (!naming.confidence) return text + naming.reason;
    text += (*naming.confidence < .5 ? "Low confidence: " : "Confidence ") + decimal(*naming.confidence, 2) + " of 1.";
    return naming.runnerUp.empty() ? text : text + " Runner-up: " + naming.runnerUp + ".";
}

void showGenesForName(App& app, const model::Names::Cluster& naming) {
    Texts speaking[2];
    const std::string& type = naming.rule == "unresolved" ? naming.runnerUp : naming.rule;
    for (const model::Names::Evidence& evidence : naming.evidence) {
        if (evidence.type == type)
            speaking[evidence.speaksFor.value_or(evidence.enrichment > 0) ? 0 : 1].push_back(evidence.gene);
    }
    // The atlas can reach a subtype by its profile alone. The markers of the types above it then speak for the name.
    const bool unmarked = speaking[0].empty() && type == naming.rule;
    for (const model::Names::Evidence& evidence : naming.evidence) {
        if (unmarked && evidence.type != naming.runnerUp && evidence.speaksFor.value_or(false) &&
            speaking[0].size() < 6 && std::ranges::count(speaking[0], evidence.gene) == 0)
            speaking[0].push_back(evidence.gene);
    }
    geneChips("For", speaking[0], app.view.colouring);
    geneChips("Against", speaking[1], app.view.colouring);
}

void warnOfCluster(const Engine& engine, const CurrentClusters& clusters, int cluster) {
    const auto& cards = engine.state().summary.evidence;
    if (cluster < std::ssize(cards) && cards[cluster].verdict != "distinct")
        ui::note(verdictOnCluster(engine, clusters, cluster) + ". See Evidence.", ui::Tone::Warning);
    else if (const Texts flags = clusters.flags(cluster); !flags.empty())
        ui::note("Check: " + listOf(flags) + ".", ui::Tone::Warning);
}

}  // namespace

const model::Names::Cluster* namingOf(Engine& engine, const CurrentClusters& clusters, int cluster) {
    const auto* names = engine.ask<model::Names>("names/" + clusters.partition);
    return names != nullptr && std::ssize(names->clusters) == clusters.count() ? &names->clusters[cluster] : nullptr;
}

void oneClusterPanel(App& app) {
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    if (!clusters) return ui::note(whyNoResult(app.engine));
    CellTypesView& view = app.view.of<CellTypesView>();
    const bool shared = app.engine.state().shared.has_value();
    chooseOneCluster(app, *clusters);
    const model::Names::Cluster* naming = namingOf(app.engine, *clusters, view.cluster);
    showClusterHeadline(*clusters, view.cluster);
    if (!shared) renameCluster(app, view.cluster, naming);
    if (naming != nullptr) {
        ui::paragraph(namingInWords(*naming, shared));
        showGenesForName(app, *naming);
    }
    ui::gap();
    warnOfCluster(app.engine, *clusters, view.cluster);
    view.part = ui::tabs({"Top markers", "Pathways", "Evidence"}, view.part).value_or(view.part);
    const ui::IdScope scope(view.part);
    std::array{showClusterMarkers, showClusterPathways, showClusterEvidence}[view.part](app, *clusters, view.cluster);
}

void allClustersPanel(App& app) {
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    if (!clusters) return ui::note(whyNoResult(app.engine));
    CellTypesView& view = app.view.of<CellTypesView>();
    const auto* markers = app.engine.ask<model::Markers>("markers/" + clusters->partition);
    const auto cell = [&](int cluster, int column) -> std::string {
        if (column == 0) return clusters->title(cluster);
        if (column == 1) return withCommas(clusters->described->sizes[cluster]);
        if (column == 2) {
            const model::Names::Cluster* naming = namingOf(app.engine, *clusters, cluster);
            const bool rated =
                naming != nullptr && naming->confidence && naming->own.empty() && naming->rule != "unresolved";
            return rated ? decimal(*naming->confidence, 2) : "–";
        }
        std::string genes;
        if (markers == nullptr || cluster >= std::ssize(markers->top)) return genes;
        for (const model::Markers::Row& row : markers->top[cluster] | std::views::take(2))
            genes += (genes.empty() ? "" : ", ") + row.gene;
        return genes;
    };
    if (const auto chosen = ui::choiceTable(
            {{"Cell type"}, {"Cells", Align::Right}, {"Conf.", Align::Right}, {"Markers"}}, clusters->count(), cell,
            {[](int cluster) { return "Cluster " + std::to_string(cluster); }, view.standsOut ? view.cluster : -1},
            "Cell types")) {
        view.choose(*chosen);
        app.view.colouring.clear();
        app.view.go("Cell types", "One cluster");
    }
    if (ui::button("Save names.csv")) host::saveFile("names.csv");
    ui::sameLine();
    if (ui::button("Save markers.csv")) host::saveFile("markers.csv");
    for (const char* topic : {"names", "evidence"}) showFindings(app, topic);
}

void cellTypesCentre(App& app) {
    CellTypesView& view = app.view.of<CellTypesView>();
    view.marks.drawMap(app, view.standsOut ? std::vector{view.cluster} : std::vector<int>(),
                       [&](std::optional<int> cluster) {
                           view.standsOut = false;
                           if (!cluster) return;
                           view.choose(*cluster);
                           app.view.go("Cell types", "One cluster");
                       });
}

}  // namespace cellproof::viewer
