#pragma once

#include "cluster/kmeans.hpp"
#include "refine/silhouette_rule.hpp"
#include "study/plan.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// k-means at every k of the plan, and the k that the silhouette rule picks.
struct KMeansSweep : StageResult {
    static const Stage stage;

    int firstK = 0;
    std::vector<KMeansResult> fits;
    SilhouetteChoice choice;

    int chosenK() const { return firstK + *choice.chosen; }

    /// Null for a k outside the sweep.
    const KMeansResult* fitAt(int k) const;

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

KMeansOptions kmeansOptions(const Plan& plan, int k);
SilhouetteRuleOptions silhouetteOptions(const Plan& plan);

/// Throws InputError if a k that a person gave, called `what`, is above `most`, which the number of cells sets.
void checkK(const Study& study, const std::string& what, int k, int most);

}  // namespace cellproof
