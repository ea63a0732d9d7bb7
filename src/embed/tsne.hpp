#pragma once

#include <optional>
#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

struct TsneOptions {
    double perplexity = 30;
    int iterations = 1000;
    double exaggeration = 12;            // Gone after a quarter of the iterations, or 250.
    std::optional<double> learningRate;  // On scikit-learn's scale, and with its default.
    int exactUpTo = 1000;                // More points attract their neighbours only, and repel by Barnes–Hut.
    Seed seed;
};

/// All that a t-SNE needs to go on. Its end does not depend on where it paused.
struct Tsne {
    std::vector<float> positions;  // x and y of each point, interleaved, as are the next two.
    std::vector<float> velocities;
    std::vector<float> gains;
    std::vector<int> order;  // Compact when it was last renewed.
    int iterationsDone = 0;

    bool operator==(const Tsne&) const = default;
};

/// The affinities by Euclidean distance: between all points if exact, and otherwise to the 3 × perplexity nearest.
Graph tsneAffinities(const Points& points, const TsneOptions& options, const Task& task);

/// The first two components, shrunk to a speck, with a little noise to part equal points.
Tsne startTsne(const Points& components, Seed seed);

/// The gradient of the KL divergence, with attraction multiplied by `exaggeration`.
std::vector<float> tsneGradient(const Graph& affinities, const Tsne& tsne, double exaggeration,
                                const TsneOptions& options, const Task& task);

/// Runs up to `iterations` more steps of gradient descent with momentum and gains (van der Maaten and Hinton 2008).
Tsne continueTsne(const Graph& affinities, Tsne tsne, int iterations, const TsneOptions& options, const Task& task);

/// The Kullback–Leibler divergence of the map's similarities from the affinities.
double tsneDivergence(const Graph& affinities, const Tsne& tsne, const TsneOptions& options, const Task& task);

}  // namespace cellproof
