#include "study/stages/method_table.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "cluster/agglomerative.hpp"
#include "cluster/birch.hpp"
#include "cluster/dbscan.hpp"
#include "cluster/gaussian_mixture.hpp"
#include "cluster/hdbscan.hpp"
#include "cluster/mean_shift.hpp"
#include "study/stages/kmeans_sweep.hpp"

namespace cellproof {
namespace {

// In many dimensions, a search for neighbours is nearly quadratic and a full covariance is slow.
constexpr int mostInManyDimensions = 20'000;

/// The plan's value, or else the derived one, which is recorded.
template <typename Derive>
auto givenOr(MethodCall& call, const char* setting, Derive derive) {
    Json& value = call.settings[setting];
    if (value.is_null()) value = derive();
    return value.get<decltype(derive())>();
}

int clustersFor(MethodCall& call) {
    return givenOr(call, "clusters", [&] { return std::min(call.clusters, call.points.count()); });
}

Partition byHdbscan(MethodCall& call) {
    HdbscanOptions options = suggestHdbscan(call.points);
    options.minClusterSize = givenOr(call, "min_cluster_size", [&] { return options.minClusterSize; });
    options.minSamples = givenOr(call, "min_samples", [&] { return options.minSamples; });
    return hdbscan(call.points, options, call.task);
}

Partition byDbscan(MethodCall& call) {
    DbscanOptions options;
    if (call.settings["radius"].is_null() || call.settings["min_points"].is_null()) {
        options = suggestDbscan(call.points, call.task.quiet());
    }
    options.radius = givenOr(call, "radius", [&] { return options.radius; });
    options.minPoints = givenOr(call, "min_points", [&] { return options.minPoints; });
    return dbscan(call.points, options, call.task);
}

Partition byLinkage(MethodCall& call) {
    static const std::map<std::string, Linkage> linkages{{"ward", Linkage::ward},
                                                         {"single", Linkage::single},
                                                         {"complete", Linkage::complete},
                                                         {"average", Linkage::average}};
    static const std::map<std::string, Distance> distances{{"euclidean", Distance::euclidean},
                                                           {"manhattan", Distance::manhattan},
                                                           {"chebyshev", Distance::chebyshev},
                                                           {"correlation", Distance::correlation}};
    AgglomerativeOptions options = suggestAgglomerative(call.points, clustersFor(call));
    options.minSize = givenOr(call, "min_cluster_size", [&] { return options.minSize; });
    options.linkage = linkages.at(call.settings.at("linkage").get<std::string>());
    options.distance = distances.at(call.settings.at("distance").get<std::string>());
    if (options.linkage == Linkage::ward && options.distance != Distance::euclidean) {
        throw InputError("Ward linkage needs Euclidean distance. Choose that, or another linkage.");
    }
    if (options.distance == Distance::correlation && call.points.dimensions() < 3) {
        throw InputError("Two coordinates always correlate fully. Choose another distance, or run on the components.");
    }
    return agglomerative(call.points, options, call.task);
}

Partition byBirch(MethodCall& call) {
    BirchOptions options{.clusters = clustersFor(call)};
    options.threshold = givenOr(
        call, "threshold", [&] { return suggestBirch(call.points, options.clusters, call.task.quiet()).threshold; });
    return birch(call.points, options, call.task);
}

Partition byMixture(MethodCall& call) {
    const GaussianMixtureOptions options{.clusters = clustersFor(call), .seed = call.plan.seed("mixture")};
    return gaussianMixture(call.points, options, call.task).partition;
}

Partition byMeanShift(MethodCall& call) {
    const double bandwidth = givenOr(
        call, "bandwidth", [&] { return suggestMeanShift(call.points, call.clusters, call.task.quiet()).bandwidth; });
    return meanShift(call.points, {.bandwidth = bandwidth}, call.task);
}

Partition byKMeans(MethodCall& call) {
    return kmeans(call.points, kmeansOptions(call.plan, clustersFor(call)), call.task).partition;
}

constexpr Method allMethods[] = {
    {"hdbscan", "HDBSCAN", "hdbscan", "/methods/hdbscan", byHdbscan, Method::unlimited, mostInManyDimensions},
    {"dbscan", "DBSCAN", "dbscan", "/methods/dbscan", byDbscan, Method::unlimited, mostInManyDimensions},
    {"agglomerative", "Agglomerative", "agglomerative", "/methods/agglomerative", byLinkage, mostLinkedPoints,
     mostLinkedPoints},
    {"birch", "BIRCH", "birch", "/methods/birch", byBirch},
    {"gaussian_mixture", "Gaussian mixture", "gaussian_mixture", "/methods/gaussian_mixture", byMixture,
     Method::unlimited, mostInManyDimensions},
    {"mean_shift", "Mean shift", "mean_shift", "/methods/mean_shift", byMeanShift, mostShiftedPoints,
     mostShiftedPoints},
    // The sweep's stage is called "kmeans".
    {"kmeans", "k-means", "kmeans_compared", "/methods/kmeans", byKMeans},
};

}  // namespace

std::span<const Method, methodCount> methodTable() {
    return allMethods;
}

}  // namespace cellproof
