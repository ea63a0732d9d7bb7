#include "cluster/birch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cluster/checks.hpp"
#include "cluster/dendrogram.hpp"
#include "cluster/kd_tree.hpp"

namespace cellproof {
namespace {

/// Sums up some points. Mean and scatter lose fewer digits than the sums of the original method.
struct Entry {
    std::vector<double> mean;
    double count = 0;
    double scatter = 0;           // The summed squared distance to the mean.
    std::vector<Entry> children;  // None for a subcluster.

    double distanceTo(const Entry& other) const {
        double sum = 0;
        for (int i = 0; i < mean.size(); ++i) sum += (mean[i] - other.mean[i]) * (mean[i] - other.mean[i]);
        return sum;
    }

    double scatterWith(const Entry& other) const {
        return scatter + other.scatter + distanceTo(other) * count * other.count / (count + other.count);
    }

    void absorb(const Entry& other) {
        if (count == 0) mean = other.mean;
        scatter = scatterWith(other);
        count += other.count;
        for (int i = 0; i < mean.size(); ++i) mean[i] += (other.mean[i] - mean[i]) * other.count / count;
    }
};

Entry entryOf(const Points& points, int point) {
    return {.mean = std::vector<double>(points.row(point), points.row(point) + points.dimensions()), .count = 1};
}

/// Shares the entries between the two that are furthest apart.
std::array<Entry, 2> split(std::vector<Entry> entries) {
    std::pair poles{0, 1};
    double furthest = 0;
    for (int a = 0; a < entries.size(); ++a) {
        for (int b = a + 1; b < entries.size(); ++b) {
            const double distance = entries[a].distanceTo(entries[b]);
            if (distance <= furthest) continue;
            furthest = distance;
            poles = {a, b};
        }
    }
    const Entry first{.mean = entries[poles.first].mean};
    const Entry second{.mean = entries[poles.second].mean};
    std::array<Entry, 2> halves;
    for (int i = 0; i < entries.size(); ++i) {
        Entry& half = halves[i == poles.first || entries[i].distanceTo(first) < entries[i].distanceTo(second) ? 0 : 1];
        half.absorb(entries[i]);
        half.children.push_back(std::move(entries[i]));
    }
    return halves;
}

Entry& nearestEntry(std::vector<Entry>& entries, const Entry& point) {
    Entry* nearest = entries.data();
    double least = std::numeric_limits<double>::infinity();
    for (Entry& entry : entries) {
        const double distance = entry.distanceTo(point);
        if (distance >= least) continue;
        least = distance;
        nearest = &entry;
    }
    return *nearest;
}

/// Returns whether the point starts a subcluster. The caller splits `entries` if they become too many.
bool insert(std::vector<Entry>& entries, const Entry& point, const BirchOptions& options) {
    Entry& nearest = nearestEntry(entries, point);
    if (nearest.children.empty()) {
        if (nearest.scatterWith(point) / (nearest.count + 1) > options.threshold * options.threshold) {
            entries.push_back(point);
            return true;
        }
        nearest.absorb(point);
        return false;
    }
    const bool started = insert(nearest.children, point, options);
    nearest.absorb(point);
    if (nearest.children.size() > options.branching) {
        std::array<Entry, 2> halves = split(std::move(nearest.children));
        nearest = std::move(halves[0]);
        entries.push_back(std::move(halves[1]));
    }
    return started;
}

void copyCentres(const std::vector<Entry>& entries, Points& centres, int& copied) {
    for (const Entry& entry : entries) {
        if (entry.children.empty()) std::ranges::copy(entry.mean, centres.row(copied++));
        copyCentres(entry.children, centres, copied);
    }
}

/// The centres of the subclusters, or nothing if there are more than `most`. There must be a point.
std::optional<Points> subclusters(const Points& points, const BirchOptions& options, int most, const Task& task) {
    std::vector<Entry> root{entryOf(points, 0)};
    int count = 1;
    for (int point = 1; point < points.count(); ++point) {
        if (point % 1024 == 1) task.report(static_cast<double>(point) / points.count());
        if (insert(root, entryOf(points, point), options) && ++count > most) return std::nullopt;
        if (root.size() > options.branching) {
            for (Entry& half : split(std::exchange(root, {}))) root.push_back(std::move(half));
        }
    }
    Points centres(count, points.dimensions());
    int copied = 0;
    copyCentres(root, centres, copied);
    return centres;
}

}  // namespace

BirchOptions suggestBirch(const Points& points, int clusters, const Task& task) {
    requireFinite(points);
    BirchOptions options{.clusters = clusters};
    Entry all;
    for (int point = 0; point < points.count(); ++point) all.absorb(entryOf(points, point));
    if (all.scatter == 0) return options;

    // How the count depends on the threshold varies too much with the dimension for a formula, so bisect.
    const int most = std::min(30 * std::clamp(clusters, 1, 100), std::max(points.count() / 2, clusters));
    double fits = 2 * std::sqrt(all.scatter / all.count);
    double tooSmall = fits / 1000;
    constexpr int steps = 8;
    for (int step = 0; step < steps; ++step) {
        options.threshold = std::sqrt(fits * tooSmall);
        const Task part = task.part(1.0 * step / steps, (step + 1.0) / steps);
        (subclusters(points, options, most, part) ? fits : tooSmall) = options.threshold;
    }
    options.threshold = fits;
    return options;
}

Partition birch(const Points& points, const BirchOptions& options, const Task& task) {
    requireFinite(points);
    requirePositive("The threshold", options.threshold);
    requireAtLeast("The branching factor", options.branching, 2);
    if (points.count() == 0) return {};

    const std::optional<Points> centres = subclusters(points, options, mostLinkedPoints, task.part(0, 0.4));
    if (!centres) {
        throw InputError("BIRCH found more than " + countOf(mostLinkedPoints, "subcluster") + ". Raise the threshold.");
    }
    const Partition ofCentres =
        cutDendrogram(linkPoints(*centres, Linkage::ward, Distance::euclidean, task.part(0.4, 0.7)), options.clusters);
    std::vector<int> groupOf = nearestOf(*centres, points, task.part(0.7, 1));
    for (int& group : groupOf) group = ofCentres.clusterOf[group];
    return numberBySize(groupOf);
}

}  // namespace cellproof
