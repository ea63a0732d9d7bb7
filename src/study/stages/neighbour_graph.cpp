#include "study/stages/neighbour_graph.hpp"

namespace cellproof {

const Stage NeighbourGraph::stage{.name = "neighbours", .title = "Finding neighbours", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
