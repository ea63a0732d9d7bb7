#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"
#include "io/count_tables.hpp"

namespace cellproof::fuzz {

/// A form feed starts another file, because HTSeq writes one for each cell.
bool countTable(std::string_view bytes) {
    const std::size_t split = bytes.find('\f');
    std::vector files{fileInMemory("a.txt", bytes.substr(0, split))};
    if (split != std::string_view::npos) files.push_back(fileInMemory("b.txt", bytes.substr(split + 1)));
    return readSamples(findCountTables, files);
}

}  // namespace cellproof::fuzz
