#pragma once

#include <span>

#include "markers/gene_dictionary.hpp"

namespace cellproof {

/// The built-in cell types of human and mouse, which tools/atlas/ distils. A level is log2(1 + counts per 100,000).
struct Atlas {
    static constexpr int root = 0;

    struct Marker {
        int gene = 0;
        float weight = 0;  // Negative for a gene that speaks against the type.
        float off = 0;     // Its level in cells that lack it,
        float on = 0;      // and in cells that have it.
    };
    struct Type {
        std::string name;
        int parent = root;
        std::vector<int> children;
        std::vector<std::string> tissues;  // None if it is found anywhere.
        bool pointsToThem = false;         // It has no look-alike elsewhere.
        bool inherits = true;              // It has its parent's markers too.
        bool graded = false;               // Its subtypes grade into each other.
        std::array<std::vector<Marker>, 2> markers;
    };
    struct Profile {
        int type = 0;
        Species species = Species::human;
    };
    struct Gene {
        int entry = 0;                   // In the dictionary.
        std::array<float, 2> typical{};  // By species: the median profile's counts per million. 0 if not to be trusted.
        std::string steps;               // Its level in each profile. Empty if profiles are not compared on it.

        float level(int profile) const { return static_cast<float>(steps[profile] - 'A') / 3; }
    };

    std::vector<Type> types{1};  // A parent comes before its subtypes.
    std::vector<Profile> profiles;
    std::vector<Gene> genes;  // Those that differ most between types come first.

    static Atlas read(std::string_view table);

    /// From a main type down to this one. Empty for the root.
    std::vector<int> lineage(int type) const;
};

}  // namespace cellproof
