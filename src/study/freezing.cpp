#include "study/freezing.hpp"

#include "base/sha256.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {

std::string digestOf(const Plan& plan) {
    return sha256(jsonText(plan.json()));
}

FreezeRecord recordOf(const Study& study) {
    Sha256 partitions;
    for (const NamedPartition& named : study.reportedPartitions()) {
        partitions.addText(named.name).addValues<int>(named.partition->clusterOf);
    }
    return {digestOf(study.plan()), study.get<Loaded>().digest, partitions.hex(), Sha256().hex()};
}

}  // namespace cellproof
