#include "study/stages/technical_check.hpp"

#include <map>

#include "base/select.hpp"
#include "score/ari.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> compareWithTechnical(const Study& study, const Task& task) {
    std::vector<NamedPartition> checked;
    std::map<int, Partition> technical;  // By the number of clusters.
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (named.name.starts_with("baseline")) {
            technical[named.partition->clusters()] = *named.partition;
        } else if (named.partition->clusters() > 1) {
            checked.push_back(named);
        }
    }

    std::vector<KMeansOptions> runs;
    for (const NamedPartition& named : checked) {
        const int k = named.partition->clusters();
        if (technical.try_emplace(k).second) runs.push_back(kmeansOptions(study.plan(), k));
    }
    std::vector<KMeansResult> fits = kmeansRuns(technicalPoints(study.get<Cells>().measures), runs, task);
    for (int i = 0; i < std::ssize(runs); ++i) technical[runs[i].clusters] = std::move(fits[i].partition);

    auto check = std::make_shared<TechnicalCheck>();
    for (const NamedPartition& named : checked) {
        check->ari[named.name] = adjustedRandIndex(tabulate(*named.partition, technical[named.partition->clusters()]));
    }
    return check;
}

}  // namespace

const Stage TechnicalCheck::stage{
    .name = "technical",
    .title = "Comparing with the technical measures",
    .needs = clusteringStages(),
    .cost = [](const Workload& size) { return (size.plainKMeans ? 2e-5 : 2e-6) * size.cells; },
    .run = compareWithTechnical,
};

void TechnicalCheck::describe(const Study& study, Json& summary) const {
    summary["technical_ari"] = ari;
    const Annotation& all = study.survey().sampleOf;
    if (all.levels.size() < 2 || (study.sealed() && study.keys().fromSample)) return;
    const Annotation samples{all.name, all.levels, selectFrom(all.levelOf, study.get<Cells>().origin)};
    summary["sample_ari"] = adjustedRandIndex(tabulate(samples, *study.partition("recommended")));
}

}  // namespace cellproof
