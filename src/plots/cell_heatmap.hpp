#pragma once

#include "figure/heatmap_frame.hpp"
#include "model/heatmap.hpp"
#include "plots/genes.hpp"

namespace cellproof::plots {

/// A study's cells are shuffled, so its first ones are a uniform sample.
inline constexpr int mostHeatmapCells = 4000;

/// Turns `values` into z-scores, or into 0 if they are all equal.
void standardise(std::span<float> values);

ColourScale heatmapScale(bool zScores, float highest);

/// Genes by single cells.
struct CellHeatmap {
    HeatmapFigure figure;
    std::vector<int> cells;  // That of each column.
    int allCells = 0;        // Of the study.

    /// A strip above the columns. `values` has a number for each cell of the study.
    void addBar(const Groups& groups);
    void addBar(const std::string& title, std::span<const float> values, bool logarithmic);

    /// "30 genes × a uniform sample of 4,000 of 9,000 cells."
    std::string extent() const;
    /// Only the name and the title.
    Figure heading(const model::Presentation& presentation) const;
    /// The part in `window`, for a download.
    Figure part(const Figure& heading, Box window) const;
};

/// The study's first cells in the order of their groups, under a bar of these.
CellHeatmap cellHeatmap(std::span<const CellValues> genes, const Groups& groups, bool zScores);

/// The same from the engine's answers to `heatmap/REQUEST`, whose dendrograms may give the order.
CellHeatmap cellHeatmap(const model::Heatmap& answer, std::span<const float> values, const Groups& groups,
                        bool zScores);

}  // namespace cellproof::plots
