#include "io/hdf5/processed_file.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/earlier_work.hpp"
#include "io/hdf5/array.hpp"
#include "io/hdf5/file.hpp"

namespace cellproof::hdf5 {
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

/// Empty if the member of obsm is no map.
std::vector<float> positionsIn(Node node, const SampleSurvey& sample) {
    if (node.isGroup()) return {};
    const Array array(std::move(node));
    const int rows = sample.droplets ? sample.droplets->barcodes : sample.cells;
    if (array.shape() != std::vector<std::int64_t>{rows, 2}) return {};
    std::vector<float> all;
    array.read({{0, rows}, {0, 2}}, all);
    std::vector<float> positions;
    for (int cell = 0; cell < sample.cells; ++cell) {
        const std::size_t row = sample.droplets ? sample.droplets->kept[cell] : cell;
        positions.insert(positions.end(), {all[2 * row], all[2 * row + 1]});
    }
    if (!std::ranges::all_of(positions, [](float value) { return std::isfinite(value); })) {
        throw Fault(array.path() + " has no place for some cells");
    }
    return positions;
}

std::vector<StoredMap> mapsOf(const Node& obsm, Survey& survey, const std::string& file) {
    Texts names = obsm.childNames();
    std::ranges::stable_sort(names, {}, [](const std::string& name) {
        const std::string lower = lowerCase(name);
        return lower == "x_umap" ? 0 : lower.find("umap") != std::string::npos ? 1 : lower.ends_with("tsne") ? 2 : 3;
    });
    std::vector<StoredMap> maps;
    for (const std::string& name : names) {
        if (maps.size() == mostFileMaps) break;
        const std::string shown = name.substr(name.starts_with("X_") ? 2 : 0);
        if (std::ranges::count(maps, shown, &StoredMap::name) > 0) continue;
        try {
            std::vector<float> positions = positionsIn(obsm.child(name), survey.samples[0]);
            if (!positions.empty()) maps.push_back({shown, std::move(positions)});
        } catch (const Fault& fault) {
            survey.notes.push_back("A map of " + file + " is left out: " + fault.what() + ".");
        }
    }
    return maps;
}

}  // namespace

void addEarlierWork(const StoredFile& file, Survey& survey, const Task& task) {
    auto earlier = std::make_shared<EarlierWork>();
    earlier->clusterings = clusteringsOf(survey, file.name);
    readFile(file, Length::trusted, task, [&](const Node& root) {
        if (!root.has("obsm") || !root.child("obsm").isGroup()) return;
        earlier->maps = mapsOf(root.child("obsm"), survey, file.name);
    });
    survey.earlier = std::move(earlier);
}

}  // namespace cellproof::hdf5
