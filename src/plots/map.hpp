#pragma once

#include "figure/map_figure.hpp"
#include "plots/groups.hpp"

namespace cellproof::plots {

/// Where the cells lie.
struct CellMap {
    SharedValues positions;     // x and y of each cell, interleaved.
    std::string kind = "UMAP";  // Names the axes.
    std::optional<Box> window;  // The part in view, with `top` the least y. All cells if empty.
};

/// One number for each cell: the place of its group, or else a measure. NaN is no value, and so is a negative place.
struct MapColouring {
    enum class Scale { Linear, Logarithmic, Expression };

    std::string title;  // "Cell types", "sample" or "CD3E".
    SharedValues values;
    std::vector<MapKeyEntry> groups;  // None for a measure.
    bool namedOnMap = true;           // Or in a key, for groups that are mixed, such as samples.
    Scale scale = Scale::Linear;
};

inline MapColouring expressionOf(std::string gene, SharedValues values) {
    return {.title = std::move(gene), .values = std::move(values), .scale = MapColouring::Scale::Expression};
}

MapColouring colouringOf(const Groups& groups, bool namedOnMap);

/// "UMAP" for the query `map/umap`.
std::string mapKind(std::string_view query);

// These pass over all cells, so make them for a download, and not in every frame.
Figure mapOf(const CellMap& map, const MapColouring& colouring);
/// A map for each measure, with a scale of its own. `subject` is "Genes" or "Markers".
Figure mapGridOf(const CellMap& map, const std::string& subject, const std::vector<MapColouring>& measures);
/// A map for each group of `split`, all on one scale.
Figure splitMapOf(const CellMap& map, const MapColouring& colouring, const MapColouring& split);

}  // namespace cellproof::plots
