#include "refine/harmony.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/kmeans.hpp"

namespace cellproof {
namespace {

constexpr float kernelWidth = 0.1f;  // σ
// λ is this share of the cells that a batch would have in a cluster if all were mixed, and at least a trace. A fixed
// λ moves a batch onto a cluster in which it has only strays.
constexpr double ridgeShare = 0.2;
constexpr double leastRidge = 1e-3;
constexpr int cellsPerSoftCluster = 30;
constexpr int mostSoftClusters = 100;
constexpr int mostCellsForCentres = 10'000;
constexpr int sweepsPerRound = 4;
// Cell i is in block i % 20. A block is reassigned at once, against the other blocks as they stand.
constexpr int reassignedBlocks = 20;
constexpr float negligibleMembership = 1e-5f;

void addScaledRow(float* to, const float* row, float weight, int length) {
    for (int i = 0; i < length; i += simdWidth) store4(to + i, load4(to + i) + weight * load4(row + i));
}

Points directionsOf(Points points) {
    for (int point = 0; point < points.count(); ++point) {
        float* row = points.row(point);
        const float length = std::sqrt(dot(row, row, points.stride()));
        for (int i = 0; length > 0 && i < points.dimensions(); ++i) row[i] /= length;
    }
    return points;
}

/// exp(x) for x from −40 to 0, as the 64th power of a Taylor polynomial.
Float4 kernelExp(Float4 x) {
    x *= 1.f / 64;
    Float4 value = splat4(1.f / 5040);
    for (const float term : {1.f / 720, 1.f / 120, 1.f / 24, 1.f / 6, 1.f / 2, 1.f, 1.f}) value = value * x + term;
    for (int squaring = 0; squaring < 6; ++squaring) value *= value;
    return value;
}

/// Cells of one batch, as an item of work.
struct BatchRun {
    int batch = 0;
    std::vector<int> cells;
};

/// Every `step`th cell from `first`, in runs of at most `size`.
std::vector<BatchRun> batchRuns(const Partition& batches, int first, int step, int size) {
    std::vector<BatchRun> runs;
    std::vector<int> openRun(batches.clusters(), -1);
    for (int cell = first; cell < batches.cells(); cell += step) {
        int& run = openRun[batches.clusterOf[cell]];
        if (run < 0 || std::ssize(runs[run].cells) == size) {
            run = static_cast<int>(runs.size());
            runs.push_back({batches.clusterOf[cell]});
        }
        runs[run].cells.push_back(cell);
    }
    return runs;
}

/// For each soft cluster, the cells that it holds of one batch and the sum of their points.
struct SoftSums {
    Points sums;
    std::vector<float> cells;
};

/// A cell's memberships are its closeness to each centre times the preference for its batch, scaled to sum to 1.
/// Only the two factors are stored, which halves the memory.
class SoftClusters {
public:
    SoftClusters(const Partition& batches, int clusters, Task task)
        : batches_(batches),
          clusters_(clusters),
          task_(std::move(task)),
          runs_(batchRuns(batches, 0, 1, 512)),
          closeness_(batches.cells(), clusters),
          preference_(reassignedBlocks, Points(batches.clusters(), clusters)),
          held_(preference_) {
        for (int block = 0; block < reassignedBlocks; ++block) {
            blocks_.push_back(batchRuns(batches, block, reassignedBlocks, 256));
        }
    }

    void assign(const Points& directions, const Points& centres, double diversity) {
        measureCloseness(directions, centres);
        for (int block = 0; block < reassignedBlocks; ++block) {
            std::fill_n(preference_[block].row(0), batches_.clusters() * closeness_.stride(), 1.f);
            tally(block);
        }
        for (int step = 0; step < sweepsPerRound * reassignedBlocks; ++step) {
            preferLackingBatches(step % reassignedBlocks, diversity);
            tally(step % reassignedBlocks);
        }
    }

    std::vector<SoftSums> sumsByBatch(const Points& points) const {
        const SoftSums zero{Points(clusters_, points.dimensions()), std::vector<float>(clusters_)};
        std::vector<SoftSums> ofRun(runs_.size(), zero), ofBatch(batches_.clusters(), zero);
        forEachMembership([&](int run, int cell, int cluster, float share) {
            addScaledRow(ofRun[run].sums.row(cluster), points.row(cell), share, points.stride());
            ofRun[run].cells[cluster] += share;
        });
        for (int run = 0; run < std::ssize(runs_); ++run) {
            SoftSums& total = ofBatch[runs_[run].batch];
            addScaledRow(total.sums.row(0), ofRun[run].sums.row(0), 1, clusters_ * points.stride());
            for (int cluster = 0; cluster < clusters_; ++cluster) total.cells[cluster] += ofRun[run].cells[cluster];
        }
        return ofBatch;
    }

