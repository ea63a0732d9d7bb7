#include "study/cell_set.hpp"

#include <charconv>

#include "base/lists.hpp"
#include "base/select.hpp"

namespace cellproof {
namespace {

// After the digest comes a bitmap, six cells to a letter. "(40)" stands for 40 letters without a cell.

constexpr std::string_view bitmapLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int cellsPerLetter = 6;
constexpr std::size_t shortestGap = 4;

std::string cellSetPrefix(const std::string& digest) {
    return digest.substr(0, 16) + ":";
}

std::vector<std::uint8_t> emptyBitmap(std::size_t cells) {
    return std::vector<std::uint8_t>((cells + cellsPerLetter - 1) / cellsPerLetter);
}

/// Returns whether the text fills the bitmap exactly.
bool readBitmap(std::string_view text, std::vector<std::uint8_t>& bitmap) {
    const char* const end = text.data() + text.size();
    std::size_t filled = 0;
    for (const char* at = text.data(); at != end; ++at) {
        if (*at == '(') {
            std::size_t gap = 0;
            const auto [next, error] = std::from_chars(at + 1, end, gap);
            if (error != std::errc() || next == end || *next != ')' || gap > bitmap.size() - filled) return false;
            filled += gap;
            at = next;
        } else {
            const std::size_t bits = bitmapLetters.find(*at);
            if (bits == std::string_view::npos || filled == bitmap.size()) return false;
            bitmap[filled++] = static_cast<std::uint8_t>(bits);
        }
    }
    return filled == bitmap.size();
}

}  // namespace

std::string encodeLoadedCells(const Loaded& loaded, std::span<const int> places) {
    std::vector<std::uint8_t> bitmap = emptyBitmap(loaded.origin.size());
    for (const int place : places) bitmap.at(place / cellsPerLetter) |= 1 << place % cellsPerLetter;
    std::string text = cellSetPrefix(loaded.digest);
    for (auto at = bitmap.begin(); at != bitmap.end();) {
        const std::size_t gap = std::find_if(at, bitmap.end(), [](std::uint8_t bits) { return bits != 0; }) - at;
        if (gap >= shortestGap) {
            text += "(" + std::to_string(gap) + ")";
            at += static_cast<std::ptrdiff_t>(gap);
        } else {
            text += bitmapLetters[*at++];
        }
    }
    return text;
}

std::optional<std::vector<bool>> decodeLoadedCells(const std::string& text, const std::string& digest,
                                                   std::size_t cells) {
    const std::string prefix = cellSetPrefix(digest);
    std::vector<std::uint8_t> bitmap = emptyBitmap(cells);
    if (!text.starts_with(prefix) || !readBitmap(std::string_view(text).substr(prefix.size()), bitmap)) return {};
    std::vector<bool> members(cells);
    for (std::size_t place = 0; place < cells; ++place)
        members[place] = (bitmap[place / cellsPerLetter] >> place % cellsPerLetter & 1) != 0;
    return members;
}

std::string encodeCells(const Loaded& loaded, const Cells& cells, std::span<const int> kept) {
    return encodeLoadedCells(loaded, selectFrom(cells.places, kept));
}

std::optional<std::vector<int>> decodeCells(const Loaded& loaded, const Cells& cells, const std::string& text) {
    const auto members = decodeLoadedCells(text, loaded.digest, loaded.origin.size());
    if (!members) return {};
    return placesWhere(cells.count(), [&](int cell) { return (*members)[cells.places[cell]]; });
}

}  // namespace cellproof
