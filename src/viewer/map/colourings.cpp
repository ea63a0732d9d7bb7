#include "viewer/map/colourings.hpp"

#include <algorithm>
#include "figure/matched_colours.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::string_view partitionPrefix = "partition/", genePrefix = "gene/";

/// "3 B cells", or "3" for a cluster without a name.
std::vector<std::string> namedClusters(const Json& partition) {
    std::vector<std::string> clusters = clusterNames(partition["clusters"].integer());
    for (int cluster = 0; cluster < std::ssize(clusters); ++cluster) {
        const std::string name = partition["names"][cluster].text();
        if (!name.empty() && name != "unresolved") clusters[cluster] += " " + name;
    }
    return clusters;
}

}  // namespace

std::vector<std::string> clusterNames(int clusters) {
    std::vector<std::string> names(clusters);
    for (int cluster = 0; cluster < clusters; ++cluster) names[cluster] = std::to_string(cluster);
    return names;
}

std::vector<int> clusterColours(const Engine& engine, const std::string& partition) {
    return coloursByName(engine.summary()["partitions"][partition]["names"].texts());
}

std::string currentPartition(const Engine& engine) {
    for (const char* name : {"curated", "recommended"}) {
        if (memberOf(engine.state().summary.partitions, name)) return name;
    }
    return engine.plan()["recommended"].text();
}

std::string partitionTitle(const Engine& engine, const std::string& name) {
    const Json partitions = engine.summary()["partitions"];
    const Json source = partitions[partitions[name]["same_as"].text()];
    return partitions[name]["title"].text() + (source.exists() ? ": " + source["title"].text() : "");
}

std::vector<Colouring> colourings(Engine& engine, const std::string& chosen) {
    using enum Colouring::Kind;
    const Json summary = engine.summary();
    std::vector<Colouring> list;
    for (const auto& [name, partition] : summary["partitions"].members()) {
        list.push_back({"partition/" + name, partitionTitle(engine, name), Clusters, namedClusters(partition),
                        clusterColours(engine, name)});
    }
    const auto listed = [&](const std::string& query) { return std::ranges::find(list, query, &Colouring::query); };
    const auto addUnreported = [&](const std::string& query) {
        if (!query.starts_with(partitionPrefix) || listed(query) != list.end()) return;
        const Json partition = engine.query("partitions").json[query.substr(partitionPrefix.size())];
        if (partition.exists()) list.push_back({query, partition["title"].text(), Clusters, namedClusters(partition)});
    };
    if (engine.stageDone("pca")) {
        const std::string first = std::string(partitionPrefix) + currentPartition(engine);
        addUnreported(first);
        if (const auto found = listed(first); found != list.end()) std::rotate(list.begin(), found, found + 1);
    }
    addUnreported(chosen);
    for (const Json& key : engine.keyOpen() ? summary["keys"].items() : std::vector<Json>{}) {
        list.push_back({"key/" + key["name"].text(), "Key: " + key["name"].text(), Labels, key["labels"].texts()});
    }
    for (const Json& measure : summary["colourings"].items()) {
        const auto kind = measure["scale"].text() == "log" ? Logarithmic : Linear;
        list.push_back({measure["query"].text(), measure["title"].text(), kind});
    }
    for (const std::string& name : summary["annotations"].texts("name")) {
        Colouring& column = list.emplace_back("column/" + name, name, Labels);
        if (column.query == chosen) column.categories = engine.query("levels/" + name).json.texts();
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
