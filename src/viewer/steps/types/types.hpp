#pragma once

#include "model/answers.hpp"
#include "viewer/steps/clusters/cluster_parts.hpp"

namespace cellproof::viewer {

void oneClusterPanel(App& app);
void allClustersPanel(App& app);
void cellTypesCentre(App& app);
void namingPanel(App& app);

// The parts that stand in turn below a cluster's name.
void showClusterMarkers(App& app, const CurrentClusters& clusters, int cluster);
void showClusterPathways(App& app, const CurrentClusters& clusters, int cluster);
void showClusterEvidence(App& app, const CurrentClusters& clusters, int cluster);

/// Null while the clusters are being named.
const model::Names::Cluster* namingOf(Engine& engine, const CurrentClusters& clusters, int cluster);
/// "A distinct population", and so on. Empty without a card.
std::string verdictOnCluster(const Engine& engine, const CurrentClusters& clusters, int cluster);

/// A type of a marker panel, as the plan and a panel file have it.
struct ListedType {
    std::string name;
    std::optional<std::string> within;
    Texts genes, outranks;
    std::string subtypesBy = "enrichment";
};

/// Adds, changes and removes the types of the user's own panel.
void editOwnPanel(App& app, const std::vector<ListedType>& types);
/// Makes these the user's own panel.
void setOwnPanel(const App& app, const std::vector<ListedType>& types);
std::string genesOfType(const ListedType& type);

}  // namespace cellproof::viewer
