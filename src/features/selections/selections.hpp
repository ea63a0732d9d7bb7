#pragma once

#include "features/reading/reading.hpp"

namespace cellproof {

struct Selection {
    Setting<std::string> name;
    Setting<std::string> description{"", {}};
    Setting<std::string> cells;

    /// Places in `Cells`. Throws InputError if it was made for other cells.
    std::vector<int> keptCells(const Study& study) const;
};

/// No stage depends on these, so selecting cells never leaves the study unfinished.
struct Selections {
    static constexpr auto place = "";
    Setting<std::vector<Selection>> selections{
        {},
        "Selections",
        "The sets of cells that you selected. Each holds only for the counts and the seed that it was made with.",
        {.personal = true, .quotesLabels = true}};

    /// Throws InputError if there is none of this name.
    std::size_t placeOf(const std::string& name) const;
    const Selection& named(const std::string& name) const { return selections()[placeOf(name)]; }
};

struct PickedCells {
    std::vector<int> cells;  // Ascending places in `Cells`.
    std::string name;        // A short one, to propose.
    std::string description;
};

/// The cells that a rule of docs/developing.md picks. Throws InputError if the rule cannot be applied.
PickedCells pickCells(const Study& study, const Json& rule);

void addComparison(Catalogue& catalogue);

}  // namespace cellproof
