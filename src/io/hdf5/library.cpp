#include "io/hdf5/library.hpp"

#include <algorithm>

#include "io/hdf5/lzf.hpp"

namespace cellproof::hdf5 {
namespace {

/// Replaces a chunk with its unpacked bytes. Returns their number, or 0 for a failure.
std::size_t lzfFilter(unsigned flags, std::size_t settingCount, const unsigned* settings, std::size_t length,
                      std::size_t* capacity, void** chunk) {
    if ((flags & H5Z_FLAG_REVERSE) == 0) return 0;
    // h5py's third setting is the chunk's size, but it is missing or too small for text of varying length.
    constexpr std::uint64_t greatestRatio = 88;
    const std::uint64_t most = std::min<std::uint64_t>(greatestRatio * length, 1 << 30);
    for (std::uint64_t room = std::max<std::uint64_t>(settingCount > 2 ? settings[2] : 0, length);; room *= 2) {
        const auto size = static_cast<std::size_t>(std::min(room, most));
        auto* unpacked = static_cast<std::uint8_t*>(H5allocate_memory(size, false));
        if (unpacked == nullptr) return 0;
        if (const auto written = unpackLzf({static_cast<std::uint8_t*>(*chunk), length}, {unpacked, size})) {
            H5free_memory(std::exchange(*chunk, unpacked));
            *capacity = size;
            return *written;
        }
        H5free_memory(unpacked);
        if (room >= most) return 0;
    }
}

void setUp() {
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    H5PLset_loading_state(0);
    check(H5Lunregister(H5L_TYPE_EXTERNAL), "the HDF5 library");
    const H5Z_class2_t lzf{
        .version = H5Z_CLASS_T_VERS, .id = 32000, .decoder_present = 1, .name = "lzf", .filter = lzfFilter};
    check(H5Zregister(&lzf), "the HDF5 library");
}

}  // namespace

std::unique_lock<std::mutex> lockLibrary() {
    static std::mutex mutex;
    static std::once_flag once;
    std::unique_lock lock(mutex);
    std::call_once(once, setUp);
    return lock;
}

}  // namespace cellproof::hdf5
