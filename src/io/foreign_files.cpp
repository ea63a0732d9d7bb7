#include "io/foreign_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cellproof {

void failWithoutMatrix(std::span<const StoredFile> files) {
    std::vector<std::string> names;
    for (const StoredFile& file : files) names.push_back(file.name);
    std::ranges::sort(names);
    throw InputError((names.empty() ? "There are no files" : "There is no count matrix in " + listOf(names, 4)) +
                     ". Open a Cell Ranger folder, or an archive of one: it has matrix.mtx, barcodes.tsv, and "
                     "features.tsv or genes.tsv.");
}

}  // namespace cellproof
