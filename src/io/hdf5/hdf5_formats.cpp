#include "io/hdf5/hdf5_formats.hpp"

namespace cellproof {

std::vector<Candidate> findHdf5Samples(std::span<const StoredFile* const> /*files*/) {
    return {};
}

}  // namespace cellproof
