#pragma once

#include <functional>

#include "model/json.hpp"

namespace cellproof {

using IsGene = std::function<bool(const std::string& name)>;

struct MarkerList {
    struct Type {
        std::string name;
        Texts genes;

        bool operator==(const Type&) const = default;
    };
    std::vector<Type> types;  // Each name and each of its genes once, in the order given.

    /// `genes` may hold several. One that is marked as absent, as "CD4-" is, and numbers are left out.
    void add(const std::string& type, std::string_view genes, const IsGene& isGene);
};

/// Reads a list of marker genes in any form that docs/command-line.md shows. Where titles do not say which part is
/// which, it takes the reading that finds most genes. Throws InputError, which begins with `source`, if there is none.
MarkerList readMarkerList(const std::string& text, const std::string& source, const IsGene& isGene);

// The rest is for the two files of the reader.

/// The ways in which the text can be read as a table. Only one if its titles say how.
struct TableReadings {
    std::vector<MarkerList> lists;
    bool titled = false;
};

TableReadings markerTableReadings(const std::string& text, const std::string& source, const IsGene& isGene);

/// Also with a decimal comma.
std::optional<double> numberInField(std::string field);

}  // namespace cellproof
