#include "export/page/packing.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <new>

#include "markers/expression.hpp"

namespace cellproof {
namespace {

enum class Coding : std::uint8_t { Text, Whole, OrderedWhole, Scaled, Counts, Levels };

constexpr float largestWhole = 1 << 24;
constexpr int missingStep = 65535;
constexpr double levelsPerUnit = 32;
constexpr int deflateLevel = 3;

[[gnu::always_inline]] inline bool isWholeFrom(float lowest, float value) {
    return value >= lowest && value <= largestWhole && value == std::floor(value);
}

[[gnu::flatten]] void appendVarint(PackedBytes& bytes, std::uint32_t number) {
    for (; number >= 128; number >>= 7) bytes.push_back(static_cast<std::uint8_t>(number | 128));
    bytes.push_back(static_cast<std::uint8_t>(number));
}

PackedBytes headOf(Coding coding, std::size_t count) {
    PackedBytes head{static_cast<std::uint8_t>(coding)};
    appendVarint(head, static_cast<std::uint32_t>(count));
    return head;
}

}  // namespace

Packer::Packer() : stream_(std::make_unique<z_stream>()) {
    if (deflateInit(stream_.get(), deflateLevel) != Z_OK) throw std::bad_alloc();
}

Packer::~Packer() {
    deflateEnd(stream_.get());
}

/// Each part ends a block, so that it gets a code of its own.
PackedBytes Packer::deflated(const std::vector<std::span<const std::uint8_t>>& parts, int strategy) {
    z_stream& stream = *stream_;
    deflateReset(&stream);
    std::size_t room = 0;
    for (const auto& part : parts) room += compressBound(part.size()) + 64;
    PackedBytes packed(room);
    stream.next_out = packed.data();
    stream.avail_out = room;
    deflateParams(&stream, deflateLevel, strategy);
    for (const auto& part : parts) {
        stream.next_in = const_cast<std::uint8_t*>(part.data());
        stream.avail_in = part.size();
        deflate(&stream, &part == &parts.back() ? Z_FINISH : Z_BLOCK);
    }
    return {packed.begin(), packed.begin() + stream.total_out};
}

PackedBytes Packer::text(std::string_view text) {
    const PackedBytes head = headOf(Coding::Text, text.size());
    return deflated({head, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}}, Z_DEFAULT_STRATEGY);
}

[[gnu::flatten]] PackedBytes Packer::numbers(std::span<const float> values, std::span<const int> order) {
    bool whole = true;
    float low = INFINITY, high = -INFINITY;
    for (const float value : values) {
        whole &= isWholeFrom(-1, value);
        if (!std::isfinite(value)) continue;
        if (value < low) low = value;
        if (value > high) high = value;
    }
    if (whole) {
        const bool ordered = order.size() == values.size();
        PackedBytes bytes = headOf(ordered ? Coding::OrderedWhole : Coding::Whole, values.size());
        for (std::size_t place = 0; place < values.size(); ++place) {
            appendVarint(bytes, static_cast<std::uint32_t>(values[ordered ? order[place] : place] + 1));
        }
        return deflated({bytes}, Z_RLE);
    }
    PackedBytes highBytes = headOf(Coding::Scaled, values.size()), lowBytes;
    for (const float end : {low, high}) appendVarint(highBytes, std::bit_cast<std::uint32_t>(end));
    const double scale = high > low ? (missingStep - 1) / (static_cast<double>(high) - low) : 0;
    for (const float value : values) {
        const int step = std::isfinite(value) ? static_cast<int>(std::rint((value - low) * scale)) : missingStep;
        highBytes.push_back(static_cast<std::uint8_t>(step >> 8));
        lowBytes.push_back(static_cast<std::uint8_t>(step));
    }
    return deflated({highBytes, lowBytes}, Z_RLE);
}

[[gnu::flatten]] PackedBytes Packer::gene(std::span<const CellValue> column, std::span<const double> totals) {
    bool whole = true;
    for (const CellValue& entry : column) whole &= isWholeFrom(0, entry.value);
    PackedBytes gaps = headOf(whole ? Coding::Counts : Coding::Levels, column.size()), values;
    int next = 0;
    for (const auto& [cell, value] : column) {
        appendVarint(gaps, cell - next);
        next = cell + 1;
        // A detected gene never rounds to nothing.
        const double coded =
            whole ? value : std::fmax(1, std::rint(levelsPerUnit * expressionOf(value / totals[cell])));
        appendVarint(values, static_cast<std::uint32_t>(coded));
    }
    return deflated({gaps, values}, Z_RLE);
}

}  // namespace cellproof
