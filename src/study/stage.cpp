#include "study/stage.hpp"

#include "study/stages/baseline.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/recommendation.hpp"
#include "study/stages/scores.hpp"
#include "study/stages/told_kmeans.hpp"

namespace cellproof {

const std::vector<const Stage*>& blindStages() {
    static const std::vector<const Stage*> stages{
        &Loaded::stage,      &Cells::stage,      &GeneChoice::stage, &Components::stage,
        &KMeansSweep::stage, &ToldKMeans::stage, &Baseline::stage,   &Recommendation::stage,
    };
    return stages;
}

const std::vector<const Stage*>& allStages() {
    static const std::vector<const Stage*> stages = [] {
        std::vector<const Stage*> all = blindStages();
        all.push_back(&Scores::stage);
        return all;
    }();
    return stages;
}

}  // namespace cellproof
