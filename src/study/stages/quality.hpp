#pragma once

#include <array>

#include "prep/quality_limits.hpp"
#include "refine/dying_cells.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// Whether there are several samples and they may be told apart, because they are not the key.
bool worksPerSample(const Study& study);

/// The loaded cells of each sample, or all as one group unless `worksPerSample`.
std::vector<std::vector<int>> cellsBySample(const Study& study);

/// A threshold of the plan on one measure of a cell.
struct QualityRule {
    std::string_view setting;
    std::string_view measure;  // "genes", "total" or "mitochondrial".
    bool upper = false;
    double QualityLimits::* suggested = nullptr;  // Stands in for an empty setting. Without it there is then no limit.
};

/// In the order in which they apply.
inline constexpr std::array<QualityRule, 5> qualityRules{{
    {"/filter/min_genes", "genes", false, &QualityLimits::minGenes},
    {"/filter/min_counts", "total", false, &QualityLimits::minCounts},
    {"/filter/max_genes", "genes", true},
    {"/filter/max_counts", "total", true},
    {"/filter/max_mitochondrial", "mitochondrial", true, &QualityLimits::maxMitochondrial},
}};
inline constexpr std::size_t mitochondrialRule = 4;

/// Which of the loaded cells pass the quality thresholds. docs/quality.md lists its summary fields and queries.
struct Quality : StageResult {
    static const Stage stage;

    struct Outcome {
        std::vector<double> limits;  // For each group. Empty if there is no limit.
        std::vector<char> fails;     // For each loaded cell.
        std::string reason;          // Such as "fewer than 100 genes".
    };

    std::vector<std::vector<int>> groups;  // Cells that share their limits.
    std::array<Outcome, qualityRules.size()> outcomes;

    /// The loaded cells whose mitochondrial verdict is not that of their group's limit.
    LimitExceptions mitochondrialExceptions(const Study& study) const;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

/// Answers "quality/MEASURE" and "quality/MEASURE/SAMPLE" with the ascending `values` of those loaded cells.
Answer sortedMeasure(const Study& study, std::string_view query, std::string_view measure,
                     const std::vector<double>& values);

}  // namespace cellproof
