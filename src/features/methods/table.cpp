#include "cluster/agglomerative.hpp"
#include "cluster/birch.hpp"
#include "cluster/dbscan.hpp"
#include "cluster/gaussian_mixture.hpp"
#include "cluster/hdbscan.hpp"
#include "cluster/mean_shift.hpp"
#include "features/methods/methods.hpp"

namespace cellproof {

// A method is a struct of its settings, with its `method` and a function `cluster`, and a line in `addMethodTable`.

// In many dimensions, a search for neighbours is nearly quadratic and a full covariance is slow.
constexpr int mostInManyDimensions = 20'000;

static Setting<std::optional<int>> derivedCount(std::string_view title, std::string_view help, int min, int max) {
    return {{}, title, help, {.min = 1.0 * min, .max = 1.0 * max, .empty = "From the data"}};
}

static Setting<std::optional<double>> derivedDistance(std::string_view title, std::string_view help) {
    return {{}, title, help, {.min = 1e-6, .max = 1e6, .empty = "From the data"}};
}

static Setting<std::optional<int>> numberOfClusters(std::string_view title) {
    return derivedCount(
        title, "From the data: the told k, or as many as HDBSCAN finds with its settings from the data.", 1, 200);
}

/// The plan's value, or else the derived one, which is recorded.
template <typename T>
T givenOr(Setting<std::optional<T>>& setting, const auto& derive) {
    if (!setting()) setting.value = derive();
    return *setting();
}

static int clustersFor(Setting<std::optional<int>>& setting, const MethodCall& call) {
    return givenOr(setting, [&] { return std::min(call.clusters, call.points.count()); });
}

struct Hdbscan {
    static constexpr auto place = "/methods/hdbscan";
    static inline const Method method{"hdbscan",
                                      "HDBSCAN",
                                      "# scikit-learn counts the cell itself in min_samples.\n"
                                      "fit = cluster.HDBSCAN(min_cluster_size=$, min_samples=$ + 1, copy=True)",
                                      {"min_cluster_size", "min_samples"},
                                      Method::unlimited,
                                      mostInManyDimensions};
    Setting<std::optional<int>> minClusterSize = derivedCount(
        "HDBSCAN smallest cluster", "Smaller clusters join a larger one, or are left unassigned.", 2, 100000);
    Setting<std::optional<int>> minSamples =
        derivedCount("HDBSCAN neighbours",
                     "How many other cells measure a cell's density. More leaves more cells unassigned.", 1, 200);

    Partition cluster(const MethodCall& call) {
        HdbscanOptions options = suggestHdbscan(call.points);
        options.minClusterSize = givenOr(minClusterSize, [&] { return options.minClusterSize; });
        options.minSamples = givenOr(minSamples, [&] { return options.minSamples; });
        return hdbscan(call.points, options, call.task);
    }
};

struct Dbscan {
    static constexpr auto place = "/methods/dbscan";
    static inline const Method method{"dbscan",
                                      "DBSCAN",
                                      "fit = cluster.DBSCAN(eps=$, min_samples=$)",
                                      {"radius", "min_points"},
                                      Method::unlimited,
                                      mostInManyDimensions};
    Setting<std::optional<double>> radius =
        derivedDistance("DBSCAN radius", "Cells this close are neighbours. A larger radius joins clusters.");
    Setting<std::optional<int>> minPoints =
        derivedCount("DBSCAN core size",
                     "A cell is the core of a cluster if this many are within its radius, itself included.", 1, 200);

    Partition cluster(const MethodCall& call) {
        DbscanOptions options =
            radius() && minPoints() ? DbscanOptions() : suggestDbscan(call.points, call.task.quiet());
        options.radius = givenOr(radius, [&] { return options.radius; });
        options.minPoints = givenOr(minPoints, [&] { return options.minPoints; });
        return dbscan(call.points, options, call.task);
    }
};

struct Agglomerative {
    static constexpr auto place = "/methods/agglomerative";
    static inline const Method method{
        "agglomerative",
        "Agglomerative",
        "# No equivalent: Cellproof cuts deeper until that many clusters have at least $ cells.\n"
        "fit = cluster.AgglomerativeClustering($, linkage=$, metric=$)",
        {"min_cluster_size", "clusters", "linkage", "distance"},
        mostLinkedPoints,
        mostLinkedPoints};
    Setting<std::optional<int>> clusters = numberOfClusters("Agglomerative clusters");
    Setting<std::optional<int>> minClusterSize = derivedCount(
        "Agglomerative smallest cluster", "Smaller clusters do not count, and are left unassigned.", 1, 100000);
    Setting<std::string> linkage{
        "ward",
        "Linkage",
        "The distance of two clusters: added variance, or their nearest, farthest or mean pair.",
        {.choices = "ward single complete average"}};
    Setting<std::string> distance{"euclidean",
                                  "Agglomerative distance",
                                  "Ward linkage needs Euclidean distance. Correlation needs the components.",
                                  {.choices = "euclidean manhattan chebyshev correlation"}};

