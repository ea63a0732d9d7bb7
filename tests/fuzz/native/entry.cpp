// tools/fuzz.ts compiles this once for each TARGET.
#include <cstddef>

#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    cellproof::fuzz::TARGET({bytes, size});
    return 0;
}
