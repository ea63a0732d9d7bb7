#pragma once

#include <string>
#include <vector>

#include "figure/colour.hpp"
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

    Colour colourOf(int category) const { return categoryColour(colours.empty() ? category : colours[category]); }
    bool categorical() const { return kind == Kind::Clusters || kind == Kind::Labels; }
};

/// Those that the study can show now, the default first. `chosen` is among them if it is a gene or a setting of a
/// sweep.
std::vector<Colouring> colourings(Engine& engine, const std::string& chosen);

/// The recommended partition's title also says which one it is.
std::string partitionTitle(const Engine& engine, const std::string& name);

/// "0", "1", … as in the exports.
std::vector<std::string> clusterNames(int clusters);

}  // namespace cellproof::viewer
