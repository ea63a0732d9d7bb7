#pragma once

#include "embed/graph.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// Each cell's nearest cells on the components, as a weighted graph.
/// Summary: `neighbours` of `{count, exact, recall, edges}`.
struct NeighbourGraph : StageResult {
    static const Stage stage;

    Graph graph;
    int count = 0;  // With the cell itself, as Scanpy counts.
    bool exact = true;
    double recall = 1;

    void describe(const Study& study, Json& summary) const override;
};

}  // namespace cellproof
