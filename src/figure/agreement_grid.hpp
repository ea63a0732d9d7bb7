#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// The ARI of each pair of methods, shaded by its size. A click on a name gives its index.
struct AgreementGrid {
    std::vector<std::string> methods;
    std::vector<std::vector<double>> ari;
    int chosen = -1;
};

Figure agreementFigure(AgreementGrid grid);

}  // namespace cellproof
