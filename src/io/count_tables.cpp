#include "io/count_tables.hpp"

namespace cellproof {

std::vector<Candidate> findCountTables(std::span<const StoredFile* const> /*files*/) {
    return {};
}

}  // namespace cellproof
