#pragma once

#include "features/sweeps/sweeps.hpp"

namespace cellproof {

struct MethodSettings {
    static constexpr auto place = "/methods";
    Setting<bool> run{false, "Compare seven more methods",
                      "HDBSCAN, DBSCAN, agglomerative clustering, BIRCH, a Gaussian mixture, mean shift and k-means."};
    Setting<std::string> on{
        "map",
        "Run the methods on",
        "The map is the t-SNE if the plan has one, and otherwise the UMAP. The components distort less.",
        {.choices = "map components"}};
};

/// What the compared methods share.
struct MethodInput : StageResult, model::MethodInput {
    Points points;
};

struct Method {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    std::string name;  // Of its partition.
    std::string title;
    /// For analysis.py: the line that fits it, in which each `$` stands for the next of `arguments`.
    std::string script;
    Texts arguments;
    int mostOnMap = unlimited;  // Cells.
    int mostOnComponents = unlimited;
};

/// One run of a method.
struct MethodCall {
    const Points& points;
    int clusters = 0;  // For a method that must be told how many.
    const KMeansSettings& kmeans;
    const Seeds& seeds;
    const Task& task;
};

struct MethodFit : StageResult {
    Method method;
    std::optional<Partition> partition;  // None if it refused.
    Json settings;                       // As they were used.
    std::optional<int> sampled;          // How many cells it saw, if not all.

    std::vector<NamedPartition> partitions() const override;
};

/// A method's refusal becomes a note. Past its limit, it runs on a sample that is extended to all cells.
MethodFit fitMethod(const Method& method, const MethodInput& input, const KMeansSettings& kmeans, const Seeds& seeds,
                    const Task& task, const std::function<Partition(const MethodCall&)>& cluster);

/// With all of its settings derived from the points.
MethodFit fitUsualHdbscan(const MethodInput& input, const KMeansSettings& kmeans, const Seeds& seeds, const Task& task);

bool comparesMethods(const Study& study);
void addMethodTable(Catalogue& catalogue);

}  // namespace cellproof
