#include "viewer/steps/clusters/cluster_parts.hpp"

#include <algorithm>

#include "viewer/map/map.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

std::string queryOfChip(const std::string& name) {
    constexpr std::string_view antibody = " (antibody)";
    return name.ends_with(antibody) ? "antibody/" + name.substr(0, name.size() - antibody.size()) : "gene/" + name;
}

}  // namespace

std::string CurrentClusters::title(int cluster) const {
    const std::string number = std::to_string(cluster), name = type(cluster);
    return name.empty() || name == "unresolved" ? "Cluster " + number : number + " " + name;
}

std::string CurrentClusters::type(int cluster) const {
    return described->names ? (*described->names)[cluster] : "";
}

Texts CurrentClusters::flags(int cluster) const {
    return described->flags ? (*described->flags)[cluster] : Texts();
}

std::optional<CurrentClusters> currentClusters(Engine& engine) {
    const std::string partition = currentPartition(engine);
    const model::Clustering* described = memberOf(engine.state().summary.partitions, partition);
    std::optional<Colouring> colouring = colouringFor(engine, "partition/" + partition);
    if (described == nullptr || !colouring || described->clusters == 0) return {};
    return CurrentClusters{partition, described, std::move(*colouring)};
}

void changeAndRun(const App& app, Record command) {
    app.engine.send(command.encoded("run", "true"));
}

void geneChips(std::string_view label, const Texts& genes, std::string& colouring) {
    if (genes.empty()) return;
    constexpr float pitch = 25;
    const ui::Theme& theme = ui::theme();
    const ui::IdScope scope(label);
    const float indent = std::max(76.f, ui::textWidth(label, ui::Font::Small) + 8),
                room = ui::availableWidth() - indent;
    std::vector<Box> places;
    Spot next;
    for (const std::string& gene : genes) {
        const float width = std::min(ui::textWidth(gene, ui::Font::Small) + 14, room);
        if (next.x > 0 && next.x + width > room) next = {0, next.y + pitch};
        places.push_back({indent + next.x, next.y, indent + next.x + width, next.y + pitch - 3});
        next.x += width + 3;
    }
    const Box area = ui::reserve(0, places.back().bottom);
    ui::drawText({area.left, area.top, area.left + indent, area.top + pitch - 3}, label, ui::Font::Small, theme.muted);
    const ui::OneTabStop oneStop;
    for (int place = 0; place < std::ssize(genes); ++place) {
        const ui::IdScope own(place);
        const Box box = ui::movedInto(places[place], area);
        const ui::Touch touch = ui::control(genes[place], box);
        const std::string query = queryOfChip(genes[place]);
        const bool shown = colouring == query;
        ui::fill(box, shown ? theme.accent : theme.accent.withAlpha(touch.hovered ? .22f : .1f), 4);
        ui::drawText(box, genes[place], ui::Font::Small, shown ? inkOn(theme.accent) : theme.text, Align::Centre);
        if (touch.pressed) colouring = shown ? "" : query;
    }
    ui::gap(-3);
}

void mapColouredBy(App& app, std::string& colouring) {
    std::swap(app.view.colouring, colouring);
    mapPanel(app);
    std::swap(app.view.colouring, colouring);
}

void ClusterMarks::drawMap(App& app, const std::vector<int>& marked,
                           const std::function<void(std::optional<int>)>& onClick) {
    const std::string query = "partition/" + currentPartition(app.engine);
    // The numbers of another clustering, as from a sweep, would contradict the panel's.
    if (app.view.colouring.starts_with("partition/")) app.view.colouring.clear();
    const Values clusterOf = currentClusters(app.engine) ? app.engine.query(query).values : nullptr;
    if (!clusterOf) return mapPanel(app);
    if (clusterOf != clusterOf_ || marked != marked_) {
        std::vector<float> marks;
        for (const float cluster : *clusterOf) marks.push_back(std::ranges::count(marked, static_cast<int>(cluster)));
        marks_ = std::make_shared<const std::vector<float>>(std::move(marks));
        clusterOf_ = clusterOf;
        marked_ = marked;
    }
    // A gene must be seen in all cells, to tell how particular it is.
    if (!marked.empty() && app.view.colouring.empty()) app.map.marked = marks_;
    app.map.onClick = [&](std::optional<int> cell) {
        const bool inCluster = cell && *cell < std::ssize(*clusterOf) && (*clusterOf)[*cell] >= 0;
        onClick(inCluster ? std::optional(static_cast<int>((*clusterOf)[*cell])) : std::nullopt);
    };
    mapPanel(app);
    app.map.marked = nullptr;
    app.map.onClick = nullptr;
}

}  // namespace cellproof::viewer
