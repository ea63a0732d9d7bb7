#pragma once

#include <string>
#include <vector>

#include "io/format.hpp"

namespace cellproof {

/// One of several matrices that a pipeline writes for the same cells.
struct Layer {
    Candidate candidate;
    std::string name;
    int rank = 0;  // The lowest is the default.
};

/// Makes one sample of the layers that have the same origin. The guess "layer" picks among them.
std::vector<Candidate> mergeLayers(std::vector<Layer> layers);

}  // namespace cellproof