    Partition cluster(const MethodCall& call) {
        static const std::map<std::string, Linkage> linkages{{"ward", Linkage::ward},
                                                             {"single", Linkage::single},
                                                             {"complete", Linkage::complete},
                                                             {"average", Linkage::average}};
        static const std::map<std::string, Distance> distances{{"euclidean", Distance::euclidean},
                                                               {"manhattan", Distance::manhattan},
                                                               {"chebyshev", Distance::chebyshev},
                                                               {"correlation", Distance::correlation}};
        AgglomerativeOptions options = suggestAgglomerative(call.points, clustersFor(clusters, call));
        options.minSize = givenOr(minClusterSize, [&] { return options.minSize; });
        options.linkage = linkages.at(linkage());
        options.distance = distances.at(distance());
        if (options.linkage == Linkage::ward && options.distance != Distance::euclidean) {
            throw InputError("Ward linkage needs Euclidean distance. Choose that, or another linkage.");
        }
        if (options.distance == Distance::correlation && call.points.dimensions() < 3) {
            throw InputError(
                "Two coordinates always correlate fully. Choose another distance, or run on the components.");
        }
        return agglomerative(call.points, options, call.task);
    }
};

struct Birch {
    static constexpr auto place = "/methods/birch";
    static inline const Method method{
        "birch", "BIRCH", "fit = cluster.Birch(n_clusters=$, threshold=$)", {"clusters", "threshold"}};
    Setting<std::optional<int>> clusters = numberOfClusters("BIRCH clusters");
    Setting<std::optional<double>> threshold =
        derivedDistance("BIRCH threshold", "The largest radius of the small groups that are merged into clusters.");

    Partition cluster(const MethodCall& call) {
        BirchOptions options{.clusters = clustersFor(clusters, call)};
        options.threshold = givenOr(
            threshold, [&] { return suggestBirch(call.points, options.clusters, call.task.quiet()).threshold; });
        return birch(call.points, options, call.task);
    }
};

struct Mixture {
    static constexpr auto place = "/methods/gaussian_mixture";
    static inline const Method method{
        "gaussian_mixture", "Gaussian mixture", "fit = mixture.GaussianMixture($, random_state=SEED)",
        {"clusters"},       Method::unlimited,  mostInManyDimensions};
    Setting<std::optional<int>> clusters = numberOfClusters("Mixture components");

    Partition cluster(const MethodCall& call) {
        return gaussianMixture(call.points, {.clusters = clustersFor(clusters, call), .seed = call.seeds.of("mixture")},
                               call.task)
            .partition;
    }
};

struct MeanShift {
    static constexpr auto place = "/methods/mean_shift";
    static inline const Method method{"mean_shift",  "Mean shift",      "fit = cluster.MeanShift(bandwidth=$)",
                                      {"bandwidth"}, mostShiftedPoints, mostShiftedPoints};
    Setting<std::optional<double>> bandwidth =
        derivedDistance("Mean shift bandwidth",
                        "The radius of the window that climbs to a peak of density. Wider gives fewer clusters.");

    Partition cluster(const MethodCall& call) {
        const auto suggest = [&] { return suggestMeanShift(call.points, call.clusters, call.task.quiet()).bandwidth; };
        return meanShift(call.points, {.bandwidth = givenOr(bandwidth, suggest)}, call.task);
    }
};

struct ComparedKMeans {
    static constexpr auto place = "/methods/kmeans";
    static inline const Method method{
        "kmeans", "k-means", "fit = cluster.KMeans($, n_init=10, random_state=SEED)", {"clusters"}};
    Setting<std::optional<int>> clusters = numberOfClusters("k-means clusters");

    Partition cluster(const MethodCall& call) {
        return kmeans(call.points, call.kmeans.options(clustersFor(clusters, call), call.seeds), call.task).partition;
    }
};

template <typename Own>
MethodFit fitWith(const Own& settings, const MethodInput& input, const KMeansSettings& kmeans, const Seeds& seeds,
                  const Task& task) {
    Own used = settings;
    MethodFit fit =
        fitMethod(Own::method, input, kmeans, seeds, task, [&](const MethodCall& call) { return used.cluster(call); });
    fit.settings = toJson(used);
    return fit;
}

/// A stage of its own, so that a changed setting reruns this method alone.
template <typename Own>
void addMethod(Catalogue& catalogue, const std::string& stage = Own::method.name) {
    MethodFit blank;
    blank.method = Own::method;
    catalogue.settings<Own>(171);
    catalogue
        .stage({.place = 290,
                .name = stage,
                .title = "Comparing methods: " + Own::method.title,
                .wanted = comparesMethods,
                .cost = [](const Workload& size) { return 3e-5 * size.cells; },
                .partitions = Stage::Gives::clusters},
               fitWith<Own>)
        .saved(
            [](auto fields, auto& fit) {
                if (fields.has("partition", fit.partition))
                    fields.partition("partition", *fit.partition, Unassigned::allowed);
                if (fields.has("sampled", fit.sampled)) fields.value("sampled", *fit.sampled, 1, fields.cells());
                fields.value("settings", fit.settings);
            },
            blank);
}

MethodFit fitUsualHdbscan(const MethodInput& input, const KMeansSettings& kmeans, const Seeds& seeds,
                          const Task& task) {
    return fitWith(Hdbscan(), input, kmeans, seeds, task);
}

void addMethodTable(Catalogue& catalogue) {
    addMethod<Hdbscan>(catalogue);
    addMethod<Dbscan>(catalogue);
    addMethod<Agglomerative>(catalogue);
    addMethod<Birch>(catalogue);
    addMethod<Mixture>(catalogue);
    addMethod<MeanShift>(catalogue);
    addMethod<ComparedKMeans>(catalogue, "kmeans_compared");  // The sweep's stage is called "kmeans".
}

}  // namespace cellproof