    /// `offsets` has a row for each cluster of each batch.
    Points subtract(Points points, const std::vector<Points>& offsets) const {
        forEachMembership([&](int run, int cell, int cluster, float share) {
            addScaledRow(points.row(cell), offsets[runs_[run].batch].row(cluster), -share, points.stride());
        });
        return points;
    }

private:
    void measureCloseness(const Points& directions, const Points& centres) {
        constexpr int group = 16;  // Clusters whose sums stay in registers.
        Points byDimension(centres.dimensions(), (clusters_ + group - 1) / group * group);
        for (int cluster = 0; cluster < clusters_; ++cluster) {
            for (int i = 0; i < centres.dimensions(); ++i) byDimension.row(i)[cluster] = centres.row(cluster)[i];
        }
        task_.forEachBlock(directions.count(), 512, [&](int begin, int end, int) {
            for (int cell = begin; cell < end; ++cell) {
                float* closeness = closeness_.row(cell);
                for (int first = 0; first < clusters_; first += group) {
                    Float4 cosines[group / simdWidth]{};
                    for (int i = 0; i < centres.dimensions(); ++i) {
                        const float* column = byDimension.row(i) + first;
                        for (int lane = 0; lane < group / simdWidth; ++lane)
                            cosines[lane] += directions.row(cell)[i] * load4(column + lane * simdWidth);
                    }
                    for (int at = first; at < std::min(first + group, clusters_); at += simdWidth)
                        store4(closeness + at, kernelExp((cosines[(at - first) / simdWidth] - 1) * (2 / kernelWidth)));
                }
                std::fill(closeness + clusters_, closeness + closeness_.stride(), 0.f);
            }
        });
    }

    void preferLackingBatches(int block, double diversity) {
        Points observed(batches_.clusters(), clusters_);
        for (int other = 0; other < reassignedBlocks; ++other) {
            if (other != block)
                addScaledRow(observed.row(0), held_[other].row(0), 1, observed.count() * observed.stride());
        }
        for (int cluster = 0; cluster < clusters_; ++cluster) {
            double cells = 0;
            for (int batch = 0; batch < observed.count(); ++batch) cells += observed.row(batch)[cluster];
            for (int batch = 0; batch < observed.count(); ++batch) {
                const double expected = cells * batches_.sizes[batch] / batches_.cells();
                // At most 2, so that a batch is not dragged into the cluster of a type that it lacks.
                const double lack = (2 * expected + 1) / (observed.row(batch)[cluster] + expected + 1);
                preference_[block].row(batch)[cluster] = static_cast<float>(std::pow(lack, diversity));
            }
        }
    }

    void tally(int block) {
        const std::vector<BatchRun>& runs = blocks_[block];
        const int stride = closeness_.stride();
        Points ofRun(static_cast<int>(runs.size()), clusters_);
        task_.forEach(runs.size(), [&](int run, int) {
            const float* preference = preference_[block].row(runs[run].batch);
            for (const int cell : runs[run].cells) {
                const float* closeness = closeness_.row(cell);
                addScaledRow(ofRun.row(run), closeness, 1 / dot(closeness, preference, stride), stride);
            }
            for (int cluster = 0; cluster < clusters_; ++cluster) ofRun.row(run)[cluster] *= preference[cluster];
        });
        held_[block] = Points(batches_.clusters(), clusters_);
        for (int run = 0; run < ofRun.count(); ++run)
            addScaledRow(held_[block].row(runs[run].batch), ofRun.row(run), 1, stride);
    }

    template <typename Visit>
    void forEachMembership(Visit visit) const {
        task_.forEach(runs_.size(), [&](int run, int) {
            for (const int cell : runs_[run].cells) {
                const float* closeness = closeness_.row(cell);
                const float* preference = preference_[cell % reassignedBlocks].row(runs_[run].batch);
                const float scale = 1 / dot(closeness, preference, closeness_.stride());
                for (int cluster = 0; cluster < clusters_; ++cluster) {
                    const float share = closeness[cluster] * preference[cluster] * scale;
                    if (share > negligibleMembership) visit(run, cell, cluster, share);
                }
            }
        });
    }

