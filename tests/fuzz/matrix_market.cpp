#include <algorithm>

#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"
#include "io/cell_ranger.hpp"

namespace cellproof::fuzz {

bool matrixMarket(std::string_view bytes) {
    std::vector<StoredFile> files;
    for (const char* name : {"matrix.mtx", "barcodes.tsv", "features.tsv"}) {
        const std::string_view part = bytes.substr(0, bytes.find('\f'));
        files.push_back(fileInMemory(name, part));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
    }
    return readSamples(findCellRangerSamples, files);
}

}  // namespace cellproof::fuzz
