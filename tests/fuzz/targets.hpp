#pragma once

#include <stdexcept>
#include <string_view>

/// Each feeds any bytes to a parser, and returns whether it accepted them. Any exception is a finding.
namespace cellproof::fuzz {

/// The matrix, the barcodes and the genes, with a form feed between them.
bool matrixMarket(std::string_view bytes);
bool countTable(std::string_view bytes);
bool labelTable(std::string_view bytes);
bool rData(std::string_view bytes);
bool zarrStore(std::string_view bytes);
bool workbook(std::string_view bytes);
bool lzf(std::string_view bytes);

inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

}  // namespace cellproof::fuzz
