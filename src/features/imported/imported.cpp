#include "study/feature.hpp"

namespace cellproof {
namespace {

/// A good clustering resembles the key, and that is what is scored. One that is this like it was made from it.
constexpr double closerThanClustering = 0.95;

/// The clusters that another program left in an .h5ad, as the partitions `file_COLUMN`.
struct Imported : StageResult {
    struct Clustering {
        std::string column;
        std::string name;
        Partition partition;
    };
    std::vector<Clustering> clusterings;

    std::vector<NamedPartition> partitions() const override {
        return listFrom(clusterings, [](const Clustering& one) {
            return NamedPartition{one.name, "File's " + one.column, &one.partition};
        });
    }
};

/// Queries and sweeps give "/" and ":" a meaning.
std::string importedName(std::string column, const std::vector<Imported::Clustering>& taken) {
    std::ranges::replace_if(column, [](unsigned char letter) { return !std::isalnum(letter) && letter != '.'; }, '_');
    std::string name = "file_" + column;
    while (std::ranges::count(taken, name, &Imported::Clustering::name) > 0) name += "_";
    return name;
}

Imported importClusterings(const FileWork& work, const Cells& cells, double likenessToKey) {
    Imported imported;
    for (const auto& [name, column, likeness] : work.clusterings) {
        // Even once the key is open, or opening it would change what was frozen.
        if (column == nullptr || likeness >= likenessToKey) {
            imported.notes.push_back("The file's clustering " + inQuotes(name) +
                                     " is not compared with the others, because it is the key or gives it away.");
        } else if (Partition partition = numberBySize(selectFrom(column->levelOf, cells.origin));
                   partition.clusters() > 1) {
            imported.clusterings.push_back({name, importedName(name, imported.clusterings), std::move(partition)});
        }
    }
    return imported;
}

bool hasEarlierWork(const Study& study) {
    const FileWork work = FileWork::of(study, nullptr);
    return !work.maps.empty() || !work.clusterings.empty();
}

void describeFileMaps(model::Summary& summary, const FileWork& work, const Imported& /*ready*/) {
    for (const StoredMap& map : work.maps) {
        const std::string name = lowerCase(map.name);
        const std::string kind = name == "umap" ? "UMAP" : name == "tsne" ? "t-SNE" : map.name;
        summary.maps.push_back({"map/file_" + map.name, "File's " + kind,
                                "on the file's own " + kind + ": gaps and island sizes measure nothing"});
    }
}

Answer fileMap(std::string_view name, const FileWork& work, const Cells& cells) {
    const auto found = std::ranges::find(work.maps, name, [](const StoredMap& map) { return "file_" + map.name; });
    return found == work.maps.end() ? NoAnswer::noSuchThing : Answer(selectPairs(found->positions, cells.origin));
}

}  // namespace

void addImported(Catalogue& catalogue) {
    catalogue
        .stage(
            {.place = 150,
             .name = "import",
             .title = "Reading the file's own clusters",
             .wanted = hasEarlierWork,
             .partitions = Stage::Gives::clusters},
            +[](const FileWork& work, const Cells& cells) {
                return importClusterings(work, cells, closerThanClustering);
            })
        .recovered(+[](const FileWork& work, const Cells& cells) {
            return std::optional(importClusterings(work, cells, Seal::copy));
        })
        .saved([](auto fields, auto& imported) {
            fields.list("clusterings", imported.clusterings, [](auto own, auto& clustering) {
                own.value("column", clustering.column);
                own.value("name", clustering.name);
                own.partition("partition", clustering.partition, Unassigned::allowed);
            });
        });
    catalogue.part(150, describeFileMaps);
    catalogue.part(150, [](Tables& tables, const Imported& imported) {
        appendAll(tables.repeatedColumns, listFrom(imported.clusterings, &Imported::Clustering::column));
    });
    catalogue.query("map/", fileMap);
}

}  // namespace cellproof
