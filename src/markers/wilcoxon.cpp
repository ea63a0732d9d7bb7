#include "markers/wilcoxon.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/atoms.hpp"
#include "base/lists.hpp"
#include "markers/expression.hpp"
#include "matrix/gene_columns.hpp"

namespace cellproof {
namespace {

/// A radix sort, which works because positive floats are in the order of their bits. The result is in `column` or in
/// `spare`.
std::span<CellValue> sortedByValue(std::span<CellValue> column, std::vector<CellValue>& spare) {
    constexpr int bits = 11;
    constexpr int passes = 3;
    if (column.size() < 200) {
        std::ranges::sort(column, {}, &CellValue::value);
        return column;
    }
    const auto digit = [](CellValue entry, int pass) {
        return (std::bit_cast<std::uint32_t>(entry.value) >> (bits * pass)) & ((1 << bits) - 1);
    };
    std::array<std::array<int, 1 << bits>, passes> places{};
    for (const CellValue entry : column) {
        for (int pass = 0; pass < passes; ++pass) ++places[pass][digit(entry, pass)];
    }
    if (spare.size() < column.size()) spare.resize(column.size());
    std::span<CellValue> target(spare.data(), column.size());
    for (int pass = 0; pass < passes; ++pass) {
        std::exclusive_scan(places[pass].begin(), places[pass].end(), places[pass].begin(), 0);
        for (const CellValue entry : column) target[places[pass][digit(entry, pass)]++] = entry;
        std::swap(column, target);
    }
    return column;
}

/// Over the non-zeros of one gene in some cells.
struct Sums {
    double ranks = 0;
    double expression = 0;
    int detected = 0;

    void add(const Sums& other) {
        ranks += other.ranks;
        expression += other.expression;
        detected += other.detected;
    }
};

/// Numbers the clusters of all partitions in one row of slots. Slot 0 takes the unassigned cells. Cells that no
/// partition separates form an atom, and are added up once for all partitions.
struct Slots {
    std::vector<int> first{1};  // By partition, and then the number of slots.
    std::vector<int> atomOf;    // By cell.
    std::vector<std::vector<int>> ofAtom;

