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
    std::vector<Colour> palette;   // Of the categories. Empty for the usual colours.
    std::optional<RampEnds> ramp;  // What the palette stands for, if a measure was cut into categories.
    std::vector<int> order;        // Of the categories in a legend. Empty for that of their numbers.

    int categoryAt(int place) const { return place < std::ssize(order) ? order[place] : place; }
    Colour colourOf(int category) const { return palette.empty() ? categoryColour(category) : palette[category]; }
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

/// With the user's own. Empty for a partition that the summary does not list.
std::vector<Colour> clusterColours(const Engine& engine, const std::string& partition);

/// "0", "1", … as in the exports.
std::vector<std::string> clusterNames(int clusters);

}  // namespace cellproof::viewer
