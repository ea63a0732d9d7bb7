#pragma once

#include <optional>

#include "study/stage.hpp"
#include "study/stages/method_table.hpp"

namespace cellproof {

/// What the compared methods share. docs/methods.md lists the summary's fields for all stages here.
struct MethodInput : StageResult {
    static const Stage stage;

    Points points;
    std::string on;     // "tsne", "umap" or "components".
    double spread = 0;  // The root-mean-square distance from the centre.
    int clusters = 0;
    std::string clustersFrom;  // The partition that has as many.

    void describe(const Study& study, Json& summary) const override;
};

/// The outcome of one method.
struct MethodFit : StageResult {
    const Method* method = nullptr;
    std::optional<Partition> partition;  // None if it refused.
    Json settings;                       // As they were used.
    std::optional<int> sampled;          // How many cells it saw, if not all.

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

/// A method's refusal becomes a note. Past its limit, it runs on a sample that is extended to all cells.
MethodFit fitMethod(const Method& method, const MethodInput& input, const Plan& plan, Json settings, const Task& task);

/// One for each row of `methodTable`, so that a changed setting reruns its method alone.
std::vector<const Stage*> methodStages();

/// The ARI of each pair of the methods and Leiden.
struct MethodAgreement : StageResult {
    static const Stage stage;

    std::vector<std::string> names;
    std::vector<std::vector<double>> ari;

    void describe(const Study& study, Json& summary) const override;
};

}  // namespace cellproof
