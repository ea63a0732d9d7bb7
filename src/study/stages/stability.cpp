#include "study/stages/stability.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/stages/components.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/method_table.hpp"
#include "study/stages/neighbour_graph.hpp"
#include "study/stages/recommendation.hpp"
#include "study/stages/supported.hpp"
#include "study/stages/told_kmeans.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

using Subject = Stability::Subject;

/// The plan under each seed of the reruns. Its own seed would only repeat the primary run.
std::vector<Plan> reseeded(const Plan& plan) {
    std::vector<Plan> plans;
    for (int seed = plan.integer("/stability/first_seed"); std::ssize(plans) < plan.integer("/stability/reruns");
         ++seed) {
        if (seed != plan.integer("/seed")) plans.push_back(plan.with("/seed", seed));
    }
    return plans;
}

Reruns rerunKMeans(const Study& study, int k, const Task& task) {
    const Points& points = study.get<Components>().pca.scores;
    std::vector<KMeansOptions> runs;
    for (const Plan& plan : reseeded(study.plan())) runs.push_back(kmeansOptions(plan, k));
    std::vector<Solution> reruns;
    for (KMeansResult& fit : kmeansRuns(points, runs, task)) reruns.push_back({std::move(fit.partition), fit.inertia});
    const KMeansResult* swept = study.get<KMeansSweep>().fitAt(k);
    const KMeansResult primary = swept ? *swept : kmeans(points, kmeansOptions(study.plan(), k), task.quiet());
    return compareReruns({primary.partition, primary.inertia}, std::move(reruns));
}

Reruns rerunLeiden(const Study& study, int setting, const Task& task) {
    const auto& sweep = study.get<LeidenSweep>();
    std::vector<LeidenOptions> runs;
    for (const Plan& plan : reseeded(study.plan())) runs.push_back(leidenOptions(plan, sweep.resolutions[setting]));
    std::vector<Solution> reruns;
    for (LeidenResult& fit : leiden(study.get<NeighbourGraph>().graph, runs, task)) {
        reruns.push_back({std::move(fit.partition), fit.modularity});
    }
    return compareReruns({sweep.fits[setting].partition, sweep.fits[setting].modularity}, std::move(reruns));
}

/// Reruns whichever method gave `source`. There is nothing for a baseline.
std::optional<Subject> rerun(const Study& study, const NamedPartition& source, const Task& task) {
    const auto subject = [&](const char* objective, Reruns reruns) {
        return Subject{source.name, source.title, source.baseline, objective, std::move(reruns)};
    };
    const auto& byK = study.get<KMeansSweep>();
    for (int i = 0; i < std::ssize(byK.fits); ++i) {
        if (&byK.fits[i].partition != source.partition) continue;
        return subject("inertia", rerunKMeans(study, byK.firstK + i, task));
    }
    const auto& byResolution = study.get<LeidenSweep>();
    for (int i = 0; i < std::ssize(byResolution.fits); ++i) {
        if (&byResolution.fits[i].partition != source.partition) continue;
        return subject("modularity", rerunLeiden(study, i, task));
    }
    if (const auto* supported = study.find<Supported>()) {
        for (int level = 0; level < std::ssize(supported->found.levels); ++level) {
            if (&supported->found.levels[level].partition != source.partition) continue;
            return subject("modularity", rerunSupported(study, level, reseeded(study.plan()), task));
        }
    }
    if (source.name == "kmeans_told") return subject("inertia", rerunKMeans(study, study.get<ToldKMeans>().k, task));
    return std::nullopt;
}

std::shared_ptr<const StageResult> rerunChosen(const Study& study, const Task& task) {
    const auto isChosen = [](const std::string& name) { return name == "kmeans_chosen" || name == "leiden"; };
    std::vector<NamedPartition> sources = study.partitions();
    std::erase_if(sources, [&](const NamedPartition& named) {
        return !isChosen(named.name) && named.name != study.get<Recommendation>().source;
    });

    // Leiden takes the most memory, so it runs before there are other reruns to hold.
    std::ranges::reverse(sources);
    auto stability = std::make_shared<Stability>();
    const double share = 1.0 / static_cast<double>(sources.size());
    for (int i = 0; i < std::ssize(sources); ++i) {
        std::optional<Subject> subject = rerun(study, sources[i], task.part(i * share, (i + 1) * share));
        if (!subject) continue;
        if (!isChosen(subject->name)) subject->name = "recommended";
        stability->subjects.insert(stability->subjects.begin(), std::move(*subject));
    }
    return stability;
}

std::string solutionName(const Subject& subject, int solution) {
    return subject.name + ":rerun" + std::to_string(solution + 1);
}

Json describeSpread(const Spread& spread) {
    return {{"min", spread.min}, {"median", spread.median}, {"max", spread.max}};
}

