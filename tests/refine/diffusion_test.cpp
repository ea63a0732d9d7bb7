#include "refine/diffusion.hpp"

#include <gtest/gtest.h>

#include <Eigen/Dense>
#include <cmath>

#include "embed/fuzzy_graph.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

Graph graphForDiffusion(const Points& points) {
    return fuzzyGraph(nearestNeighbours(points, {}, Task()), Task());
}

Points noisyLine(int count, Seed seed) {
    Points points = blobs(count, 5, 1, 0, seed);
    Random random(seed.stream("along"));
    for (int point = 0; point < count; ++point) points.row(point)[0] += static_cast<float>(30 * random.uniform());
    return points;
}

Eigen::VectorXd distancesFromNode(const Points& coordinates, int root) {
    Eigen::VectorXd distances(coordinates.count());
    for (int node = 0; node < coordinates.count(); ++node) {
        distances[node] = (Eigen::VectorXf::Map(coordinates.row(node), coordinates.dimensions()) -
                           Eigen::VectorXf::Map(coordinates.row(root), coordinates.dimensions()))
                              .norm();
    }
    return distances;
}

double correlationOfTimes(const Eigen::VectorXd& a, const Eigen::VectorXd& b) {
    return (a.array() - a.mean()).matrix().normalized().dot((b.array() - b.mean()).matrix().normalized());
}

// Scanpy keeps the eigenvectors of the symmetric matrix, which are the walk's times the first of them.
TEST(Diffusion, AgreesWithScanpy) {
    const Reference reference("diffusion");
    const Points ours = diffusionCoordinates(graphForDiffusion(reference.points("points")), {}, Task());
    const Points vectors = reference.points("eigenvectors");
    const std::vector<double> values = reference.numbers("eigenvalues");
    Points theirs(ours.count(), ours.dimensions());
    for (int node = 0; node < ours.count(); ++node) {
        for (int mode = 1; mode <= ours.dimensions(); ++mode) {
            theirs.row(node)[mode - 1] =
                static_cast<float>(values[mode] / (1 - values[mode])) * vectors.row(node)[mode] / vectors.row(node)[0];
        }
    }
    const auto root = static_cast<int>(reference.number("root"));
    const Eigen::VectorXd times = distancesFromNode(ours, root);
    EXPECT_LT((times.normalized() - distancesFromNode(theirs, root).normalized()).norm(), 1e-3);
    const std::vector<double> scanpy = reference.numbers("pseudotime");
    EXPECT_GT(correlationOfTimes(times, Eigen::VectorXd::Map(scanpy.data(), ours.count())), 0.99);
}

TEST(Diffusion, IsTheDistanceBetweenWalksOfAllLengths) {
    constexpr int nodes = 60;
    const Graph graph = graphForDiffusion(noisyLine(nodes, Seed{1}));
    Eigen::MatrixXd kernel = Eigen::MatrixXd::Zero(nodes, nodes);
    for (int node = 0; node < nodes; ++node) {
        for (const Edge& edge : graph.edgesOf(node)) kernel(node, edge.to) = edge.weight;
    }
    const Eigen::VectorXd density = kernel.rowwise().sum();
    kernel.array() /= (density * density.transpose()).array();
    const Eigen::VectorXd weights = kernel.rowwise().sum();
    const Eigen::MatrixXd step = weights.cwiseInverse().asDiagonal() * kernel;

    const Eigen::VectorXd found = distancesFromNode(diffusionCoordinates(graph, {.components = nodes - 1}, Task()), 0);
    for (const int node : {1, 17, 42}) {
        Eigen::RowVectorXd apart = Eigen::RowVectorXd::Unit(nodes, 0) - Eigen::RowVectorXd::Unit(nodes, node);
        Eigen::RowVectorXd visits = Eigen::RowVectorXd::Zero(nodes);
        for (int length = 1; length < 2000; ++length) visits += apart *= step;
        EXPECT_NEAR(found[node] / std::sqrt(visits.cwiseAbs2().dot(weights.cwiseInverse())), 1, 1e-3);
    }
}

TEST(Diffusion, PatchesGiveNearlyTheExactTimesAtAnyThreadCount) {
    const Points points = noisyLine(2500, Seed{2});
    const Graph graph = graphForDiffusion(points);
    int root = 0;
    for (int point = 0; point < points.count(); ++point)
        root = points.row(point)[0] < points.row(root)[0] ? point : root;
    const Points rough = diffusionCoordinates(graph, {.exactUpTo = 100}, Task());
    EXPECT_GT(correlationOfTimes(distancesFromNode(rough, root),
                                 distancesFromNode(diffusionCoordinates(graph, {}, Task()), root)),
              0.99);
    EXPECT_EQ(rough, diffusionCoordinates(graph, {.exactUpTo = 100}, Task(3)));
}

TEST(Diffusion, TakesTheSmallestGraphs) {
    for (const int nodes : {2, 3, 9}) {
        EXPECT_TRUE(distancesFromNode(diffusionCoordinates(graphForDiffusion(noisyLine(nodes, Seed{3})), {}, Task()), 0)
                        .allFinite());
    }
}

}  // namespace
}  // namespace cellproof
