#pragma once

#include "cluster/kmeans.hpp"
#include "cluster/leiden.hpp"
#include "features/maps/maps.hpp"
#include "refine/silhouette_rule.hpp"

namespace cellproof {

struct KMeansSettings {
    static constexpr auto place = "/kmeans";
    Setting<int> minK{2, "Smallest k", "The sweep tries every number of clusters from here.", {.min = 2, .max = 200}};
    Setting<int> maxK{20, "Largest k", "The sweep tries every number of clusters up to here.", {.min = 2, .max = 200}};
    Setting<int> starts{50, "Starts", "Random starts for each k. The tightest result wins.", {.min = 1, .max = 1000}};
    Setting<std::string> search{
        "condensed",
        "Search",
        "condensed tries the starts on small groups of similar cells, and finishes the best on all cells. plain runs "
        "every start on all cells, as scikit-learn does, and is much slower.",
        {.choices = "condensed plain", .older = R"("plain")"}};

    KMeansOptions options(int k, const Seeds& seeds) const;
    /// For all kept cells. They are shuffled, so the first are a uniform sample.
    KMeansOptions options(int k, const Seeds& seeds, const SketchSettings& sketch) const {
        KMeansOptions onSample = options(k, seeds);
        onSample.learningPoints = sketch.cells().value_or(onSample.learningPoints);
        return onSample;
    }
    /// For `Stage::cost`.
    static bool isPlain(const Workload& size) { return size.plan.get<KMeansSettings>().search() == "plain"; }
};

struct ToldK {
    static constexpr auto place = "";
    Setting<std::optional<int>> toldK{{},
                                      "Told k",
                                      "The number of clusters that you expect. It is never read from the key.",
                                      {.min = 2, .max = 200, .empty = "None"}};
};

struct SilhouetteSettings {
    static constexpr auto place = "/silhouette";
    Setting<int> cells{10000,
                       "Cells for the silhouette",
                       "One sample of this size judges every setting of a sweep.",
                       {.min = 100, .max = 50000}};
};

struct LeidenSettings {
    static constexpr auto place = "/leiden";
    Setting<double> minResolution{0.1,
                                  "Lowest resolution",
                                  "The Leiden sweep starts here. A lower resolution gives fewer, larger clusters.",
                                  {.min = 0.001, .max = 20}};
    Setting<double> maxResolution{2.0,
                                  "Highest resolution",
                                  "The Leiden sweep ends here. A higher resolution gives more, smaller clusters.",
                                  {.min = 0.001, .max = 20}};
    Setting<double> step{0.1,
                         "Resolution step",
                         "The distance between resolutions. A sweep has at most 100 of them.",
                         {.min = 0.001, .max = 20}};
    Setting<int> iterations{
        2, "Leiden iterations", "Each one improves on the last, and takes about as long.", {.min = 1, .max = 50}};

    LeidenOptions options(double resolution, const Seeds& seeds) const {
        return {.resolution = resolution, .iterations = iterations(), .seed = seeds.of("leiden")};
    }
};

/// One method at each of its settings, and the one that the silhouette rule picks.
template <typename Fit>
struct Sweep : StageResult {
    std::vector<Fit> fits;
    SilhouetteChoice choice;
    std::string tree;  // The answer to `tree/NAME`.

    void choose(const Space& space, const SilhouetteSettings& settings, const Seeds& seeds, const Task& task) {
        const auto all = listFrom(fits, [](const Fit& fit) { return &fit.partition; });
        choice =
            chooseBySilhouette(space.points, all, {.cells = settings.cells(), .seed = seeds.of("silhouette")}, task);
    }
};

struct KMeansSweep : Sweep<KMeansResult> {
    int firstK = 0;

    int chosenK() const { return firstK + *choice.chosen; }
    /// Null for a k outside the sweep.
    const KMeansResult* fitAt(int k) const {
        return k >= firstK && k - firstK < std::ssize(fits) ? &fits[k - firstK] : nullptr;
    }
    std::vector<NamedPartition> partitions() const override;
};

/// If no resolution has a silhouette, none is chosen and there is no partition `leiden`.
struct LeidenSweep : Sweep<LeidenResult> {
    std::vector<double> resolutions;

    std::vector<NamedPartition> partitions() const override;
};

struct FitAtK {
    int k = 0;
    Partition partition;
};

/// k-means at the number of clusters that a person expects.
struct ToldKMeans : StageResult, FitAtK {
    std::vector<NamedPartition> partitions() const override {
        return {{"kmeans_told", "k-means, told k = " + std::to_string(k), &partition, "baseline_told"}};
    }
};

/// 0.8 gives "leiden:0.8", and 1 "leiden:1".
std::string leidenName(double resolution);

/// How groups split along the sweep's settings.
std::string sweepTree(const StageResult& sweep);

constexpr auto transferFitAtK = [](auto fields, auto& fit) {
    fields.value("k", fit.k, 1, fields.cells());
    fields.partition("partition", fit.partition);
};

void transferSweep(auto& fields, auto& sweep, const auto& transferFit) {
    auto& [silhouettes, chosen] = sweep.choice;
    int count = 0;
    fields.list("fits", sweep.fits, [&](auto own, auto& fit) {
        own.partition("partition", fit.partition);
        transferFit(own, fit);
        own.whenRead(sweep.choice, [](SilhouetteChoice& read) { read.silhouettes.emplace_back(); });
        if (own.has("silhouette", silhouettes[count])) own.value("silhouette", *silhouettes[count]);
        ++count;
    });
    fields.require("fits", count > 0);
    if (!fields.has("chosen", chosen)) return;
    fields.value("chosen", *chosen, 0, count - 1);
    fields.require("chosen", silhouettes[*chosen].has_value());
}

void addLeiden(Catalogue& catalogue);
void addSweepTexts(Catalogue& catalogue);

}  // namespace cellproof
