#include "viewer/map/shading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/text.hpp"

namespace cellproof::viewer {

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
    ends_ = rampEnds(*values_, colouring_.kind == Colouring::Kind::Logarithmic);
}

std::optional<int> Shading::categoryOf(int cell) const {
    if (!values_ || cell >= values_->size()) return {};
    const float value = (*values_)[cell];
    return value >= 0 && value < sizes_.size() ? std::optional<int>(value) : std::nullopt;
}

Colour Shading::colourOf(int cell) const {
    if (!values_ || cell >= values_->size() || std::isnan((*values_)[cell])) return faintCell;
    if (colouring_.categorical()) {
        const std::optional<int> category = categoryOf(cell);
        return category ? colouring_.colourOf(*category) : faintCell;
    }
    return measureColour(ends_.shareOf((*values_)[cell]));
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
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        if (std::isnan(values[cell])) continue;
        colours[cell] = ramp[std::lround(ends_.shareOf(values[cell]) * rampSteps)];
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

}  // namespace cellproof::viewer
