#pragma once

#include "features/conditions/conditions.hpp"
#include "markers/camera.hpp"

namespace cellproof {

struct PathwaySettings {
    static constexpr auto place = "/pathways";
    Setting<std::string> test{"all",
                              "Pathways for",
                              "all: each cluster's markers, and each cell type's response to a condition. Your own "
                              "gene sets are always tested for both.",
                              {.choices = "all conditions none", .older = R"("none")"}};
    Setting<Mapping> ownSets{{},
                             "Own gene sets",
                             "Each set's name, and its genes with spaces between them. They replace Hallmark, Reactome "
                             "and GO.",
                             {.personal = true}};
};

/// Gene sets whose p-values are adjusted together.
struct SetCollection {
    std::string name;
    int fewestGenes = 10;
    Texts names;
    Texts titles;                         // For sentences.
    std::vector<std::vector<int>> genes;  // Those of the data.
};

/// The user's sets, or else the built-in ones. None of those if the genes are neither human nor mouse.
std::vector<SetCollection> setCollections(const PathwaySettings& settings, const Source& source);

/// The command `add_gene_sets`, which puts a GMT file into the plan.
void addGeneSets(Study& study, const Json& command, const Task& task);

struct Pathways : StageResult {
    /// One cluster against the rest, or one cell type in one comparison.
    struct Group {
        int place = 0;  // Among the clusters or the comparison's types.
        int contrast = 0;
        std::vector<std::vector<SetEffect>> effects;  // By collection.
    };

    std::vector<SetCollection> collections;  // Without their genes.
    std::vector<Group> groups;               // Those in which a set could be tested.
};

struct MarkerPathways : Pathways {};
struct ResponsePathways : Pathways {};

void addPathwayTables(Catalogue& catalogue);
void addPathwayTexts(Catalogue& catalogue);

}  // namespace cellproof
