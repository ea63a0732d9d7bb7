#pragma once

#include "figure/gene_grid.hpp"
#include "figure/heatmap_image.hpp"

namespace cellproof {

/// A number for each gene, and in it for each group.
using GeneTable = std::vector<std::vector<double>>;

/// A dot's area is the share of cells that have the gene, and its shade is the mean, relative to the gene's highest.
Figure dotPlotFigure(GeneGrid grid, GeneTable means, GeneTable detected);

/// A tile for each value.
Figure tilePlotFigure(GeneGrid grid, GeneTable values, ColourScale scale);

}  // namespace cellproof
