#pragma once

#include <array>
#include <string>

#include "viewer/map/map_view.hpp"

namespace cellproof::viewer {

struct App;

/// The small maps of one page, with what they were made from.
struct SplitMaps {
    static constexpr int perPage = 12;

    struct Tile {
        MapView map;
        int cells = 0;
    };
    struct Source {
        Values positions;
        Values values;
        Values levelOf;
        std::vector<std::string> categories;
        int firstLevel = 0;
        std::optional<int> highlighted;
        bool operator==(const Source&) const = default;
    };

    std::array<Tile, perPage> tiles;
    Source source;
    Shading shading;  // Of all cells, for the legend.
    std::optional<int> pinned;
    int page = 0;
};

struct ExploreView {
    /// A query, and the text that narrows the list it is picked from.
    struct Pick {
        std::string query;
        std::string search;
    };

    int tab = 0;
    Pick split;  // Empty for one map.
    Pick values;
    Pick groups;
    Pick bars;
    Pick parts;
    std::string setName;
    std::string setGenes;
    SplitMaps maps;

    std::string colourSearch;
};

void explorePanel(App& app);
void exploreCentre(App& app);
void geneSetsTab(App& app);

}  // namespace cellproof::viewer
