#pragma once

#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// Each cell type's share of each sample: a row for the type, with a dot for the sample.
struct SampleShares {
    struct Sample {
        std::string name;
        bool treated = false;
        int cells = 0;
    };
    struct Row {
        std::string name;
        std::vector<int> cells;  // By sample.
        std::string result;      // Stands on the right, below `resultTitle`.
    };

    std::string control;
    std::string treated;
    bool paired = false;  // Then a line joins the two samples of the same name.
    std::string resultTitle;
    std::vector<Sample> samples;
    std::vector<Row> rows;
    int selected = -1;
};

/// A click gives the row.
Figure sampleSharesFigure(SampleShares shares);

}  // namespace cellproof
