#include "cluster/lloyd_step.hpp"
#include "features/sweeps/sweeps.hpp"
#include "score/contingency.hpp"
#include "study/plan_change.hpp"

namespace cellproof {
namespace {

/// Throws InputError if a k that a person gave, called `what`, is above `most`, which the number of cells sets.
void checkK(const Source& source, int cells, const std::string& what, int k, int most) {
    if (k <= most) return;
    throw InputError(source.name() + ": " + what + " is " + withCommas(k) + ", but there are only " +
                     countOf(cells, "cell") + ". Choose a k of at most " + withCommas(most) + ".");
}

void refuseImpossibleK(PlanChange& change, const Source& source, const KMeansSettings& settings, const ToldK& told,
                       const SampleSize& sample, const Cells* kept) {
    if (change.changes("/kmeans") && settings.minK() > settings.maxK()) {
        throw InputError("The smallest k, " + withCommas(settings.minK()) + ", is above the largest, " +
                         withCommas(settings.maxK()) + ". Widen the range at its other end first.");
    }
    if (!change.byHand) return;
    const int cells = kept ? kept->count() : std::min(source.cells(), sample.cells().value_or(source.cells()));
    if (change.changes("/kmeans/min_k")) checkK(source, cells, "the smallest k", settings.minK(), cells - 1);
    if (change.changes("/told_k")) checkK(source, cells, "the told k", told.toldK().value_or(0), cells);
}

KMeansSweep sweepK(const Source& source, const KMeansSettings& settings, const SilhouetteSettings& silhouette,
                   const SketchSettings& sketch, const Seeds& seeds, const Space& space, const Task& task) {
    // A silhouette needs a cluster of at least two cells.
    const int mostK = space.points.count() - 1, maxK = settings.maxK();
    checkK(source, space.points.count(), "the smallest k", settings.minK(), mostK);
    const double fitShare = settings.search() == "plain" ? 0.95 : 0.65;
    KMeansSweep sweep;
    sweep.firstK = settings.minK();
    sweep.fits = kmeansSweep(space.points, sweep.firstK, std::min(maxK, mostK),
                             settings.options(sweep.firstK, seeds, sketch), task.part(0, fitShare));
    sweep.choose(space, silhouette, seeds, task.part(fitShare, 1));
    if (!sweep.choice.chosen) {
        throw InputError(source.name() +
                         ": nothing is left to cluster, because nearly all cells are the same. Check the file.");
    }

    if (maxK > mostK) {
        sweep.notes.push_back("The sweep stops at k = " + withCommas(mostK) + " instead of " + withCommas(maxK) +
                              ", because there are only " + countOf(space.points.count(), "cell") + ".");
    }
    if (const int most = sweep.fits.back().partition.clusters(); most < std::min(maxK, mostK)) {
        sweep.notes.push_back("No k gives more than " + countOf(most, "cluster") + ": the other cells are copies.");
    }
    sweep.tree = sweepTree(sweep);
    return sweep;
}

ToldKMeans clusterAsTold(const Source& source, const ToldK& wanted, const KMeansSettings& settings,
                         const SketchSettings& sketch, const Seeds& seeds, const Space& space, const KMeansSweep& sweep,
                         const Task& task) {
    ToldKMeans told;
    told.k = *wanted.toldK();
    checkK(source, space.points.count(), "the told k", told.k, space.points.count());
    const KMeansResult* swept = sweep.fitAt(told.k);
    told.partition =
        swept ? swept->partition : kmeans(space.points, settings.options(told.k, seeds, sketch), task).partition;
    return told;
}

void describeKMeans(model::Summary& summary, const KMeansSweep& sweep) {
    for (int i = 0; i < std::ssize(sweep.fits); ++i)
        summary.sweeps.kmeans.push_back({sweep.firstK + i, sweep.fits[i].inertia, sweep.choice.silhouettes[i]});
    summary.chosenK = sweep.chosenK();
    const double silhouette = *sweep.choice.silhouettes[*sweep.choice.chosen];
    summary.findings.push_back(
        {"sweep", "The rule picks " + countOf(sweep.chosenK(), "cluster"),
         "Its silhouette, " + decimal(silhouette, 2) + ", is the highest of the sweep. " +
             (silhouette < 0.25
                  ? "That is low: these clusters touch or overlap."
                  : "The silhouette rewards the widest gaps, so it can miss finer clusters that are real.")});
}

model::LloydRound demonstrateLloyd(std::string_view request, const Space& space) {
    constexpr int mostCells = 1000;
    const auto given = Json::parse(request).get<std::vector<std::array<float, 2>>>();
    Points centres(static_cast<int>(given.size()), 2);
    for (int centre = 0; centre < centres.count(); ++centre) std::ranges::copy(given[centre], centres.row(centre));
    // The cells are shuffled, so the first ones are a uniform sample.
    Points points(std::min(space.points.count(), mostCells), 2);
    for (int cell = 0; cell < points.count(); ++cell) std::copy_n(space.points.row(cell), 2, points.row(cell));
    const LloydStep step = lloydStep(points, centres);
    return {step.centreOf, step.inertia, flatRows(step.moved, 2)};
}

}  // namespace

KMeansOptions KMeansSettings::options(int k, const Seeds& seeds) const {
    return {.clusters = k,
            .starts = starts(),
            .seed = seeds.of("starts"),
            .search = search() == "plain" ? KMeansSearch::plain : KMeansSearch::condensed};
}

std::vector<NamedPartition> KMeansSweep::partitions() const {
    std::vector<NamedPartition> named{{"kmeans_chosen", "k-means, chosen k = " + std::to_string(chosenK()),
                                       &fitAt(chosenK())->partition, "baseline_chosen"}};
    for (int i = 0; i < std::ssize(fits); ++i) {
        const std::string k = std::to_string(firstK + i);
        named.push_back({"kmeans:" + k, "k-means, k = " + k, &fits[i].partition});
    }
    return named;
}

std::string sweepTree(const StageResult& sweep) {
    std::vector<model::SweepLevel> levels;
    const Partition* before = nullptr;
    for (const NamedPartition& setting : sweep.partitions()) {
        if (setting.reported()) continue;
        model::SweepLevel& level = levels.emplace_back(setting.name, setting.partition->sizes);
        if (const Partition* earlier = std::exchange(before, setting.partition)) {
            const Contingency table = tabulate(*earlier, *setting.partition);
            for (int from = 0; from < earlier->clusters(); ++from) {
                for (int to = 0; to < setting.partition->clusters(); ++to) {
                    if (table.at(from, to) > 0) level.flows.push_back({from, to, table.at(from, to)});
                }
            }
        }
    }
    return answerOf(levels);
}

void addSweeps(Catalogue& catalogue) {
    catalogue.settings<KMeansSettings>(90);
    catalogue.settings<ToldK>(100);
    catalogue.settings<SilhouetteSettings>(110);
    catalogue
        .stage({.place = 230,
                .name = "kmeans",
                .title = "Sweeping k",
                .cost =
                    [](const Workload& size) {
                        return KMeansSettings::isPlain(size) ? 3e-4 * size.cells
                                                             : 2e-5 * sketchedCells(size) + 1e-6 * size.cells;
                    },
                .partitions = Stage::Gives::clusters},
               sweepK)
        .saved([](auto fields, auto& sweep) {
            fields.value("first_k", sweep.firstK, 1, fields.cells());
            transferSweep(fields, sweep, [](auto& own, auto& fit) {
                own.value("inertia", fit.inertia);
                own.value("iterations", fit.iterations);
            });
            fields.require("chosen", sweep.choice.chosen.has_value());
            fields.whenRead(sweep, [](KMeansSweep& read) { read.tree = sweepTree(read); });
        });
    catalogue
        .stage({.place = 240,
                .name = "kmeans_told",
                .title = "Clustering at the told k",
                .wanted = [](const Study& study) { return study.settings<ToldK>().toldK().has_value(); },
                .partitions = Stage::Gives::clusters},
               clusterAsTold)
        .saved(transferFitAtK);
    catalogue.query("tree/kmeans", [](const KMeansSweep& sweep) { return sweep.tree; });
    catalogue.query("lloyd/", demonstrateLloyd);
    catalogue.part(230, describeKMeans);
    catalogue.part(230, refuseImpossibleK);
    catalogue.part(240, [](model::Summary& summary, const ToldKMeans& told) { summary.toldK = told.k; });
    addLeiden(catalogue);
    addSweepTexts(catalogue);
}

}  // namespace cellproof
