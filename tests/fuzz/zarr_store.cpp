#include "fuzz/in_memory.hpp"
#include "fuzz/targets.hpp"
#include "io/zarr/zarr_format.hpp"

namespace cellproof::fuzz {

bool zarrStore(std::string_view bytes) {
    return readSamples(findZarrSamples, {bundleInMemory("a.zarr", bytes)});
}

}  // namespace cellproof::fuzz
