#include "study/cell_set.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "study/stages/cells.hpp"
#include "study/stages/loaded.hpp"
#include "study/study.hpp"

// After the digest comes a bitmap, six cells to a letter. "(40)" stands for 40 letters without a cell.

namespace cellproof {
namespace {

constexpr std::string_view bitmapLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int cellsPerLetter = 6;
constexpr std::size_t shortestGap = 4;

std::string cellSetPrefix(const Study& study) {
    return study.get<Loaded>().digest.substr(0, 16) + ":";
}

std::vector<std::uint8_t> emptyBitmap(const Study& study) {
    return std::vector<std::uint8_t>((study.get<Loaded>().origin.size() + cellsPerLetter - 1) / cellsPerLetter);
}

/// Each kept cell's place in `Loaded`.
std::vector<int> placesInLoaded(const Study& study) {
    const std::vector<int>& loaded = study.get<Loaded>().origin;
    std::vector<int> placeOfOrigin(study.survey().cellIds.size());
    for (int place = 0; place < std::ssize(loaded); ++place) placeOfOrigin[loaded[place]] = place;
    std::vector<int> places = study.get<Cells>().origin;
    for (int& place : places) place = placeOfOrigin[place];
    return places;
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

std::string encodeCells(const Study& study, std::span<const int> keptCells) {
    const std::vector<int> places = placesInLoaded(study);
    std::vector<std::uint8_t> bitmap = emptyBitmap(study);
    for (const int cell : keptCells) bitmap[places.at(cell) / cellsPerLetter] |= 1 << places[cell] % cellsPerLetter;

    std::string text = cellSetPrefix(study);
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

std::optional<std::vector<int>> decodeCells(const Study& study, const std::string& text) {
    const std::string prefix = cellSetPrefix(study);
    std::vector<std::uint8_t> bitmap = emptyBitmap(study);
    if (!text.starts_with(prefix) || !readBitmap(std::string_view(text).substr(prefix.size()), bitmap)) return {};

    const std::vector<int> places = placesInLoaded(study);
    std::vector<int> cells;
    for (int cell = 0; cell < std::ssize(places); ++cell) {
        if ((bitmap[places[cell] / cellsPerLetter] >> places[cell] % cellsPerLetter & 1) != 0) cells.push_back(cell);
    }
    return cells;
}

}  // namespace cellproof
