#include "embed/edge_list.hpp"

#include <gtest/gtest.h>

#include "embed/fuzzy_graph.hpp"
#include "support/examples.hpp"

namespace cellproof {

TEST(EdgeList, GivesBackTheGraphOfNeighbours) {
    for (const int cells : {1, 2, 40, 600}) {
        const Graph graph = fuzzyGraph(nearestNeighbours(blobs(cells, 6, 3, 50, {1}), {}, Task()), Task());
        const EdgeList list = listEdges(graph);
        EXPECT_EQ(2 * list.weights.size(), graph.edges.size());
        EXPECT_EQ(graphOfEdges(list, cells), graph);
    }
}

TEST(EdgeList, RefusesWhatNoGraphGives) {
    EXPECT_TRUE(graphOfEdges({{0, 1}, {2, 2}, {1, 1}}, 3));
    for (const EdgeList& list : std::vector<EdgeList>{{{0, 1}, {2, 3}, {1, 1}},
                                                      {{-1, 1}, {2, 2}, {1, 1}},
                                                      {{0, 0}, {2, 2}, {1, 1}},
                                                      {{0, 2}, {2, 2}, {1, 1}},
                                                      {{0, 1}, {2, 2}, {1, -1}},
                                                      {{0, 1}, {2}, {1, 1}}}) {
        EXPECT_FALSE(graphOfEdges(list, 3));
    }
}

}  // namespace cellproof
