#pragma once

#include <algorithm>

#include "io/store/array.hpp"

namespace cellproof::store {

inline constexpr std::int64_t windowValues = 1 << 16;

/// Whole chunks, so that none is unpacked twice.
inline std::int64_t inWholeChunks(std::int64_t length, std::int64_t chunk) {
    return std::max<std::int64_t>(1, length / chunk) * chunk;
}

/// The part of a long list that is in memory.
template <typename Number>
class Window {
public:
    explicit Window(const Node& node)
        : array_(node), length_(array_.length()), step_(inWholeChunks(windowValues, array_.chunk()[0])) {}

    std::int64_t length() const { return length_; }

    /// At least one value, starting with the one at `position`.
    std::span<const Number> from(std::int64_t position) {
        if (position < start_ || position >= start_ + std::ssize(values_)) {
            start_ = position / step_ * step_;
            array_.read({{start_, std::min(step_, length_ - start_)}}, values_);
        }
        return std::span(values_).subspan(position - start_);
    }

private:
    Array array_;
    std::int64_t length_;
    std::int64_t step_;
    std::int64_t start_ = 0;
    std::vector<Number> values_;
};

}  // namespace cellproof::store
