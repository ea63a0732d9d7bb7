#include "study/stage.hpp"

#include "study/stages/baseline.hpp"
#include "study/stages/batch_mixing.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/cluster_flags.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/components.hpp"
#include "study/stages/conditions.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/doublets.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/heatmap.hpp"
#include "study/stages/icim_genes.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/markers.hpp"
#include "study/stages/methods.hpp"
#include "study/stages/names.hpp"
#include "study/stages/neighbour_graph.hpp"
#include "study/stages/quality.hpp"
#include "study/stages/raw_components.hpp"
#include "study/stages/recommendation.hpp"
#include "study/stages/scores.hpp"
#include "study/stages/selections.hpp"
#include "study/stages/stability.hpp"
#include "study/stages/supported.hpp"
#include "study/stages/technical_check.hpp"
#include "study/stages/told_kmeans.hpp"
#include "study/stages/tsne_layout.hpp"
#include "study/stages/umap_layout.hpp"

namespace cellproof {
namespace {

std::vector<const Stage*> aroundMethods(std::vector<const Stage*> stages, const std::vector<const Stage*>& later) {
    for (const auto& more : {methodStages(), later}) stages.insert(stages.end(), more.begin(), more.end());
    return stages;
}

}  // namespace

void addFinding(Json& summary, const std::string& step, const std::string& title, const std::string& text) {
    summary["findings"].push_back({{"step", step}, {"title", title}, {"text", text}});
}

void addColouring(Json& summary, const std::string& query, const std::string& title, const std::string& scale) {
    summary["colourings"].push_back({{"query", query}, {"title", title}, {"scale", scale}});
}

const std::vector<const Stage*>& blindStages() {
    // The first groups and their map come before the sweeps. The order of reported partitions is part of the freeze.
    static const std::vector<const Stage*> stages = aroundMethods(
        {&Loaded::stage, &Quality::stage, &Doublets::stage, &Cells::stage, &Colours::stage, &Imported::stage,
         &IcimGenes::stage, &GeneChoice::stage, &RawComponents::stage, &Components::stage, &Supported::stage,
         &NeighbourGraph::stage, &UmapLayout::stage, &KMeansSweep::stage, &ToldKMeans::stage, &Baseline::stage,
         &TsneLayout::stage, &LeidenSweep::stage, &MethodInput::stage},
        {&MethodAgreement::stage, &Recommendation::stage, &TechnicalCheck::stage, &Curated::stage, &BatchMixing::stage,
         &Stability::stage, &Markers::stage, &Names::stage, &ClusterFlags::stage, &Selections::stage,
         &Conditions::stage, &Heatmap::stage});
    return stages;
}

std::vector<const Stage*> clusteringStages() {
    return aroundMethods({&Imported::stage, &KMeansSweep::stage, &ToldKMeans::stage, &Baseline::stage,
                          &LeidenSweep::stage, &Supported::stage},
                         {&Recommendation::stage});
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
