#include "refine/icim_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <set>

#include "base/lists.hpp"
#include "base/points.hpp"
#include "prep/moments.hpp"
#include "prep/weighted_rows.hpp"

namespace cellproof {
namespace {

constexpr int genesPerItem = 128;
constexpr double unranked = -std::numeric_limits<double>::infinity();

/// A gene whose peak is high enough.
struct Candidate {
    int gene = 0;
    std::span<const CellValue> column;
    Moments moments;
    int cellsOn = 0;
    double score = unranked;
};

std::vector<Candidate> candidatesOf(const IcimColumns& columns, const IcimOptions& options, const Task& task) {
    std::vector<Candidate> candidates(columns.size());
    task.forEachBlock(static_cast<int>(columns.size()), genesPerItem, [&](int begin, int end, int) {
        for (int gene = begin; gene < end; ++gene) {
            Candidate candidate{gene, columns[gene]};
            float peak = 0;
            for (const CellValue& entry : candidate.column) {
                candidate.moments.add(entry.value);
                candidate.cellsOn += entry.value >= options.offBelow;
                peak = std::max(peak, entry.value);
            }
            if (peak > options.minPeak) candidates[gene] = candidate;
        }
    });
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.column.empty(); });
    return candidates;
}

/// The z-score of each log dispersion within its bin of means. Constant genes, and those alone in a bin, get none.
void scoreDispersions(std::vector<Candidate>& candidates, int cells, int bins) {
    const auto meanOf = [&](const Candidate& candidate) { return candidate.moments.mean(cells); };
    const double lowest = meanOf(std::ranges::min(candidates, {}, meanOf));
    const double width = (meanOf(std::ranges::max(candidates, {}, meanOf)) - lowest) / bins;
    std::vector<std::vector<Candidate*>> members(bins);
    for (Candidate& candidate : candidates) {
        const double mean = meanOf(candidate), variance = candidate.moments.populationVariance(cells);
        if (variance == 0) continue;
        candidate.score = std::log10(variance / mean);
        const int bin = width > 0 ? static_cast<int>(std::ceil((mean - lowest) / width)) - 1 : 0;
        members[std::clamp(bin, 0, bins - 1)].push_back(&candidate);
    }
    for (const std::vector<Candidate*>& bin : members) {
        Moments scores;
        for (const Candidate* member : bin) scores.add(member->score);
        const int size = static_cast<int>(bin.size());
        const double mean = scores.mean(size), deviation = std::sqrt(scores.populationVariance(size));
        for (Candidate* member : bin) member->score = deviation > 0 ? (member->score - mean) / deviation : unranked;
    }
}

/// Places among the candidates.
std::vector<int> chooseSeeds(const std::vector<Candidate>& candidates, const IcimOptions& options) {
    const std::vector<int> ranking =
        placesSortedBy(candidates.size(), [&](int place) { return -candidates[place].score; });

    const std::set<int> excluded(options.excluded.begin(), options.excluded.end());
    std::set<double> scoresTaken;
    std::vector<int> seeds;
    const auto addBest = [&](const std::function<bool(int)>& eligible) {
        int left = options.seeds;
        for (const int place : ranking) {
            const Candidate& candidate = candidates[place];
            if (!eligible(candidate.gene)) continue;
            if (left-- == 0) return;
            if (!excluded.contains(candidate.gene) && scoresTaken.insert(candidate.score).second)
                seeds.push_back(place);
        }
    };
    addBest([](int) { return true; });
    for (const std::vector<int>& list : options.seedLists) {
        const std::set<int> listed(list.begin(), list.end());
        addBest([&](int gene) { return listed.contains(gene); });
    }
    return seeds;
}

std::vector<int> highestCells(std::span<const CellValue> column, int count) {
    std::vector<CellValue> top(std::min<std::size_t>(count, column.size()));
    std::ranges::partial_sort_copy(column, top, [](const CellValue& a, const CellValue& b) {
        return a.value != b.value ? a.value > b.value : a.cell < b.cell;
    });
    std::vector<int> cells(top.size());
    std::ranges::transform(top, cells.begin(), &CellValue::cell);
    return cells;
}

/// Finds the seeds that a gene is a partner of. Single precision screens all seeds at once, and double precision
/// decides.
class SeedTable {
public:
    SeedTable(const std::vector<Candidate>& candidates, const std::vector<int>& seeds, int cells,
              const IcimOptions& options)
        : options_(options), cells_(cells), standardised_(cells, static_cast<int>(seeds.size())) {
        for (const int place : seeds) {
            const Candidate& gene = candidates[place];
            DenseSeed seed{&gene, std::vector<float>(cells), highestCells(gene.column, options.leaveOut)};
            for (const auto [cell, value] : gene.column) seed.values[cell] = value;
            const double mean = gene.moments.mean(cells), length = std::sqrt(gene.moments.squaredDeviations(cells));
            for (int cell = 0; cell < cells && canCorrelate(gene); ++cell) {
                standardised_.row(cell)[seeds_.size()] = static_cast<float>((seed.values[cell] - mean) / length);
            }
            seeds_.push_back(std::move(seed));
        }
    }

