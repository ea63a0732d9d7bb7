#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "matrix/gene_columns.hpp"

struct z_stream_s;

namespace cellproof {

using PackedBytes = std::vector<std::uint8_t>;

/// Codes and deflates single answers. web/recording/unpacking.ts is the inverse.
class Packer {
public:
    Packer();
    ~Packer();

    PackedBytes text(std::string_view text);

    /// Exact for whole numbers from −1 up, and otherwise in 65,535 steps. Whole numbers are written in `order`, if
    /// that is given, because cells that are alike compress better side by side.
    PackedBytes numbers(std::span<const float> values, std::span<const int> order);

    /// Exact for whole counts, and otherwise the expression in steps of 1/32.
    PackedBytes gene(std::span<const CellValue> column, std::span<const double> totals);

private:
    PackedBytes deflated(const std::vector<std::span<const std::uint8_t>>& parts, int strategy);

    std::unique_ptr<z_stream_s> stream_;
};

}  // namespace cellproof
