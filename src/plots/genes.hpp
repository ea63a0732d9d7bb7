#pragma once

#include "figure/canvas.hpp"
#include "model/answers.hpp"
#include "plots/groups.hpp"

namespace cellproof::plots {

inline constexpr const char* expressionUnit = "ln(1 + counts per 10,000)";

/// A number for each cell: the answer to `gene/NAME`, or a measure or score. No figure keeps `values`.
struct CellValues {
    std::string name;
    std::span<const float> values;
    bool gene = true;
};

/// The default list: the best markers of each group in turn, none twice. `markers` and `groups` are of one partition.
/// With `each` at 0, there are about 30 in all.
Texts bestMarkers(const model::Markers& markers, const Groups& groups, int each = 0);

/// Adds the best `count` markers of one group that `genes` lacks.
void addMarkers(Texts& genes, const model::Markers& markers, const Groups& groups, int group, std::size_t count);

// Each figure has its name, caption and numbers, and the user's title if there is one. `genes` is not empty.

Figure dotPlot(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation);

/// The genes' means in each group, as z-scores over the groups or as they are.
Figure heatmap(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation,
               bool zScores = true);

/// With a `split`, each group has a violin for each of its levels.
Figure violins(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation,
               const Groups* split = nullptr);

}  // namespace cellproof::plots
