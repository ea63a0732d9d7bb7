#include "io/earlier_results.hpp"

#include <algorithm>
#include <set>

#include "io/file_names.hpp"
#include "io/hdf5/file.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

bool isCellproofResult(const StoredFile& file) {
    bool isResult = false;
    try {
        if (FileName(file.name).extension != "h5ad" || !hdf5::isHdf5(file)) return false;
        hdf5::readFile(file, hdf5::Length::trusted, Task(),
                       [&](const store::Node& root) { isResult = root.has("uns/cellproof"); });
    } catch (const InputError&) {
        // The damage is reported when the file is opened as a sample.
        return false;
    }
    return isResult;
}

bool isWrittenByRun(const FileName& name) {
    return isAmong(name.stem + "." + name.extension,
                   {"cells.csv", "removed.csv", "markers.csv", "names.csv", "pathways.csv", "comparison.csv",
                    "conditions.csv", "changed_genes.csv", "proportions.csv", "branch_genes.csv", "scores.csv",
                    "genes.txt", "methods.txt", "result.rds"});
}

/// A figure's numbers may look like counts, or like labels. They lie beside its PDF, in a folder called figures.
void dropFigures(std::vector<const StoredFile*>& files) {
    const auto figureOf = [](const StoredFile* file, std::initializer_list<std::string_view> extensions) {
        const FileName name(file->name);
        const bool fits =
            ("/" + name.folder).ends_with("/figures/") && std::ranges::count(extensions, name.extension) > 0;
        return fits ? name.folder + name.stem : "";
    };
    std::set<std::string> figures;
    for (const StoredFile* file : files) figures.insert(figureOf(file, {"pdf"}));
    figures.erase("");
    std::erase_if(files,
                  [&](const StoredFile* file) { return figures.contains(figureOf(file, {"pdf", "svg", "csv"})); });
}

}  // namespace

std::vector<const StoredFile*> takeEarlierResults(std::vector<const StoredFile*>& files) {
    dropFigures(files);
    std::vector<const StoredFile*> taken;
    std::ranges::copy_if(files, std::back_inserter(taken), [](const auto* file) { return isCellproofResult(*file); });
    // Beside a result that the page saved, a table called cells.csv may be the user's.
    std::set<std::string> runFolders;
    for (const StoredFile* result : taken) {
        const std::string folder = FileName(result->name).folder;
        if (std::ranges::count(files, folder + "summary.json", &StoredFile::name) > 0) runFolders.insert(folder);
    }
    for (const StoredFile* file : files) {
        if (const FileName name(file->name); runFolders.contains(name.folder) && isWrittenByRun(name))
            taken.push_back(file);
    }
    std::erase_if(files, [&](const StoredFile* file) { return std::ranges::count(taken, file) > 0; });
    return taken;
}

}  // namespace cellproof
