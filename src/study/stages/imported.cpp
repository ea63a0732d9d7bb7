#include "study/stages/imported.hpp"

#include <algorithm>
#include <cctype>

#include "base/select.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

/// A good clustering resembles the key, and that is what is scored. One that is this like it was made from it.
constexpr double closerThanClustering = 0.95;

/// Queries and sweeps give "/" and ":" a meaning.
std::string importedName(std::string column, const std::vector<Imported::Clustering>& taken) {
    std::ranges::replace_if(column, [](unsigned char letter) { return !std::isalnum(letter) && letter != '.'; }, '_');
    std::string name = "file_" + column;
    while (std::ranges::count(taken, name, &Imported::Clustering::name) > 0) name += "_";
    return name;
}

bool hasEarlierWork(const Study& study) {
    const EarlierWork* earlier = study.hasInput() ? study.survey().earlier.get() : nullptr;
    return earlier != nullptr && !(earlier->maps.empty() && earlier->clusterings.empty());
}

}  // namespace

void Imported::takeMaps(const Study& study) {
    for (const StoredMap& map : study.survey().earlier->maps)
        maps.push_back(selectPositions(map, study.get<Cells>().origin));
}

std::shared_ptr<const StageResult> importEarlierWork(const Study& study, double likenessToKey) {
    const EarlierWork& earlier = *study.survey().earlier;
    const std::vector<int>& origin = study.get<Cells>().origin;
    auto imported = std::make_shared<Imported>();
    imported->takeMaps(study);
    for (const std::string& name : earlier.clusterings) {
        const Annotation& column = columnNamed(study.survey(), name);
        // Even once the key is open, or opening it would change what was frozen.
        if (study.keys().likeness.at(name) >= likenessToKey) {
            imported->notes.push_back("The file's clustering " + inQuotes(name) +
                                      " is not compared with the others, because it is the key or gives it away.");
        } else if (Partition partition = numberBySize(selectFrom(column.levelOf, origin)); partition.clusters() > 1) {
            imported->clusterings.push_back({name, importedName(name, imported->clusterings), std::move(partition)});
        }
    }
    return imported;
}

const Stage Imported::stage{
    .name = "import",
    .title = "Reading the file's own clusters",
    .settings = {"/keys"},
    .needs = {&Cells::stage},
    .wanted = hasEarlierWork,
    .run = [](const Study& study, const Task&) { return importEarlierWork(study, closerThanClustering); },
};

void Imported::describe(const Study& /*study*/, Json& summary) const {
    for (const StoredMap& map : maps) {
        const std::string name = lowerCase(map.name);
        const std::string kind = name == "umap" ? "UMAP" : name == "tsne" ? "t-SNE" : map.name;
        summary["maps"].push_back({{"query", "map/file_" + map.name},
                                   {"title", "File's " + kind},
                                   {"caption", "on the file's own " + kind + ": gaps and island sizes measure nothing"},
                                   {"share", 1}});
    }
}

std::vector<NamedPartition> Imported::partitions() const {
    std::vector<NamedPartition> named;
    for (const auto& [column, name, partition] : clusterings) named.push_back({name, "File's " + column, &partition});
    return named;
}

Answer Imported::answer(const Study& /*study*/, std::string_view query) const {
    for (const StoredMap& map : maps) {
        if (query == "map/file_" + map.name) return map.positions;
    }
    return {};
}

StoredMap selectPositions(const StoredMap& map, std::span<const int> cells) {
    StoredMap selected{map.name};
    for (const std::size_t cell : cells) {
        selected.positions.push_back(map.positions[2 * cell]);
        selected.positions.push_back(map.positions[2 * cell + 1]);
    }
    return selected;
}

}  // namespace cellproof
