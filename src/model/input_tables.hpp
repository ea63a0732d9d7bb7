#pragma once

#include "model/json.hpp"

namespace cellproof::model {

/// `input/columns`: one for each column that describes the cells, from the files and from added tables.
struct InputColumn {
    std::string name;
    bool numbers = false;
    int values = 0;  // The different ones.
    int cells = 0;   // Those with a value.
    bool sealed = false;
};

/// `quality_by_sample`: one for each sample, or one for all cells. The medians are of the cells that are kept.
struct SampleQuality {
    std::string name;
    int cells = 0, kept = 0;
    std::optional<double> genes, counts, mitochondrialPercent;
};

}  // namespace cellproof::model
