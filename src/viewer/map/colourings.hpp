#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/ramp.hpp"
#include "plots/map.hpp"
#include "viewer/engine.hpp"

namespace cellproof::viewer {

/// A way to colour the map: one number for each cell, which is a category's index or a measure.
struct Colouring {
    enum class Kind { Clusters, Labels, Linear, Logarithmic };

    std::string query;
    std::string title;
    Kind kind = Kind::Linear;
    std::vector<std::string> categories;
    std::vector<int> colours;  // The category whose colour each takes. Empty if each has its own.

    /// For a measure that was cut into categories, the colour of each and the ramp that they stand for.
    std::vector<Colour> palette;
    std::optional<RampEnds> ramp;

    Colour colourOf(int category) const {
        return palette.empty() ? categoryColour(colours.empty() ? category : colours[category]) : palette[category];
    }
    bool categorical() const { return kind == Kind::Clusters || kind == Kind::Labels; }
};

/// Those that the study can show now, the default first. `chosen` is among them if it is a gene or another
/// partition than the current one. A column has its categories only if it is the chosen one.
std::vector<Colouring> colourings(Engine& engine, const std::string& chosen);

/// The chosen one, or else the default. Nothing before the cells are read.
std::optional<Colouring> colouringFor(Engine& engine, const std::string& chosen);

/// The same colours, for a download.
plots::MapColouring mapColouringOf(const Colouring& chosen, const Values& values);

/// The recommended one, with the user's edits. Early in a run, it is the one that the plan will recommend.
std::string currentPartition(const Engine& engine);

/// The recommended partition's title also says which one it is.
std::string partitionTitle(const Engine& engine, const std::string& name);

/// See `categoryOf`.
std::vector<int> clusterColours(const Engine& engine, const std::string& partition);

/// "0", "1", … as in the exports.
std::vector<std::string> clusterNames(int clusters);

}  // namespace cellproof::viewer
