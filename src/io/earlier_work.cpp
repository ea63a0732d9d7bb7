#include "io/earlier_work.hpp"

#include <algorithm>
#include <cmath>

#include "base/select.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

// Each clustering gets markers, names and scores, which take time.
constexpr std::size_t mostFileClusterings = 6;
constexpr std::size_t mostFileClusters = 200;
constexpr std::size_t mostFileMaps = 4;

/// Lower for the names that programs give their main clustering. Nothing for other columns.
std::optional<int> rankAsClustering(const Annotation& column) {
    if (column.levels.size() < 2 || column.levels.size() > mostFileClusters) return {};
    const std::string name = lowerCase(column.name);
    if (name == "leiden" || name == "louvain" || name == "seurat_clusters") return 0;
    if (name.starts_with("res.")) return 1;  // Seurat 2.
    for (const char* word : {"leiden", "louvain", "cluster", "kmeans", "phenograph", "snn_res"}) {
        if (name.find(word) != std::string::npos) return 1;
    }
    return {};
}

Texts clusteringsOf(Survey& survey, const std::string& file) {
    Texts names;
    for (const int rank : {0, 1}) {
        for (const Annotation& column : survey.annotations) {
            if (rankAsClustering(column) == rank) names.push_back(column.name);
        }
    }
    if (names.size() > mostFileClusterings) {
        survey.notes.push_back("The first " + countOf(mostFileClusterings, "clustering") + " of " + file +
                               " are compared with Cellproof's. These can only colour the map: " +
                               listOf(std::span(names).subspan(mostFileClusterings)) + ".");
        names.resize(mostFileClusterings);
    }
    return names;
}

std::vector<StoredMap> mapsOf(std::vector<StoredMap> all, Survey& survey, const std::string& file) {
    std::ranges::stable_sort(all, {}, [](const StoredMap& map) {
        const std::string name = lowerCase(map.name);
        return name == "umap" ? 0 : name.find("umap") != std::string::npos ? 1 : name.ends_with("tsne") ? 2 : 3;
    });
    std::vector<StoredMap> maps;
    for (StoredMap& map : all) {
        if (maps.size() == mostFileMaps) break;
        if (const auto& droplets = survey.samples[0].droplets)
            map.positions = selectPairs(map.positions, droplets->kept);
        if (std::ranges::all_of(map.positions, [](float value) { return std::isfinite(value); })) {
            maps.push_back(std::move(map));
        } else {
            survey.notes.push_back("A map of " + file + " is left out: " + map.name + " has no place for some cells.");
        }
    }
    return maps;
}

}  // namespace

void addEarlierWork(std::vector<StoredMap> maps, const std::string& file, Survey& survey) {
    auto earlier = std::make_shared<EarlierWork>();
    earlier->clusterings = clusteringsOf(survey, file);
    earlier->maps = mapsOf(std::move(maps), survey, file);
    survey.earlier = std::move(earlier);
}

}  // namespace cellproof
