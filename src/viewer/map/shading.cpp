#include "viewer/map/shading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/text.hpp"

namespace cellproof::viewer {

// The cells are in random order, so the first of them place the ends of the ramp as well as all would.
constexpr std::size_t cellsForEnds = 20'000;
constexpr int rampSteps = 256;

Shading::Shading(Colouring colouring, Values values) : colouring_(std::move(colouring)), values_(std::move(values)) {
    if (!values_ || values_->empty()) return;
    if (colouring_.categorical()) {
        sizes_.resize(colouring_.categories.size());
        for (int cell = 0; cell < values_->size(); ++cell) {
            const std::optional<int> category = categoryOf(cell);
            ++(category ? sizes_[*category] : unassigned_);
        }
        return;
    }
    std::vector<float> sorted;
    for (std::size_t cell = 0; cell < values_->size() && sorted.size() < cellsForEnds; ++cell) {
        if (!std::isnan((*values_)[cell])) sorted.push_back((*values_)[cell]);
    }
    if (sorted.empty()) return;
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(sorted, sorted.begin() + rank);
        return sorted[rank];
    };
    const std::size_t extreme = sorted.size() / 200;
    low_ = ranked(extreme);
    high_ = ranked(sorted.size() - 1 - extreme);
    if (high_ > low_) return;
    for (const float value : *values_) high_ = std::max(high_, value);
}

std::optional<int> Shading::categoryOf(int cell) const {
    if (!values_ || cell >= values_->size()) return {};
    const float value = (*values_)[cell];
    return value >= 0 && value < sizes_.size() ? std::optional<int>(value) : std::nullopt;
}

float Shading::scaled(float value) const {
    return colouring_.kind == Colouring::Kind::Logarithmic ? std::log(1 + value) : value;
}

Colour Shading::colourOf(int cell) const {
    if (!values_ || cell >= values_->size() || std::isnan((*values_)[cell])) return faintCell;
    if (colouring_.categorical()) {
        const std::optional<int> category = categoryOf(cell);
        return category ? colouring_.colourOf(*category) : faintCell;
    }
    return measureColour((scaled((*values_)[cell]) - scaled(low_)) / (scaled(high_) - scaled(low_)));
}

std::vector<Colour> Shading::coloursOf(int cells, std::optional<int> highlighted) const {
    std::vector<Colour> colours(cells, faintCell);
    if (!values_) return colours;
    const std::span<const float> values(values_->data(), std::min(colours.size(), values_->size()));
    if (colouring_.categorical()) {
        std::vector<Colour> palette(sizes_.size(), faintCell);
        for (int category = 0; category < std::ssize(palette); ++category) {
            if (!highlighted || category == highlighted) palette[category] = colouring_.colourOf(category);
        }
        const float categories = palette.size();
        for (std::size_t cell = 0; cell < values.size(); ++cell) {
            if (values[cell] >= 0 && values[cell] < categories) colours[cell] = palette[int(values[cell])];
        }
        return colours;
    }
    std::array<Colour, rampSteps + 1> ramp;
    for (int step = 0; step <= rampSteps; ++step) ramp[step] = measureColour(float(step) / rampSteps);
    const float low = scaled(low_), steps = rampSteps / (scaled(high_) - low);
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (std::isnan(values[cell])) continue;
        const float step = (scaled(values[cell]) - low) * steps + .5f;
        colours[cell] = ramp[step > 0 ? int(std::min<float>(step, rampSteps)) : 0];
    }
    return colours;
}

std::string Shading::describe(int cell) const {
    if (!values_ || cell >= values_->size()) return "";
    if (std::isnan((*values_)[cell])) return colouring_.title + ": no value";
    if (!colouring_.categorical()) return colouring_.title + ": " + measureText((*values_)[cell]);
    const std::optional<int> category = categoryOf(cell);
    if (!category) return "Unassigned";
    return (colouring_.kind == Colouring::Kind::Clusters ? "Cluster " : "") + colouring_.categories[*category] + "\n" +
           countOf(sizes_[*category], "cell") + ", " + percent(double(sizes_[*category]) / values_->size()) + " of all";
}

Colour measureColour(float share) {
    return rampColour(share > 0 ? .16f + .8f * std::min(share, 1.f) : .16f);
}

std::string measureText(float value) {
    return value >= 100 || value == std::round(value) ? withCommas(std::llround(value)) : decimal(value, 2);
}

}  // namespace cellproof::viewer
