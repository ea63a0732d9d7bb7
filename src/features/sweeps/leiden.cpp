#include "features/sweeps/sweeps.hpp"
#include "study/plan_change.hpp"

namespace cellproof {
namespace {

std::vector<double> resolutionsOf(const LeidenSettings& settings) {
    constexpr int most = 100;
    // Whole thousandths add up exactly, so the third resolution is 0.3 and not 0.30000000000000004.
    const long first = std::lround(1000 * settings.minResolution());
    const long last = std::lround(1000 * settings.maxResolution());
    const long step = std::lround(1000 * settings.step());
    if (last < first) {
        throw InputError("The highest resolution, " + settingText(last / 1000.0) + ", is below the lowest, " +
                         settingText(first / 1000.0) + ". Widen the range at its other end first.");
    }
    if (const long count = (last - first) / step + 1; count > most) {
        throw InputError("The plan asks for " + countOf(count, "resolution") + ", but a sweep has at most " +
                         withCommas(most) + ". Choose a larger resolution step.");
    }
    std::vector<double> resolutions;
    for (long value = first; value <= last; value += step) resolutions.push_back(value / 1000.0);
    return resolutions;
}

void refuseImpossibleResolutions(PlanChange& change, const LeidenSettings& settings) {
    if (change.changes("/leiden")) resolutionsOf(settings);
}

LeidenSweep sweepResolution(const LeidenSettings& settings, const SilhouetteSettings& silhouette, const Seeds& seeds,
                            const Space& space, const NeighbourGraph& neighbours, const Task& task) {
    LeidenSweep sweep;
    sweep.resolutions = resolutionsOf(settings);
    const auto runs = listFrom(sweep.resolutions, [&](double value) { return settings.options(value, seeds); });
    sweep.fits = leiden(neighbours.graph, runs, task.part(0, 0.85));
    for (LeidenResult& fit : sweep.fits) fit.partition = neighbours.placement.extend(fit.partition, task.quiet());
    sweep.choose(space, silhouette, seeds, task.part(0.85, 1));
    sweep.tree = sweepTree(sweep);
    if (!sweep.choice.chosen) {
        sweep.notes.emplace_back(
            sweep.fits.front().partition.clusters() == 1
                ? "Leiden finds only one cluster, so no resolution is chosen. To look for finer clusters, raise the "
                  "highest resolution."
                : "Leiden's clusters are too small to have a silhouette, so no resolution is chosen. Lower the "
                  "lowest resolution.");
    }
    return sweep;
}

void describeLeiden(model::Summary& summary, const LeidenSweep& sweep) {
    const auto& [fits, resolutions, choice] = std::tie(sweep.fits, sweep.resolutions, sweep.choice);
    for (std::size_t i = 0; i < fits.size(); ++i)
        summary.sweeps.leiden.push_back({resolutions[i], fits[i].partition.clusters(), choice.silhouettes[i],
                                         fits[i].modularity, leidenName(resolutions[i])});
    summary.chosenResolution.emplace();
    if (!choice.chosen) return;
    const int chosen = *choice.chosen;
    *summary.chosenResolution = resolutions[chosen];

    const double silhouette = *choice.silhouettes[chosen];
    std::string text = "Its silhouette, " + decimal(silhouette, 2) + ", is the highest of the sweep.";
    if (silhouette < 0.25) text += " That is low: these clusters touch or overlap.";
    const int fewest = fits.front().partition.clusters(), most = fits.back().partition.clusters();
    if (fewest != most) {
        text += " The sweep goes from " + withCommas(fewest) + " to " + countOf(most, "cluster") +
                ", so their number is a choice of resolution as well as a property of the cells.";
    }
    summary.findings.push_back({"sweep_leiden",
                                "For Leiden, the rule picks resolution " + settingText(resolutions[chosen]) +
                                    ", with " + countOf(fits[chosen].partition.clusters(), "cluster"),
                                text});
}

}  // namespace

std::vector<NamedPartition> LeidenSweep::partitions() const {
    std::vector<NamedPartition> named;
    if (choice.chosen) {
        named.push_back({"leiden", "Leiden, chosen resolution " + settingText(resolutions[*choice.chosen]),
                         &fits[*choice.chosen].partition});
    }
    for (int i = 0; i < std::ssize(fits); ++i) {
        named.push_back(
            {leidenName(resolutions[i]), "Leiden, resolution " + settingText(resolutions[i]), &fits[i].partition});
    }
    return named;
}

std::string leidenName(double resolution) {
    return "leiden:" + settingText(resolution);
}

void addLeiden(Catalogue& catalogue) {
    catalogue.settings<LeidenSettings>(150);
    catalogue.part(270, refuseImpossibleResolutions);
    catalogue
        .stage({.place = 270,
                .name = "leiden",
                .title = "Sweeping the resolution",
                .wanted = reachesLeiden,
                .cost = [](const Workload& size) { return 5e-5 * sketchedCells(size) + 3e-6 * size.cells; },
                .partitions = Stage::Gives::clusters},
               sweepResolution)
        .saved([](auto fields, auto& sweep) {
            transferSweep(fields, sweep, [](auto& own, auto& fit) { own.value("modularity", fit.modularity); });
            fields.numbers("resolutions", sweep.resolutions, static_cast<int>(sweep.fits.size()));
            fields.whenRead(sweep, [](LeidenSweep& read) { read.tree = sweepTree(read); });
        });
    catalogue.query("tree/leiden", [](const LeidenSweep& sweep) { return sweep.tree; });
    catalogue.part(270, describeLeiden);
}

}  // namespace cellproof
