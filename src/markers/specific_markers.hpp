#pragma once

#include "markers/wilcoxon.hpp"

namespace cellproof {

/// The cluster's best genes of those with a positive z, by how much higher and how particular to it they are. Half of a
/// gene's merit is against all other cells, and half against the two clusters that have most of this one's markers.
std::vector<Marker> specificMarkers(const RankSums& test, int cluster, std::size_t most);

}  // namespace cellproof