Json describeSolutions(const Subject& subject) {
    Json solutions = Json::array();
    for (int i = 0; i < std::ssize(subject.reruns.solutions); ++i) {
        const Solution& solution = subject.reruns.solutions[i];
        solutions.push_back({{"partition", solutionName(subject, i)},
                             {"count", solution.count},
                             {"sizes", solution.partition.sizes},
                             {subject.objective, solution.objective},
                             {"primary", i == 0},
                             {"ari_with_primary", subject.reruns.solutionAris[i]}});
    }
    return solutions;
}

Json describeClusters(const Reruns& reruns) {
    const Partition& primary = reruns.solutions.front().partition;
    std::vector<double> staying(primary.clusters());
    for (int cell = 0; cell < primary.cells(); ++cell) staying[primary.clusterOf[cell]] += reruns.stays[cell];
    Json clusters = Json::array();
    for (int cluster = 0; cluster < primary.clusters(); ++cluster) {
        clusters.push_back(
            {{"stays", staying[cluster] / primary.sizes[cluster]}, {"overlap", reruns.overlaps[cluster]}});
    }
    return clusters;
}

void addStabilityFinding(Json& summary, const Subject& subject) {
    constexpr double nearlySame = 0.9, firmOverlap = 0.75;
    const Reruns& reruns = subject.reruns;
    const int repeats = reruns.solutions.front().count;
    if (repeats == reruns.count) {
        addFinding(summary, "stability", subject.title + ": the same from every start",
                   "All " + countOf(reruns.count, "rerun") +
                       " give exactly these groups. That makes them repeatable, but does not show that they are cell "
                       "types.");
        return;
    }

    const Spread& aris = reruns.againstPrimary;
    std::string text = "The " + countOf(reruns.count, "rerun") + " give " +
                       countOf(std::ssize(reruns.solutions) - (repeats == 0 ? 1 : 0), "solution") + ", and " +
                       (repeats == 0 ? "none" : withCommas(repeats)) + (repeats > 1 ? " repeat" : " repeats") +
                       " the primary run exactly. Their ARI with it has a median of " + decimal(aris.median, 3) +
                       ", and is at least " + decimal(aris.min, 3) + ". ";
    std::vector<std::string> shaky;
    for (int cluster = 0; cluster < std::ssize(reruns.overlaps); ++cluster) {
        if (reruns.overlaps[cluster] < firmOverlap) shaky.push_back(std::to_string(cluster));
    }
    text += shaky.empty()
                ? "Every group overlaps its match in the reruns by at least " + percent(firmOverlap) + " on average."
                : "Be wary of " + std::string(shaky.size() == 1 ? "group " : "groups ") + listOf(shaky) +
                      ", whose overlap with the reruns is below " + percent(firmOverlap) + ".";
    const bool close = aris.min >= nearlySame && shaky.empty();
    addFinding(summary, "stability",
               subject.title + (close ? ": nearly the same from every start" : ": depends on the start"), text);
}

}  // namespace

const Stage Stability::stage{
    .name = "stability",
    .title = "Rerunning from other starts",
    .settings = {"/stability"},
    .needs = {&Components::stage, &KMeansSweep::stage, &ToldKMeans::stage, &NeighbourGraph::stage, &LeidenSweep::stage,
              &Supported::stage, &Recommendation::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("end"); },
    .cost = [](const Workload& size) { return (size.plainKMeans ? 2e-4 : 1.5e-4) * size.cells; },
    .run = rerunChosen,
};

void Stability::describe(const Study& study, Json& summary) const {
    for (const Method& method : methodTable()) {
        if (method.name != study.get<Recommendation>().source) continue;
        addFinding(summary, "stability", std::string(method.title) + " is not rerun",
                   "These reruns cover the two sweeps. The Methods step shows how far the recommended groups depend "
                   "on the method and its settings.");
    }
    for (const Subject& subject : subjects) {
        summary["stability"][subject.name] = {{"title", subject.title},
                                              {"reruns", subject.reruns.count},
                                              {"between", describeSpread(subject.reruns.between)},
                                              {"against_primary", describeSpread(subject.reruns.againstPrimary)},
                                              {"clusters", describeClusters(subject.reruns)},
                                              {"solutions", describeSolutions(subject)}};
        addStabilityFinding(summary, subject);
        addColouring(summary, "stability/" + subject.name, "Stays with its group: " + subject.title, "linear");
    }
}

std::vector<NamedPartition> Stability::partitions() const {
    std::vector<NamedPartition> named;
    for (const Subject& subject : subjects) {
        for (int i = 0; i < std::ssize(subject.reruns.solutions); ++i) {
            named.push_back({solutionName(subject, i), subject.title + ", solution " + std::to_string(i + 1),
                             &subject.reruns.solutions[i].partition, subject.baseline});
        }
    }
    return named;
}

Answer Stability::answer(const Study& /*study*/, std::string_view query) const {
    for (const Subject& subject : subjects) {
        if (query == "stability/" + subject.name) return subject.reruns.stays;
    }
    return {};
}

}  // namespace cellproof
