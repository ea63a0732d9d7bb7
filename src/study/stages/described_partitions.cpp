#include "study/stages/described_partitions.hpp"

#include <algorithm>

#include "study/stages/cells.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/curated.hpp"
#include "study/study.hpp"

namespace cellproof {

DescribedPartitions::DescribedPartitions(const Study& study) {
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (named.name.starts_with("baseline")) continue;
        const auto same = std::ranges::find_if(distinct, [&](const auto* other) { return *other == *named.partition; });
        placeOf[named.name] = static_cast<int>(same - distinct.begin());
        if (same == distinct.end()) distinct.push_back(named.partition);
    }
}

std::vector<const Stage*> DescribedPartitions::needs() {
    std::vector<const Stage*> stages = clusteringStages();
    stages.insert(stages.end(), {&Cells::stage, &Colours::stage, &Curated::stage});
    return stages;
}

}  // namespace cellproof
