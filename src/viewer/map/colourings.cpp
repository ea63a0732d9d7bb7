#include "viewer/map/colourings.hpp"

#include <algorithm>
#include <cmath>

#include "model/answers.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::string_view partitionPrefix = "partition/", genePrefix = "gene/";

struct Recommending {
    static constexpr auto place = "";
    std::string recommended;
};

const Texts& namesOfClusters(const Engine& engine, const std::string& name) {
    static const Texts none;
    const model::Summary& summary = engine.state().summary;
    const model::Clustering* partition = memberOf(summary.partitions, name);
    if (partition != nullptr && partition->names) return *partition->names;
    const std::string& source = partition != nullptr ? partition->sameAs : name;
    return summary.firstNames && summary.firstNames->partition == source ? summary.firstNames->names : none;
}

/// Nothing if there is no such partition. A cluster is "3 B cells", or "3" without a name.
std::optional<Colouring> clusterColouring(Engine& engine, const std::string& name) {
    Colouring colouring{std::string(partitionPrefix) + name, "", Colouring::Kind::Clusters};
    if (const model::Clustering* reported = memberOf(engine.state().summary.partitions, name)) {
        colouring.title = partitionTitle(engine, name);
        colouring.categories = clusterNames(reported->clusters);
        colouring.palette = clusterColours(engine, name);
    } else {
        const auto* all = engine.ask<Named<model::PartitionEntry>>("partitions");
        const model::PartitionEntry* entry = all != nullptr ? memberOf(*all, name) : nullptr;
        if (entry == nullptr) return {};
        colouring.title = entry->title;
        colouring.categories = clusterNames(entry->clusters);
    }
    const Texts& names = namesOfClusters(engine, name);
    for (std::size_t cluster = 0; cluster < std::min(names.size(), colouring.categories.size()); ++cluster) {
        if (!names[cluster].empty() && names[cluster] != "unresolved")
            colouring.categories[cluster] += " " + names[cluster];
    }
    if (name == currentPartition(engine)) colouring.title = names.empty() ? "Clusters" : "Cell types";
    return colouring;
}

}  // namespace

std::vector<std::string> clusterNames(int clusters) {
    std::vector<std::string> names(clusters);
    for (int cluster = 0; cluster < clusters; ++cluster) names[cluster] = std::to_string(cluster);
    return names;
}

std::vector<Colour> clusterColours(const Engine& engine, const std::string& partition) {
    const model::Clustering* clustering = memberOf(engine.state().summary.partitions, partition);
    return clustering != nullptr ? plots::clusterPalette(*clustering, engine.state().presentation)
                                 : std::vector<Colour>();
}

plots::MapColouring mapColouringOf(const Colouring& chosen, const Values& values) {
    using Scale = plots::MapColouring::Scale;
    if (chosen.query.starts_with(genePrefix))
        return plots::expressionOf(chosen.query.substr(genePrefix.size()), values);
    plots::MapColouring colouring{
        .title = chosen.title,
        .values = values,
        .namedOnMap = chosen.kind == Colouring::Kind::Clusters,
        .scale = chosen.kind == Colouring::Kind::Logarithmic ? Scale::Logarithmic : Scale::Linear};
    std::vector<float> placeOf(chosen.categories.size());
    for (int place = 0; place < std::ssize(placeOf); ++place) {
        const int category = chosen.categoryAt(place);
        placeOf[category] = place;
        colouring.groups.push_back({chosen.categories[category], chosen.colourOf(category)});
    }
    if (chosen.order.empty()) return colouring;
    const auto places = std::make_shared<std::vector<float>>();
    for (const float value : *values)
        places->push_back(value >= 0 && value < placeOf.size() ? placeOf[static_cast<int>(value)] : NAN);
    colouring.values = places;
    return colouring;
}

std::string currentPartition(const Engine& engine) {
    for (const char* name : {"curated", "recommended"}) {
        if (memberOf(engine.state().summary.partitions, name)) return name;
    }
    return engine.planned<Recommending>().recommended;
}

std::string partitionTitle(const Engine& engine, const std::string& name) {
    const auto& partitions = engine.state().summary.partitions;
    const model::Clustering* partition = memberOf(partitions, name);
    if (partition == nullptr) return "";
    const model::Clustering* source = memberOf(partitions, partition->sameAs);
    return partition->title + (source != nullptr ? ": " + source->title : "");
}

std::vector<Colouring> colourings(Engine& engine, const std::string& chosen) {
    using enum Colouring::Kind;
    const model::Summary& summary = engine.state().summary;
    std::vector<Colouring> list;
    const auto addClusters = [&](const std::string& name) {
        if (auto colouring = clusterColouring(engine, name)) list.push_back(std::move(*colouring));
    };
    const std::string current = currentPartition(engine);
    if (engine.stageDone("pca") || !summary.partitions.empty()) addClusters(current);
    if (chosen.starts_with(partitionPrefix) && chosen.substr(partitionPrefix.size()) != current)
        addClusters(chosen.substr(partitionPrefix.size()));
    for (const model::Key& key : summary.keys) {
        if (engine.keyOpen()) list.push_back({"key/" + key.name, "Key: " + key.name, Labels, key.labels});
    }
    for (const model::Colouring& measure : summary.colourings)
        list.push_back({measure.query, measure.title, measure.scale == "log" ? Logarithmic : Linear});
    for (const model::Column& annotation : summary.annotations) {
        Colouring& column = list.emplace_back("column/" + annotation.name, annotation.name, Labels);
        const Texts* levels = column.query == chosen ? engine.ask<Texts>("levels/" + annotation.name) : nullptr;
        if (levels == nullptr) continue;
        column.categories = *levels;
        column.order =
            plots::shownOrder(*levels, plots::withOrderOf(annotation.name, summary, engine.state().presentation));
        column.palette = plots::levelPalette(*levels, engine.state().presentation);
    }
    if (chosen.starts_with(genePrefix)) list.push_back({chosen, "Gene: " + chosen.substr(genePrefix.size()), Linear});
    return list;
}

std::optional<Colouring> colouringFor(Engine& engine, const std::string& chosen) {
    const std::vector<Colouring> list = colourings(engine, chosen);
    if (list.empty()) return {};
    const auto found = std::ranges::find(list, chosen, &Colouring::query);
    return found == list.end() ? list.front() : *found;
}

}  // namespace cellproof::viewer
