#pragma once

#include <cstdint>
#include <memory>

#include "io/matrix_source.hpp"
#include "io/stored_file.hpp"

namespace cellproof {

/// What a MatrixMarket file claims about itself. Nothing is allocated on its word.
struct MatrixMarketHeader {
    enum class Layout { Coordinates, Pattern, Array };

    Layout layout = Layout::Coordinates;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    std::int64_t entries = 0;

    bool operator==(const MatrixMarketHeader&) const = default;
};

MatrixMarketHeader readMatrixMarketHeader(const StoredFile& file, const Task& task);

/// The caller has checked the header's size against the sample's cells and features.
std::shared_ptr<const MatrixSource> matrixMarketSource(StoredFile file, const MatrixMarketHeader& header,
                                                       bool cellsAreRows);

}  // namespace cellproof
