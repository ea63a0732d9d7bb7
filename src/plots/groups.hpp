#pragma once

#include <optional>
#include <span>

#include "figure/colour.hpp"
#include "model/presentation.hpp"
#include "model/summary.hpp"

namespace cellproof::plots {

/// The cells' groups, as figures show them: in order, named and coloured. None is empty.
struct Groups {
    std::string kind;  // "cell type", "cluster" or a column's name.
    Texts names;
    std::vector<Colour> colours;
    std::vector<int> sizes;
    std::vector<int> groupOf;     // For each cell. −1 if it has no value.
    std::vector<int> ofCategory;  // The group of each cluster or level. −1 if it has no cells.
    int missing = 0;              // The cells without a value.

    int count() const { return static_cast<int>(names.size()); }
    /// The kind, for the head of a table.
    std::string columnTitle() const { return kind == "cell type" ? "cell_type" : kind; }
    /// A sentence for a caption, on the cells without a value.
    std::string leftOut() const;
};

/// "12 cells without a value for donor are left out. ", or "" for none.
std::string leftOutWithout(int cells, const std::string& what);

/// From the answer to `partition/NAME`. Pooled, a group is "B cells", and otherwise "3 B cells". A cluster without a
/// cell type is "Cluster 3", and comes last. The user's order goes before the natural one.
Groups clusterGroups(std::span<const float> clusterOf, const model::Clustering& clustering,
                     const model::Presentation& presentation);

/// From the answers to `column/NAME` and `levels/NAME`.
Groups columnGroups(const std::string& name, std::span<const float> levelOf, const Texts& levels,
                    const model::Presentation& presentation);

/// The colour of each cluster. The first of a cell type has the type's colour, and the others have shades of it.
std::vector<Colour> clusterPalette(const model::Clustering& clustering, const model::Presentation& presentation);
std::vector<Colour> levelPalette(const Texts& levels, const model::Presentation& presentation);

/// The places of `names`: those in the user's order first, and the others in the natural one.
std::vector<int> shownOrder(const Texts& names, const model::Presentation& presentation);

/// Lets the order of a column that is a factor follow the user's own.
model::Presentation withOrderOf(const std::string& column, const model::Summary& summary, model::Presentation shown);

/// Gives a new name the place and colour that the user chose for the old one, unless it has its own.
model::Presentation withNewName(model::Presentation presentation, const std::string& old, const std::string& name);

/// P2 comes before P10, and 0.25 before 0.5. Capitals only break ties.
bool naturallyBefore(std::string_view first, std::string_view second);

/// Reads "#rrggbb", with or without the "#".
std::optional<Colour> colourFromCode(std::string_view code);
std::string codeOf(Colour colour);

}  // namespace cellproof::plots
