#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"
#include "io/rdata/r_format.hpp"

namespace cellproof::fuzz {

bool rData(std::string_view bytes) {
    const Format format = [](std::span<const StoredFile* const> files) {
        RSamples samples = findRSamples(*files[0], {{"object", "all"}}, Task());
        if (samples.candidates.empty()) dataFramesOf(*files[0], Task());
        return std::move(samples.candidates);
    };
    return readSamples(format, {fileInMemory("a.rds", bytes)});
}

}  // namespace cellproof::fuzz
