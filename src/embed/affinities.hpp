#pragma once

#include "base/task.hpp"
#include "embed/graph.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

/// t-SNE's joint probabilities (van der Maaten and Hinton 2008). Each point weighs its neighbours by a Gaussian whose
/// width gives this perplexity, and the two directions of an edge are averaged. All listed edges sum to 1.
Graph affinities(Neighbours neighbours, double perplexity, const Task& task);

}  // namespace cellproof
