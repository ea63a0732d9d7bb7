#include "io/repeated_samples.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <unordered_map>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "io/gene_join.hpp"
#include "io/table_reader.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/weighted_loop.hpp"

namespace cellproof {
namespace {

constexpr std::size_t fewestProbes = 8;
constexpr std::size_t mostProbes = 16;

using HashedCells = std::vector<std::pair<std::size_t, int>>;
using CellPairs = std::vector<std::pair<int, int>>;

/// Sorted by the hash of their barcode, without the barcodes that recur, as they may in a merged matrix.
HashedCells hashBarcodes(const std::vector<std::string>& ids) {
    HashedCells all;
    for (int cell = 0; cell < std::ssize(ids); ++cell) {
        const std::string_view barcode = barcodeIn(ids[cell]);
        all.emplace_back(std::hash<std::string>()(plainTitle(barcode.empty() ? ids[cell] : barcode)), cell);
    }
    std::ranges::sort(all);
    HashedCells unique;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto recursAt = [&](std::size_t other) { return other < all.size() && all[other].first == all[i].first; };
        if (!recursAt(i - 1) && !recursAt(i + 1)) unique.push_back(all[i]);
    }
    return unique;
}

CellPairs pairByBarcode(const HashedCells& a, const HashedCells& b) {
    CellPairs pairs;
    auto other = b.begin();
    for (const auto& [hash, cell] : a) {
        while (other != b.end() && other->first < hash) ++other;
        if (other != b.end() && other->first == hash) pairs.emplace_back(cell, other->second);
    }
    return pairs;
}

/// Two samples that share more barcodes than droplets do by chance. Plates do too, so the values have to tell.
struct Suspects {
    int a = 0;
    int b = 0;
    CellPairs probes;
};

std::vector<Suspects> findSuspects(std::span<const HashedCells> hashed, const Task& task) {
    std::vector<Suspects> suspects;
    for (int a = 0; a < std::ssize(hashed); ++a) {
        task.report(0);
        for (int b = 0; b < a; ++b) {
            CellPairs pairs = pairByBarcode(hashed[a], hashed[b]);
            if (pairs.size() < std::max(fewestProbes, std::min(hashed[a].size(), hashed[b].size()) / 20)) continue;
            // The earliest, so that the rest of the files need not be read.
            std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return std::max(pair.first, pair.second); });
            suspects.push_back({a, b, {pairs.begin(), pairs.begin() + std::min(pairs.size(), mostProbes)}});
        }
    }
    return suspects;
}

/// A table's names, as numbers that all samples share.
struct GeneNumbers {
    std::vector<int> ids;
    std::vector<int> symbols;
};

/// A few cells of one sample.
struct Probed {
    std::vector<int> cells;
    CountMatrix values;
    std::shared_ptr<const GeneNumbers> genes;

    template <typename Visit>
    void forEachEntry(int cell, Visit visit) const {
        values.forEachEntry(static_cast<int>(std::ranges::lower_bound(cells, cell) - cells.begin()), visit);
    }
};

std::vector<Probed> readProbes(std::span<const OpenedSample> samples, std::span<const Suspects> suspects,
                               const Task& task) {
    std::vector<std::set<int>> wanted(samples.size());
    for (const Suspects& pair : suspects) {
        for (const auto& [a, b] : pair.probes) {
            wanted[pair.a].insert(a);
            wanted[pair.b].insert(b);
        }
    }
    std::vector<Probed> probed(samples.size());
    std::vector<double> weights(samples.size());
    std::unordered_map<std::string_view, int> numbers;
    std::unordered_map<const Genes*, std::shared_ptr<const GeneNumbers>> numbered;
    const auto number = [&](std::string_view name) {
        return numbers.try_emplace(withoutVersion(name), static_cast<int>(numbers.size())).first->second;
    };
    for (std::size_t s = 0; s < samples.size(); ++s) {
        if (wanted[s].empty()) continue;
        weights[s] = static_cast<double>(samples[s].survey.entries + 1);
        probed[s].cells.assign(wanted[s].begin(), wanted[s].end());
        const Genes& genes = samples[s].genes();
        auto& known = numbered[&genes];
        if (!known) known = std::make_shared<GeneNumbers>(listFrom(genes.ids, number), listFrom(genes.symbols, number));
        probed[s].genes = known;
    }
    forEachWeighted(weights, task, [&](std::size_t s, const Task& own) {
        probed[s].values = readSample(samples[s].survey, probed[s].cells, samples[s].genes().count(), 0, own).genes;
    });
    return probed;
}

/// Each name's place in `to`, or `unassigned`.
std::vector<int> placesOfNames(const std::vector<int>& names, const std::vector<int>& to) {
    std::vector<int> placeOf(std::max(std::ranges::max(names), std::ranges::max(to)) + 1, unassigned);
    for (int place = 0; place < std::ssize(to); ++place) placeOf[to[place]] = place;
    return selectFrom(placeOf, names);
}

