#include "viewer/map/colourings.hpp"

namespace cellproof::viewer {

std::vector<std::string> clusterNames(int clusters) {
    std::vector<std::string> names(clusters);
    for (int cluster = 0; cluster < clusters; ++cluster) names[cluster] = std::to_string(cluster);
    return names;
}

std::string partitionTitle(const Engine& engine, const std::string& name) {
    const Json partitions = engine.summary()["partitions"];
    const Json source = partitions[partitions[name]["same_as"].text()];
    return partitions[name]["title"].text() + (source.exists() ? ": " + source["title"].text() : "");
}

std::string sweepQuery(int k) {
    return "partition/kmeans:" + std::to_string(k);
}

std::vector<Colouring> colourings(const Engine& engine, const std::string& chosen) {
    using enum Colouring::Kind;
    const Json summary = engine.summary();
    std::vector<Colouring> list;
    for (const auto& [name, partition] : summary["partitions"].members()) {
        const Colouring colouring{"partition/" + name, partitionTitle(engine, name), Clusters,
                                  clusterNames(partition["clusters"].integer())};
        list.insert(name == "recommended" ? list.begin() : list.end(), colouring);
    }
    for (const Json& point : summary["sweeps"]["kmeans"].items()) {
        const int k = point["k"].integer();
        if (sweepQuery(k) == chosen)
            list.push_back({chosen, "k-means, k = " + std::to_string(k), Clusters, clusterNames(k)});
    }
    for (const Json& key : engine.keyOpen() ? summary["keys"].items() : std::vector<Json>{}) {
        list.push_back({"key/" + key["name"].text(), "Key: " + key["name"].text(), Labels, key["labels"].texts()});
    }
    list.push_back({"measure/total", "Total counts", Logarithmic});
    list.push_back({"measure/genes", "Genes detected", Logarithmic});
    list.push_back({"measure/mitochondrial", "Mitochondrial counts (%)", Linear});
    return list;
}

}  // namespace cellproof::viewer
