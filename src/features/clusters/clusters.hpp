#pragma once

#include "features/sweeps/sweeps.hpp"
#include "markers/atlas_view.hpp"
#include "refine/supported_groups.hpp"

namespace cellproof {

struct SupportSettings {
    static constexpr auto place = "/supported";
    Setting<double> strength{1,
                             "Strength that a split needs",
                             "For the medium level of the supported clusters. A higher value gives fewer.",
                             {.min = 0.05, .max = 20}};
    Setting<bool> keepTypesApart{true,
                                 "Keep known types apart",
                                 "Neighbouring cells that the atlas clearly takes for different types are not merged.",
                                 {.older = "false"}};

    /// Of the levels, the finest first.
    std::array<double, 3> strengths() const { return {strength() / 2, strength(), strength() * 2}; }
};

struct RecommendedChoice {
    static constexpr auto place = "";
    Setting<std::string> recommended{"supported:medium", "Shown first",
                                     "supported:medium, :coarse or :fine; a partition such as leiden; or a setting of "
                                     "a sweep such as leiden:1 or kmeans:8."};
};

/// The groups that the counts support, at three levels. It runs if the plan shows one of them first.
struct Supported : StageResult {
    static constexpr std::array levelNames{"fine", "medium", "coarse"};

    SupportedGroups found;
    std::shared_ptr<const GroupingSpace> space;  // For the reruns. Saved work leaves it out.

    std::vector<NamedPartition> partitions() const override;
};

/// The partition that is shown first, as the plan names it.
struct Recommendation : StageResult {
    Partition partition;
    std::string source;  // The partition that it is a copy of, by its reported name if it has one.
    std::string title;

    std::vector<NamedPartition> partitions() const override;
};

/// Merges pieces of the sketch as the settings say.
class PieceMerger {
public:
    PieceMerger(const SupportSettings& settings, const Source& source, const Cells& cells, const GeneChoice& genes,
                const Space& space, Placement placement, const Task& task);

    /// Those of the sketch.
    const Points& points() const { return points_; }

    /// The groups are of all cells.
    SupportedGroups merge(const Partition& pieces, const GroupingSpace& space, const Task& task) const;

private:
    std::vector<Lineage> lineagesOf(const Partition& groups, float firmness, const Task& task) const;
    /// Replaces the pieces of each group whose halves are different types with those halves. False if there is none.
    bool cutMixedGroups(const Partition& groups, Partition& pieces, std::vector<Lineage>& lineages,
                        const Task& task) const;

    std::array<double, 3> strengths_;
    Placement placement_;
    CountMatrix counts_, chosen_;
    std::vector<double> totals_;
    Features features_;
    Points points_;
    int antibodyAxes_;
    std::optional<AtlasView> atlas_;
};

void addSupported(Catalogue& catalogue);

}  // namespace cellproof