    std::vector<int> seedsOf(const Candidate& gene) const {
        if (!canCorrelate(gene)) return {};
        constexpr double roundingMargin = 0.01;
        const double screen =
            (options_.correlation - roundingMargin) * std::sqrt(gene.moments.squaredDeviations(cells_));
        std::vector<int> found, highest;
        // The seeds are centred, so the gene need not be, and its zeros cost nothing.
        std::vector<float> products(standardised_.stride());
        addWeightedRows(gene.column, standardised_, products.data());
        for (int seed = 0; seed < std::ssize(seeds_); ++seed) {
            if (std::abs(products[seed]) <= screen || seeds_[seed].gene == &gene) continue;
            if (highest.empty()) highest = highestCells(gene.column, options_.leaveOut);
            if (arePartners(seeds_[seed], gene, highest)) found.push_back(seed);
        }
        return found;
    }

private:
    struct DenseSeed {
        const Candidate* gene = nullptr;
        std::vector<float> values;
        std::vector<int> highest;
    };

    /// Without its highest cells, a gene must still vary.
    bool canCorrelate(const Candidate& gene) const {
        return std::ssize(gene.column) > options_.leaveOut && gene.moments.squaredDeviations(cells_) > 0;
    }

    bool arePartners(const DenseSeed& seed, const Candidate& gene, std::vector<int> leftOut) const {
        for (const int cell : seed.highest) {
            if (std::ranges::count(leftOut, cell) == 0) leftOut.push_back(cell);
        }
        std::ranges::sort(leftOut);
        return correlate(seed, gene, {}) && correlate(seed, gene, leftOut);
    }

    /// `leftOut` ascends, as the cells of a column do.
    static void forEachBut(std::span<const CellValue> column, std::span<const int> leftOut, auto visit) {
        auto from = column.begin();
        for (const int cell : leftOut) {
            const auto to = std::ranges::lower_bound(from, column.end(), cell, {}, &CellValue::cell);
            std::for_each(from, to, visit);
            from = to + (to != column.end() && to->cell == cell);
        }
        std::for_each(from, column.end(), visit);
    }

    bool correlate(const DenseSeed& seed, const Candidate& gene, std::span<const int> leftOut) const {
        const auto momentsOf = [&](const Candidate& candidate) {
            if (leftOut.empty()) return candidate.moments;
            Moments moments;
            forEachBut(candidate.column, leftOut, [&](CellValue entry) { moments.add(entry.value); });
            return moments;
        };
        double products = 0;
        forEachBut(gene.column, leftOut,
                   [&](CellValue entry) { products += double{entry.value} * seed.values[entry.cell]; });
        const int cells = cells_ - static_cast<int>(leftOut.size());
        const Moments a = momentsOf(*seed.gene), b = momentsOf(gene);
        const double lengths = std::sqrt(a.squaredDeviations(cells) * b.squaredDeviations(cells));
        return lengths > 0 && std::abs(products - a.sum * b.mean(cells)) > options_.correlation * lengths;
    }

    const IcimOptions& options_;
    int cells_;
    Points standardised_;  // Cells × seeds. Each seed is centred and has unit length.
    std::vector<DenseSeed> seeds_;
};

}  // namespace

std::vector<int> searchIcimGenes(const IcimColumns& columns, int cells, const IcimOptions& options, const Task& task) {
    std::vector<Candidate> candidates = candidatesOf(columns, options, task);
    if (candidates.empty()) return {};
    scoreDispersions(candidates, cells, options.bins);
    const std::vector<int> seeds = chooseSeeds(candidates, options);

    const SeedTable table(candidates, seeds, cells, options);
    const int count = static_cast<int>(candidates.size());
    std::vector<std::vector<int>> seedsOf(count);
    task.forEachBlock(count, genesPerItem, [&](int begin, int end, int) {
        for (int place = begin; place < end; ++place) seedsOf[place] = table.seedsOf(candidates[place]);
    });
    std::vector<int> partners(seeds.size());
    for (const std::vector<int>& ofGene : seedsOf) {
        for (const int seed : ofGene) ++partners[seed];
    }
    for (int seed = 0; seed < std::ssize(seeds); ++seed) seedsOf[seeds[seed]].push_back(seed);

    std::vector<int> genes;
    const auto survives = [&](int seed) { return partners[seed] >= options.minPartners; };
    for (int place = 0; place < count; ++place) {
        const double off = static_cast<double>(cells - candidates[place].cellsOn) / cells;
        if (off > options.minOff && off < options.maxOff && std::ranges::any_of(seedsOf[place], survives)) {
            genes.push_back(candidates[place].gene);
        }
    }
    return genes;
}

}  // namespace cellproof
