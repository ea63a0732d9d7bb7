#include "features/clusters/clusters.hpp"
#include "score/ari.hpp"

namespace cellproof {
namespace {

/// The same k-means on depth, genes detected and mitochondrial share alone: what a clustering must beat.
struct Baseline : StageResult {
    FitAtK chosen;
    std::optional<FitAtK> told;
    std::optional<FitAtK> recommended;  // With as many clusters as the supported groups that are shown first.

    std::vector<NamedPartition> partitions() const override {
        std::vector<NamedPartition> named;
        const auto add = [&](const std::string& kind, const FitAtK& fit) {
            named.push_back({"baseline_" + kind, "Baseline, " + kind + " k = " + std::to_string(fit.k), &fit.partition,
                             "", NamedPartition::Role::baseline});
        };
        add("chosen", chosen);
        if (told) add("told", *told);
        if (recommended) add("recommended", *recommended);
        return named;
    }
};

/// The check that needs no labels: each partition's agreement with a technical one of as many clusters.
struct TechnicalCheck : StageResult {
    Named<double> ari;
};

Baseline clusterTechnically(const KMeansSettings& settings, const SketchSettings& sketch,
                            const RecommendedChoice& choice, const Seeds& seeds, const Cells& cells,
                            const Supported* supported, const KMeansSweep& sweep, const ToldKMeans* told,
                            const Task& task) {
    const Points points = technicalPoints(cells.measures);
    const auto fit = [&](int k, const Task& part) {
        return FitAtK{k, kmeans(points, settings.options(k, seeds, sketch), part).partition};
    };
    Baseline baseline;
    baseline.chosen = fit(sweep.chosenK(), task.part(0, 0.5));
    if (told != nullptr) baseline.told = fit(told->k, task.part(0.5, 0.75));
    const Partition* shown = supported ? Partitions{supported->partitions()}.find(choice.recommended()) : nullptr;
    if (shown != nullptr && shown->clusters() > 1) baseline.recommended = fit(shown->clusters(), task.part(0.75, 1));
    return baseline;
}

TechnicalCheck compareWithTechnical(const KMeansSettings& settings, const SketchSettings& sketch, const Seeds& seeds,
                                    const Cells& cells, const Partitions& partitions, const Task& task) {
    std::vector<NamedPartition> checked;
    std::map<int, Partition> technical;  // By the number of clusters.
    for (const NamedPartition& named : partitions.reported()) {
        if (named.role == NamedPartition::Role::baseline) {
            technical[named.partition->clusters()] = *named.partition;
        } else if (named.partition->clusters() > 1) {
            checked.push_back(named);
        }
    }

    std::vector<KMeansOptions> runs;
    for (const NamedPartition& named : checked) {
        const int k = named.partition->clusters();
        if (!technical.try_emplace(k).second) continue;
        // No verdict rests on these, and the plain search would take seconds for a fine partition.
        runs.emplace_back(settings.options(k, seeds, sketch)).search = KMeansSearch::condensed;
    }
    std::vector<KMeansResult> fits = kmeansRuns(technicalPoints(cells.measures), runs, task);
    for (int i = 0; i < std::ssize(runs); ++i) technical[runs[i].clusters] = std::move(fits[i].partition);

    TechnicalCheck check;
    for (const NamedPartition& named : checked) {
        check.ari[named.name] = adjustedRandIndex(tabulate(*named.partition, technical[named.partition->clusters()]));
    }
    return check;
}

void describeTechnicalCheck(model::Summary& summary, const Study& study, const Cells& cells,
                            const Recommendation& shown, const TechnicalCheck& check) {
    summary.technicalAri = check.ari;
    if (const Annotation* samples = study.seal().shownSamples())
        summary.sampleAri = adjustedRandIndex(tabulate(samples->selectWithAllLevels(cells.origin), shown.partition));
}

}  // namespace

void addBaseline(Catalogue& catalogue) {
    catalogue
        .stage({.place = 250,
                .name = "baseline",
                .title = "Clustering on technical measures",
                .cost = [](const Workload& size) { return (KMeansSettings::isPlain(size) ? 1e-5 : 1e-6) * size.cells; },
                .partitions = Stage::Gives::clusters},
               clusterTechnically)
        .saved([](auto& fields, auto& baseline) {
            transferFitAtK(fields.group("chosen"), baseline.chosen);
            if (fields.has("told", baseline.told)) transferFitAtK(fields.group("told"), *baseline.told);
            if (fields.has("recommended", baseline.recommended))
                transferFitAtK(fields.group("recommended"), *baseline.recommended);
            fields.require("told", baseline.told.has_value() == (fields.study.template find<ToldKMeans>() != nullptr));
        });
    catalogue.stage({.place = 320, .name = "technical", .title = "Comparing with the technical measures"},
                    compareWithTechnical);
    catalogue.part(320, describeTechnicalCheck);
}

}  // namespace cellproof
