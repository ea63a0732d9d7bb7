#pragma once

#include "viewer/app.hpp"
#include "viewer/widgets/widgets.hpp"

/// What the steps Clusters and Cell types both use.
namespace cellproof::viewer {

struct CurrentClusters {
    std::string partition;
    const model::Clustering* described = nullptr;
    Colouring colouring;  // Its categories are the clusters' titles, such as "3 B cells".

    int count() const { return described->clusters; }
    /// "3 B cells", or "Cluster 3".
    std::string title(int cluster) const;
    /// Empty until the clusters are named.
    std::string type(int cluster) const;
    Texts flags(int cluster) const;
};

/// Nothing while they are being made.
std::optional<CurrentClusters> currentClusters(Engine& engine);

/// Sends a change, and runs what follows from it.
void changeAndRun(const App& app, Record command);

/// A label, and names that wrap beside it. A click on one makes `colouring` its query, and another takes that back.
/// One that ends in " (antibody)" is no gene.
void geneChips(std::string_view label, const Texts& genes, std::string& colouring);

/// The map, coloured by a tab's own choice in place of the one that the steps share.
void mapColouredBy(App& app, std::string& colouring);

/// Makes the map's cells faint outside some clusters, and reports clicks on clusters.
class ClusterMarks {
public:
    /// `onClick` gets nothing for a click beside the clusters.
    void drawMap(App& app, const std::vector<int>& marked, const std::function<void(std::optional<int>)>& onClick);

private:
    Values clusterOf_, marks_;
    std::vector<int> marked_;
};

}  // namespace cellproof::viewer