/// Correction and normalisation change a cell's values. But it keeps most of its genes, and stays more like itself
/// than like any other cell.
bool holdSameCells(const Probed& a, const Probed& b, const CellPairs& probes) {
    const auto matches = [](const std::vector<int>& places) {
        return std::ssize(places) - std::ranges::count(places, unassigned);
    };
    std::vector<int> geneInB = placesOfNames(a.genes->symbols, b.genes->symbols);
    if (std::vector<int> byId = placesOfNames(a.genes->ids, b.genes->ids); matches(byId) > 2 * matches(geneInB))
        geneInB = byId;
    std::vector<bool> isShared(b.genes->ids.size());
    for (const int gene : geneInB) {
        if (gene != unassigned) isShared[gene] = true;
    }

    std::vector<float> profile;
    const auto isOneCell = [&](int cellOfA, int cellOfB) {
        profile.assign(b.genes->ids.size(), 0);
        int genesOfA = 0;
        a.forEachEntry(cellOfA, [&](int gene, float value) {
            if (geneInB[gene] == unassigned) return;
            profile[geneInB[gene]] = value;
            ++genesOfA;
        });
        int genesOfB = 0;
        int genesOfBoth = 0;
        b.forEachEntry(cellOfB, [&](int gene, float) {
            genesOfB += isShared[gene];
            genesOfBoth += profile[gene] > 0;
        });
        if (genesOfBoth == 0 || 3 * genesOfBoth < 2 * std::min(genesOfA, genesOfB)) return false;
        const auto likeness = [&](int cell) {
            double product = 0;
            double total = 0;
            b.forEachEntry(cell, [&](int gene, double value) {
                product += std::sqrt(profile[gene] * value);
                if (isShared[gene]) total += value;
            });
            return total > 0 ? product / std::sqrt(total) : 0;
        };
        const double own = likeness(cellOfB);
        return std::ranges::all_of(
            probes, [&](const auto& probe) { return probe.second == cellOfB || likeness(probe.second) < own; });
    };
    std::size_t strangers = 0;
    for (const auto& [cellOfA, cellOfB] : probes) {
        strangers += !isOneCell(cellOfA, cellOfB);
        if (3 * strangers > probes.size()) return false;
    }
    return true;
}

/// Which samples hold the same cells.
class Repeats {
public:
    Repeats(std::span<const OpenedSample> samples, const Task& task) : samples_(samples), of_(samples.size()) {
        for (const OpenedSample& sample : samples) hashed_.push_back(hashBarcodes(sample.contents.barcodes));
        const std::vector<Suspects> suspects = findSuspects(hashed_, task.quiet());
        if (suspects.empty()) return;
        const std::vector<Probed> probed = readProbes(samples, suspects, task);
        for (const auto& [a, b, probes] : suspects) {
            task.report(1);
            if (!holdSameCells(probed[a], probed[b], probes)) continue;
            of_[a].push_back(b);
            of_[b].push_back(a);
        }
    }

    const std::vector<int>& of(int sample) const { return of_[sample]; }

    /// How many of the sample's cells have their barcode in none of `others`.
    int cellsNotIn(int sample, std::span<const int> others) const {
        std::set<int> found;
        for (const int other : others) {
            for (const auto& pair : pairByBarcode(hashed_[sample], hashed_[other])) found.insert(pair.first);
        }
        return static_cast<int>(hashed_[sample].size() - found.size());
    }

    /// The copy to keep has the lowest.
    auto rank(int index) const {
        const OpenedSample& sample = samples_[index];
        const bool isUnfiltered = sample.survey.droplets && !sample.origin.isFiltered;
        return std::tuple(sample.values.kind.value_or(ValueKind::scaled), isUnfiltered, isMerger(index),
                          sample.origin.isRaw, !sample.origin.isFiltered, -sample.survey.cells, -sample.survey.genes);
    }

private:
    /// Whether most of its cells are also in several samples that do not repeat each other.
    bool isMerger(int sample) const {
        std::vector<int> parts;
        std::ranges::copy_if(of(sample), std::back_inserter(parts), [&](int part) {
            return std::ranges::any_of(
                of(sample), [&](int other) { return other != part && std::ranges::count(of(part), other) == 0; });
        });
        return !parts.empty() && 5 * cellsNotIn(sample, parts) < samples_[sample].survey.cells;
    }

    std::span<const OpenedSample> samples_;
    std::vector<HashedCells> hashed_;
    std::vector<std::vector<int>> of_;
};

}  // namespace

void dropRepeatedSamples(std::vector<OpenedSample>& samples, const Choices& choices, std::vector<std::string>& notes,
                         const Task& task) {
    if (samples.size() < 2) return;
    const Repeats repeats(samples, task);
    std::vector<std::pair<decltype(repeats.rank(0)), int>> ranked;
    for (int sample = 0; sample < std::ssize(samples); ++sample) ranked.emplace_back(repeats.rank(sample), sample);
    std::ranges::sort(ranked);

    std::vector<bool> isKept(samples.size());
    std::vector<std::string> copies;
    std::vector<std::string> sentences;
    for (const auto& [rank, sample] : ranked) {
        std::vector<int> originals;
        std::ranges::copy_if(repeats.of(sample), std::back_inserter(originals), [&](int i) { return isKept[i]; });
        isKept[sample] = originals.empty();
        if (isKept[sample]) continue;
        std::vector<std::string> names;
        for (const int original : originals) names.push_back(samples[original].file);
        copies.push_back(samples[sample].file);
        sentences.push_back(copies.back() + " is left out, because it repeats the cells of " + listOf(names, 3) + ".");
        if (const int others = repeats.cellsNotIn(sample, originals); others > 0) {
            sentences.back() += " To read it, with its " + countOf(others, "other barcode") + ", open it alone.";
        }
    }
    if (copies.empty()) return;

    const Guess guess{.name = "repeats",
                      .title = "Matrices that repeat another's cells",
                      .value = "drop",
                      .options = {"drop", "keep"},
                      .reason = "Barcodes and values show that for " + listOf(copies, 3) + "."};
    if (decide(guess, choices, samples[ranked[0].second].contents.guesses) == "keep") return;
    std::ranges::move(sentences, std::back_inserter(notes));
    std::vector<OpenedSample> kept;
    for (std::size_t s = 0; s < samples.size(); ++s) {
        if (isKept[s]) kept.push_back(std::move(samples[s]));
    }
    samples = std::move(kept);
}

}  // namespace cellproof