    const Partition& batches_;
    int clusters_;
    Task task_;
    std::vector<BatchRun> runs_;
    std::vector<std::vector<BatchRun>> blocks_;
    Points closeness_;                // Cells × clusters.
    std::vector<Points> preference_;  // For each block, batches × clusters.
    std::vector<Points> held_;        // The same shape: the block's summed memberships.
};

/// The ridge regression of each cluster's points on batch. With one batch a cell and a free intercept, it has a
/// closed form.
std::vector<Points> batchOffsets(const std::vector<SoftSums>& batches, const Partition& partition) {
    const Points& shape = batches.front().sums;
    std::vector<Points> offsets(batches.size(), Points(shape.count(), shape.dimensions()));
    for (int cluster = 0; cluster < shape.count(); ++cluster) {
        double share = 0;
        for (const SoftSums& batch : batches) share += batch.cells[cluster] / partition.cells();
        const auto ridge = [&](int batch) { return leastRidge + ridgeShare * share * partition.sizes[batch]; };
        for (int i = 0; i < shape.dimensions(); ++i) {
            double sum = 0, weight = 0;
            for (int batch = 0; batch < std::ssize(batches); ++batch) {
                const auto& [sums, cells] = batches[batch];
                const double shrinkage = ridge(batch) / (cells[cluster] + ridge(batch));
                sum += shrinkage * sums.row(cluster)[i];
                weight += shrinkage * cells[cluster];
            }
            const double intercept = weight > 0 ? sum / weight : 0;
            for (int batch = 0; batch < std::ssize(batches); ++batch) {
                const auto& [sums, cells] = batches[batch];
                offsets[batch].row(cluster)[i] = static_cast<float>(
                    (sums.row(cluster)[i] - cells[cluster] * intercept) / (cells[cluster] + ridge(batch)));
            }
        }
    }
    return offsets;
}

Points pooledSums(const std::vector<SoftSums>& batches) {
    Points pooled(batches.front().sums.count(), batches.front().sums.dimensions());
    for (const SoftSums& batch : batches)
        addScaledRow(pooled.row(0), batch.sums.row(0), 1, pooled.count() * pooled.stride());
    return pooled;
}

/// The first round sees these, because no soft cluster spans two batches that lie far apart. Every correction is
/// fitted to the points as they were, so a batch of other cell types is not left on top of the rest.
Points withoutBatchMeans(Points points, const Partition& batches) {
    Points means(batches.clusters(), points.dimensions());
    for (int cell = 0; cell < points.count(); ++cell) {
        const int batch = batches.clusterOf[cell];
        addScaledRow(means.row(batch), points.row(cell), 1.f / static_cast<float>(batches.sizes[batch]),
                     points.stride());
    }
    for (int cell = 0; cell < points.count(); ++cell) {
        addScaledRow(points.row(cell), means.row(batches.clusterOf[cell]), -1, points.stride());
    }
    return points;
}

Points firstSoftCentres(const Points& points, Seed seed, const Task& task) {
    const Points sample =
        directionsOf(points.select(Random(seed.stream("sample")).sample(points.count(), mostCellsForCentres)));
    const int clusters =
        std::min({std::max(2, points.count() / cellsPerSoftCluster), mostSoftClusters, points.count()});
    const Partition partition =
        kmeans(sample, {.clusters = clusters, .starts = 4, .maxIterations = 25, .seed = seed}, task).partition;
    Points centres(partition.clusters(), points.dimensions());
    for (int point = 0; point < sample.count(); ++point)
        addScaledRow(centres.row(partition.clusterOf[point]), sample.row(point), 1, sample.stride());
    return centres;
}

}  // namespace

Points harmonyFrom(const Points& points, const Partition& batches, const Points& centres, const HarmonyOptions& options,
                   const Task& task) {
    SoftClusters clusters(batches, centres.count(), task.quiet());
    Points corrected = withoutBatchMeans(points, batches);
    for (int round = 0; round < options.rounds; ++round) {
        const Points directions = directionsOf(std::move(corrected));
        clusters.assign(directions, directionsOf(round == 0 ? centres : pooledSums(clusters.sumsByBatch(directions))),
                        options.diversity);
        corrected = clusters.subtract(points, batchOffsets(clusters.sumsByBatch(points), batches));
        task.report((round + 1.0) / options.rounds);
    }
    return corrected;
}

Points harmony(const Points& points, const Partition& batches, const HarmonyOptions& options, const Task& task) {
    if (batches.clusters() < 2) return points;
    const Points centres = firstSoftCentres(withoutBatchMeans(points, batches), options.seed, task.part(0, 0.15));
    return harmonyFrom(points, batches, centres, options, task.part(0.15, 1));
}

}  // namespace cellproof