    Slots(std::span<const Partition* const> partitions, int cells) {
        Atoms atoms(cells);
        for (const Partition* partition : partitions) atoms.splitBy(partition->clusterOf.list());
        ofAtom.resize(atoms.examples.size());
        for (const Partition* partition : partitions) {
            for (std::size_t atom = 0; atom < ofAtom.size(); ++atom) {
                const int cluster = partition->clusterOf[atoms.examples[atom]];
                ofAtom[atom].push_back(cluster == unassigned ? 0 : first.back() + cluster);
            }
            first.push_back(first.back() + partition->clusters());
        }
        atomOf = std::move(atoms.atomOf);
    }
};

/// What a thread keeps from gene to gene.
struct RankingRoom {
    std::vector<CellValue> spare;
    std::vector<Sums> ofAtom;  // Zeros between genes.
    std::vector<int> touched;
};

/// Adds each rank, with ties averaged, to the slots of its atom, which `sorted` has in place of the cell. Returns the
/// expression summed over all cells.
double addRanks(std::span<const CellValue> sorted, int zeros, const Slots& slots, RankingRoom& room,
                std::span<Sums> sums) {
    room.ofAtom.resize(slots.ofAtom.size());
    room.touched.resize(slots.ofAtom.size() + 1);
    Sums* const ofAtom = room.ofAtom.data();
    int* touched = room.touched.data();
    for (int begin = 0, end = 0; begin < sorted.size(); begin = end) {
        while (end < sorted.size() && sorted[end].value == sorted[begin].value) ++end;
        const Sums one{zeros + (begin + end + 1) / 2.0, expressionOf(sorted[begin].value), 1};
        for (const CellValue entry : sorted.subspan(begin, end - begin)) {
            *touched = entry.cell;
            touched += ofAtom[entry.cell].detected == 0;
            ofAtom[entry.cell].add(one);
        }
    }
    double total = 0;
    for (const int atom : std::span(room.touched.data(), touched)) {
        const Sums own = std::exchange(ofAtom[atom], {});
        total += own.expression;
        for (const int slot : slots.ofAtom[atom]) sums[slot].add(own);
    }
    return total;
}

double zScore(const Sums& sums, double size, double zeros, double cells) {
    if (size == cells) return 0;
    const double ranks = sums.ranks + (size - sums.detected) * (zeros + 1) / 2;
    return (ranks - size * (cells + 1) / 2) / std::sqrt(size * (cells - size) * (cells + 1) / 12);
}

/// The highest first, and equal ones in their order. Whole numbers sort several times as fast as pairs.
std::vector<int> genesByZ(std::span<const RankSums::Tally> tallies) {
    std::vector<std::int64_t> keys(tallies.size());
    for (int gene = 0; gene < std::ssize(keys); ++gene) {
        const std::int64_t size = std::bit_cast<std::int32_t>(std::abs(tallies[gene].z));
        keys[gene] = (tallies[gene].z > 0 ? -size : size) << 32 | gene;
    }
    std::sort(keys.begin(), keys.end());
    return listFrom(keys, [](std::int64_t key) { return static_cast<int>(key); });
}

/// In order of z, the largest p of those that remain is where the positive and the negative z meet.
void adjustP(std::vector<Marker>& markers) {
    const int count = static_cast<int>(markers.size());
    int down = static_cast<int>(std::ranges::count_if(markers, [](const Marker& marker) { return marker.z > 0; }));
    int up = down - 1;
    double least = 1;
    for (int rank = count; rank > 0; --rank) {
        const bool takeUp = down == count || (up >= 0 && markers[up].p > markers[down].p);
        Marker& marker = markers[takeUp ? up-- : down++];
        least = std::min(least, marker.p * count / rank);
        marker.adjustedP = least;
    }
}

}  // namespace

std::vector<Marker> RankSums::markers(int cluster) const {
    const double inside = sizes[cluster];
    const double outside = std::max(1, cells - sizes[cluster]);
    std::vector<Marker> all;
    all.reserve(detected.size());
    for (const int gene : genesByZ(tallies[cluster])) {
        const Tally& tally = tallies[cluster][gene];
        const double fold =
            (std::expm1(tally.expression / inside) + 1e-9) / (std::expm1(tally.expressionOutside / outside) + 1e-9);
        all.push_back({.gene = gene,
                       .z = tally.z,
                       .p = std::erfc(std::abs(tally.z) / std::numbers::sqrt2),
                       .logFoldChange = std::log2(fold),
                       .detectedInside = tally.detected / inside,
                       .detectedOutside = (detected[gene] - tally.detected) / outside});
    }
    adjustP(all);
    return all;
}

std::vector<RankSums> wilcoxon(const CountMatrix& counts, std::span<const double> totals,
                               std::span<const Partition* const> partitions, const Task& task) {
    const int cells = counts.cells();
    std::vector<RankSums> results;
    for (const Partition* partition : partitions) {
        results.push_back({cells, partition->sizes, std::vector<int>(counts.genes()),
                           std::vector(partition->sizes.size(), std::vector<RankSums::Tally>(counts.genes()))});
    }
    const Slots slots(partitions, cells);
    std::vector<RankingRoom> rooms(task.threads());
    forEachGene(counts, task, [&](int gene, std::span<CellValue> column, int thread) {
        if (column.empty()) return;
        // The logarithm keeps the order, so shares are ranked. Equal fractions then tie exactly.
        for (CellValue& entry : column)
            entry = {slots.atomOf[entry.cell], static_cast<float>(entry.value / totals[entry.cell])};
        const int zeros = cells - static_cast<int>(column.size());
        std::vector<Sums> sums(slots.first.back());
        const double total = addRanks(sortedByValue(column, rooms[thread].spare), zeros, slots, rooms[thread], sums);
        for (int p = 0; p < results.size(); ++p) {
            RankSums& result = results[p];
            result.detected[gene] = cells - zeros;
            for (int cluster = 0; cluster < result.sizes.size(); ++cluster) {
                const Sums& inside = sums[slots.first[p] + cluster];
                result.tallies[cluster][gene] = {
                    static_cast<float>(zScore(inside, result.sizes[cluster], zeros, cells)),
                    static_cast<float>(inside.expression), static_cast<float>(total - inside.expression),
                    inside.detected};
            }
        }
    });
    return results;
}

}  // namespace cellproof
