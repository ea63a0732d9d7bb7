#pragma once

#include "embed/graph.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// Each cell's nearest cells on the components, as a weighted graph.
struct NeighbourGraph : StageResult {
    static const Stage stage;

    Graph graph;
};

}  // namespace cellproof
