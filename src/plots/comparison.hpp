#pragma once

#include "figure/canvas.hpp"
#include "model/answers.hpp"
#include "model/comparison.hpp"

namespace cellproof::plots {

/// "stim against ctrl"
std::string titleOf(const model::Conditions& conditions);
/// "B cells: stim against ctrl"
std::string titleOf(const model::Conditions& conditions, int type);

// A click in a volcano gives the gene's place in `genes`. The gene called `marked` is picked out.
Figure volcanoOf(const model::Conditions& conditions, int type, const model::ChangedGenes& genes,
                 const std::string& marked = {});
Figure volcanoOf(const model::Comparison& comparison, const model::ComparedGenes& genes,
                 const std::string& marked = {});

Texts collectionsOf(std::span<const model::Pathway> sets);
/// As many of a collection's sets as a figure has room for: those that go up, and then those that go down.
std::vector<model::Pathway> clearestPathways(std::span<const model::Pathway> sets, const std::string& collection);
/// Of sets from one collection. A click gives the set's place.
Figure pathwaysOf(const model::Conditions& conditions, int type, const std::vector<model::Pathway>& sets);
/// The same for the sets among a cluster's markers.
Figure markerPathwaysOf(const std::string& cluster, const std::vector<model::Pathway>& sets);

/// A click gives the gene's place.
Figure overviewOf(const model::Conditions& conditions, const model::ChangeOverview& overview);
/// A click gives the type's place.
Figure proportionsOf(const model::Conditions& conditions);

}  // namespace cellproof::plots
