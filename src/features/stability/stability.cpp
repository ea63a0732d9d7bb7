#include "features/clusters/clusters.hpp"
#include "features/methods/methods.hpp"
#include "score/reruns.hpp"

namespace cellproof {

struct StabilitySettings {
    static constexpr auto place = "/stability";
    Setting<int> reruns{
        20, "Reruns", "How often each chosen clustering is repeated from other random starts.", {.min = 2, .max = 100}};
    Setting<int> firstSeed{101,
                           "First seed of the reruns",
                           "The reruns count up from here, and skip the seed of the study.",
                           {.min = 0, .max = 1000000000}};
};

namespace {

struct Subject {
    std::string name, title, baseline;
    std::string objective;  // What `Solution::objective` is called.
    Reruns reruns;
};

std::string solutionName(const Subject& subject, int solution) {
    return subject.name + ":rerun" + std::to_string(solution + 1);
}

/// What the chosen k, the chosen resolution and the recommended partition become under other random starts.
struct Stability : StageResult {
    std::vector<Subject> subjects;

    std::vector<NamedPartition> partitions() const override {
        std::vector<NamedPartition> named;
        for (const Subject& subject : subjects) {
            for (int i = 0; i < std::ssize(subject.reruns.solutions); ++i) {
                named.push_back({solutionName(subject, i), subject.title + ", solution " + std::to_string(i + 1),
                                 &subject.reruns.solutions[i].partition, subject.baseline});
            }
        }
        return named;
    }
};

/// The plan's own seed would only repeat the primary run.
std::vector<Seeds> otherSeeds(const StabilitySettings& settings, const Seeds& own) {
    std::vector<Seeds> others;
    for (int seed = settings.firstSeed(); std::ssize(others) < settings.reruns(); ++seed) {
        if (seed != own.seed()) others.emplace_back().seed.value = seed;
    }
    return others;
}

Reruns rerunKMeans(const KMeansResult& primary, int k, const KMeansSettings& settings, const SketchSettings& sketch,
                   std::span<const Seeds> others, const Space& space, const Task& task) {
    std::vector<KMeansOptions> runs;
    for (const Seeds& seeds : others) runs.push_back(settings.options(k, seeds, sketch));
    std::vector<Solution> reruns;
    for (KMeansResult& fit : kmeansRuns(space.points, runs, task))
        reruns.push_back({std::move(fit.partition), fit.inertia});
    return compareReruns({primary.partition, primary.inertia}, std::move(reruns), task.quiet());
}

Reruns rerunLeiden(const LeidenResult& primary, double resolution, const LeidenSettings& settings,
                   std::span<const Seeds> others, const NeighbourGraph& neighbours, const Task& task) {
    std::vector<LeidenOptions> runs;
    for (const Seeds& seeds : others) runs.push_back(settings.options(resolution, seeds));
    std::vector<Solution> reruns;
    for (const LeidenResult& fit : leiden(neighbours.graph, runs, task))
        reruns.push_back({neighbours.placement.extend(fit.partition, task.quiet()), fit.modularity});
    return compareReruns({primary.partition, primary.modularity}, std::move(reruns), task.quiet());
}

Stability rerunChosen(const StabilitySettings& settings, const KMeansSettings& kmeansSettings,
                      const SketchSettings& sketch, const LeidenSettings& leidenSettings,
                      const SupportSettings& support, const Seeds& seeds, const Source& input, const Cells& cells,
                      const GeneChoice& genes, const Space& space, const Supported* supported,
                      const NeighbourGraph& neighbours, const KMeansSweep& byK, const ToldKMeans* told,
                      const LeidenSweep& byResolution, const Recommendation& recommendation, const Task& task) {
    const std::vector<Seeds> others = otherSeeds(settings, seeds);
    const auto rerunSupported = [&](int level, const Task& part) {
        const PieceMerger merger(support, input, cells, genes, space, neighbours.placement, part.quiet());
        const auto grouping = supported->space ? supported->space
                                               : std::make_shared<GroupingSpace>(groupingSpace(
                                                     merger.points(), seeds.of("grouping space"), part.part(0, 0.1)));
        std::vector<Seed> starts;
        for (const Seeds& other : others) starts.push_back(other.of("pieces"));
        const std::vector<Partition> pieces = overCluster(merger.points(), *grouping, starts, part.part(0.1, 0.7));
        const std::vector<int> linked =
            selectFrom(neighbours.placement.onSketch(allPlaces(cells.count())), grouping->cells);
        const auto solutionOf = [&](const SupportedGroups& found) {
            const Partition& groups = found.levels[level].partition;
            return Solution{groups, modularity(grouping->graph, groups.among(linked), 1)};
        };
        std::vector<Solution> reruns(pieces.size());
        part.part(0.7, 1).forEach(pieces.size(), [&](std::size_t rerun, int) {
            reruns[rerun] = solutionOf(merger.merge(pieces[rerun], *grouping, part.quiet()));
        });
        return compareReruns(solutionOf(supported->found), std::move(reruns), part.quiet());
    };
    const auto rerun = [&](const Partition* source, const Task& part) -> std::pair<const char*, Reruns> {
        for (int i = 0; i < std::ssize(byK.fits); ++i) {
            if (&byK.fits[i].partition == source)
                return {"inertia",
                        rerunKMeans(byK.fits[i], byK.firstK + i, kmeansSettings, sketch, others, space, part)};
        }
        for (int i = 0; i < std::ssize(byResolution.fits); ++i) {
            if (&byResolution.fits[i].partition != source) continue;
            return {"modularity", rerunLeiden(byResolution.fits[i], byResolution.resolutions[i], leidenSettings, others,
                                              neighbours, part)};
        }
        for (int level = 0; supported && level < std::ssize(supported->found.levels); ++level) {
            if (&supported->found.levels[level].partition == source) return {"modularity", rerunSupported(level, part)};
        }
        const KMeansResult primary =
            byK.fitAt(told->k) ? *byK.fitAt(told->k)
                               : kmeans(space.points, kmeansSettings.options(told->k, seeds, sketch), part.quiet());
        return {"inertia", rerunKMeans(primary, told->k, kmeansSettings, sketch, others, space, part)};
    };

    const auto isChosen = [](const std::string& name) { return name == "kmeans_chosen" || name == "leiden"; };
    std::vector<NamedPartition> sources;
    // Leiden takes the most memory, so it runs before there are other reruns to hold.
    for (const StageResult* result : std::array<const StageResult*, 4>{&byResolution, told, &byK, supported}) {
        for (const NamedPartition& named : result ? result->partitions() : std::vector<NamedPartition>()) {
            if (isChosen(named.name) || named.name == recommendation.source) sources.push_back(named);
        }
    }
    Stability stability;
    const double share = 1.0 / static_cast<double>(sources.size());
    for (int i = 0; i < std::ssize(sources); ++i) {
        const NamedPartition& source = sources[i];
        auto [objective, reruns] = rerun(source.partition, task.part(i * share, (i + 1) * share));
        stability.subjects.insert(stability.subjects.begin(),
                                  {isChosen(source.name) ? source.name : "recommended", source.title, source.baseline,
                                   objective, std::move(reruns)});
    }
    return stability;
}

model::Stability describeSubject(const Subject& subject) {
    const Reruns& reruns = subject.reruns;
    const auto spread = [](const Spread& of) { return model::Spread{of.min, of.median, of.max}; };
    model::Stability described{subject.title, reruns.count, spread(reruns.between), spread(reruns.againstPrimary)};
    const Partition& primary = reruns.solutions.front().partition;
    std::vector<double> staying(primary.clusters());
    for (int cell = 0; cell < primary.cells(); ++cell) staying[primary.clusterOf[cell]] += reruns.stays[cell];
    for (int cluster = 0; cluster < primary.clusters(); ++cluster)
        described.clusters.push_back({staying[cluster] / primary.sizes[cluster], reruns.overlaps[cluster]});
    for (int i = 0; i < std::ssize(reruns.solutions); ++i) {
        const Solution& solution = reruns.solutions[i];
        described.solutions.push_back({solutionName(subject, i),
                                       solution.count,
                                       solution.partition.sizes,
                                       {},
                                       {},
                                       i == 0,
                                       reruns.solutionAris[i]});
        (subject.objective == "inertia" ? described.solutions.back().inertia : described.solutions.back().modularity) =
            solution.objective;
    }
    return described;
}

model::Finding stabilityFinding(const Subject& subject) {
    constexpr double nearlySame = 0.9, firmOverlap = 0.75;
    const Reruns& reruns = subject.reruns;
    const int repeats = reruns.solutions.front().count;
    if (repeats == reruns.count) {
        return {"stability", subject.title + ": the same from every start",
                "All " + countOf(reruns.count, "rerun") +
                    " give exactly these clusters. That makes them repeatable, but does not show that they are cell "
                    "types."};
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
                ? "Every cluster overlaps its match in the reruns by at least " + percent(firmOverlap) + " on average."
                : "Be wary of " + std::string(shaky.size() == 1 ? "cluster " : "clusters ") + listOf(shaky) +
                      ", whose overlap with the reruns is below " + percent(firmOverlap) + ".";
    const bool close = aris.min >= nearlySame && shaky.empty();
    return {"stability", subject.title + (close ? ": nearly the same from every start" : ": depends on the start"),
            text};
}

void describeStability(model::Summary& summary, const Recommendation& recommendation, const Stability& stability) {
    if (const model::Method* method = memberOf(summary.methods, recommendation.source)) {
        summary.findings.push_back({"stability", method->title + " is not rerun",
                                    "These reruns cover the two sweeps. The Methods step shows how far the recommended "
                                    "clusters depend on the method and its settings."});
    }
    for (const Subject& subject : stability.subjects) {
        summary.stability[subject.name] = describeSubject(subject);
        summary.findings.push_back(stabilityFinding(subject));
        summary.colourings.push_back({"stability/" + subject.name, "Stays with its cluster: " + subject.title});
    }
}

constexpr auto transferSubject = [](auto fields, auto& subject) {
    auto& reruns = subject.reruns;
    fields.value("name", subject.name);
    fields.require("name", fields.study.partitions().find(subject.name) != nullptr);
    fields.value("title", subject.title);
    fields.value("baseline", subject.baseline);
    fields.value("objective", subject.objective);
    fields.value("reruns", reruns.count);
    fields.list("solutions", reruns.solutions, [&](auto own, auto& solution) {
        own.partition("partition", solution.partition);
        own.value("objective", solution.objective);
        own.value("count", solution.count, 0, reruns.count);
    });
    fields.require("solutions", !reruns.solutions.empty());
    fields.value("between", reruns.between);
    fields.value("against_primary", reruns.againstPrimary);
    fields.numbers("ari_with_primary", reruns.solutionAris, static_cast<int>(reruns.solutions.size()));
    fields.numbers("stays", reruns.stays, fields.cells());
    fields.numbers("overlaps", reruns.overlaps, reruns.solutions.front().partition.clusters());
};

}  // namespace

void addStability(Catalogue& catalogue) {
    catalogue.settings<StabilitySettings>(160);
    catalogue
        .stage({.place = 350,
                .name = "stability",
                .title = "Rerunning from other starts",
                .wanted = reachesEnd,
                .cost =
                    [](const Workload& size) {
                        return 1.1e-4 * sketchedCells(size) +
                               (KMeansSettings::isPlain(size) ? 1e-4 : 4e-6) * size.cells;
                    },
                .partitions = Stage::Gives::checks},
               rerunChosen)
        .saved([](auto fields, auto& stability) { fields.list("subjects", stability.subjects, transferSubject); });
    catalogue.query("stability/", [](std::string_view name, const Stability& stability) -> Answer {
        const auto subject = std::ranges::find(stability.subjects, name, &Subject::name);
        return subject == stability.subjects.end() ? NoAnswer::noSuchThing : Answer(subject->reruns.stays);
    });
    catalogue.part(350, describeStability);
    catalogue.part(145, [](MethodsText& text, const StabilitySettings& settings, const Stability& /*ran*/) {
        text.say("The chosen clusterings were repeated from " + countOf(settings.reruns(), "other random seed"));
    });
}

}  // namespace cellproof
