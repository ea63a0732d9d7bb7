#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// Genes by cell types, shaded by the log2 fold change. A click gives the gene's place.
struct ChangeGrid {
    struct Gene {
        std::string name;
        std::string block;                           // Neighbours with the same one stand together beside it.
        std::vector<std::optional<double>> changes;  // By type.
        std::vector<int> marked;
    };

    std::string title;
    std::vector<std::string> types;
    std::vector<Gene> genes;
};

Figure changeGridFigure(ChangeGrid grid);

}  // namespace cellproof
