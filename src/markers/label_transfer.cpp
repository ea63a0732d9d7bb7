#include "markers/label_transfer.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/select.hpp"
#include "markers/expression.hpp"

namespace cellproof {
namespace {

constexpr int cellsLabelledTogether = 256;
constexpr int markersOfCommunity = 20;

float levelOfShare(float share) {
    return share > 0 ? std::log(1 + 1e4f * share) : 0;
}

/// Gives mean 0 and length 1, so that a dot product is a correlation. Equal values become 0.
void standardise(std::span<float> values) {
    const float mean = std::accumulate(values.begin(), values.end(), 0.0f) / static_cast<float>(values.size());
    float squares = 0;
    for (float& value : values) {
        value -= mean;
        squares += value * value;
    }
    const float scale = squares > 1e-6f ? 1 / std::sqrt(squares) : 0;
    for (float& value : values) value *= scale;
}

/// The cells, as shares of their counts in the genes that the profiles have too.
struct CellShares {
    const CountMatrix& counts;
    std::vector<float> totals;

    /// `columnOf` leads from a gene to its place in `sums`.
    void addTo(float* sums, int cell, float weight, std::span<const int> columnOf) const {
        if (totals[cell] <= 0) return;
        counts.forEachEntry(cell, [&, scale = weight / totals[cell]](int gene, float value) {
            if (columnOf[gene] != unassigned) sums[columnOf[gene]] += scale * value;
        });
    }
};

/// The profiles on the genes that differ most between them.
struct Candidates {
    std::vector<int> columnOf;  // By gene of the cells.
    Points standardised, meanLogs;

    Candidates(const LabelProfiles& profiles, std::span<const int> sharedColumnOf, int genes) {
        std::vector<float> ranges;
        for (int column = 0; column < profiles.meanLogs.dimensions(); ++column) {
            float low = profiles.meanLogs.row(0)[column], high = low;
            for (int row = 1; row < profiles.count(); ++row) {
                low = std::min(low, profiles.meanLogs.row(row)[column]);
                high = std::max(high, profiles.meanLogs.row(row)[column]);
            }
            ranges.push_back(high - low);
        }
        const std::vector<int> chosen = placesOfHighest(ranges, genes);
        standardised = meanLogs = Points(profiles.count(), static_cast<int>(chosen.size()));
        std::vector<int> placeOf(ranges.size(), unassigned);
        for (int place = 0; place < std::ssize(chosen); ++place) {
            placeOf[chosen[place]] = place;
            for (int row = 0; row < profiles.count(); ++row) {
                standardised.row(row)[place] = levelOfShare(profiles.shares.row(row)[chosen[place]]);
                meanLogs.row(row)[place] = profiles.meanLogs.row(row)[chosen[place]];
            }
        }
        for (int row = 0; row < profiles.count(); ++row) standardise({standardised.row(row), chosen.size()});
        for (const int column : sharedColumnOf) columnOf.push_back(column == unassigned ? column : placeOf[column]);
    }
};

/// Decides between two profiles on their markers against each other.
class Duel {
public:
    Duel(const Candidates& candidates, int first, int second, int genes) {
        const Points& meanLogs = candidates.meanLogs;
        std::vector<float> lead(meanLogs.dimensions());
        for (const auto& [own, other] : {std::pair{first, second}, {second, first}}) {
            std::transform(meanLogs.row(own), meanLogs.row(own) + lead.size(), meanLogs.row(other), lead.begin(),
                           std::minus());
            std::ranges::copy(placesOfHighest(lead, std::min(genes, meanLogs.dimensions() / 2)),
                              std::back_inserter(columns_));
        }
        const auto onMarkers = [&](int row) {
            std::vector<float> levels;
            for (const int column : columns_) levels.push_back(candidates.standardised.row(row)[column]);
            standardise(levels);
            return levels;
        };
        std::ranges::transform(onMarkers(first), onMarkers(second), std::back_inserter(weights_), std::minus());
    }

    /// Whether the cell correlates at least as well with the first. The weights sum to 0, so its own mean drops out.
    bool firstWins(std::span<const float> levels) const {
        float lead = 0;
        for (std::size_t place = 0; place < columns_.size(); ++place) lead += weights_[place] * levels[columns_[place]];
        return lead >= 0;
    }

private:
    std::vector<int> columns_;
    std::vector<float> weights_;
};

using Duels = std::map<std::pair<int, int>, Duel>;

/// Standardised, and padded as a row of Points is.
std::vector<float> pooledLevels(int cell, const CellShares& cells, const Graph& graph, const Candidates& candidates,
                                int neighbours) {
    std::vector<float> levels(candidates.standardised.stride()), weights;
    const std::span<const Edge> edges = graph.edgesOf(cell);
    std::ranges::transform(edges, std::back_inserter(weights), &Edge::weight);
    cells.addTo(levels.data(), cell, 1, candidates.columnOf);
    float pooled = 1;
    for (const int edge : placesOfHighest(weights, neighbours)) {
        cells.addTo(levels.data(), edges[edge].to, weights[edge], candidates.columnOf);
        pooled += weights[edge];
    }
    for (float& level : levels) level = levelOfShare(level / pooled);
    standardise(std::span(levels).first(candidates.standardised.dimensions()));
    return levels;
}

/// The best profile of each of the best labels meets the winner so far.
int winningProfile(std::span<const float> levels, std::span<const float> correlations, std::span<const int> labelOf,
                   const Candidates& candidates, const TransferOptions& options, Duels& duels) {
    std::vector<int> met;
    int winner = unassigned;
    for (const int rival : placesOfHighest(correlations, static_cast<int>(correlations.size()))) {
        if (std::ssize(met) == options.finalists) break;
        if (std::ranges::count(met, labelOf[rival]) > 0) continue;
        met.push_back(labelOf[rival]);
        if (winner == unassigned || !duels.try_emplace({winner, rival}, candidates, winner, rival, options.duelGenes)
                                         .first->second.firstWins(levels))
            winner = rival;
    }
    return winner;
}

/// Expression in all shared genes: as it is, and as it would be if each cell were just like its profile.
struct Expectation {
    std::vector<float> found, expected;
};

Expectation expectationOf(std::span<const int> members, std::span<const int> profileOf, const LabelProfiles& profiles,
                          const CellShares& cells, std::span<const int> columnOf) {
    const int columns = profiles.shares.dimensions();
    Expectation community{std::vector<float>(columns), std::vector<float>(columns)};
    const float weight = 1 / static_cast<float>(members.size());
    std::map<int, float> weightOf;
    for (const int cell : members) {
        cells.addTo(community.found.data(), cell, weight, columnOf);
        weightOf[profileOf[cell]] += weight;
    }
    for (int column = 0; column < columns; ++column) {
        float share = 0;
        for (const auto& [row, part] : weightOf) share += part * profiles.shares.row(row)[column];
        community.expected[column] = levelOfShare(share);
        community.found[column] = levelOfShare(community.found[column]);
    }
    return community;
}

/// Each gene's level in the profiles that do not have it as a marker: their lower quartile.
std::vector<float> restingLevels(const LabelProfiles& profiles) {
    std::vector<float> resting, shares(profiles.count());
    for (int column = 0; column < profiles.shares.dimensions(); ++column) {
        for (int row = 0; row < profiles.count(); ++row) shares[row] = profiles.shares.row(row)[column];
        const auto quartile = shares.begin() + (profiles.count() - 1) / 4;
        std::ranges::nth_element(shares, quartile);
        resting.push_back(levelOfShare(*quartile));
    }
    return resting;
}

/// How far some markers rise in one data set, and how much of that rise the other data set has too.
struct Rise {
    float claimed = 0, confirmed = 0;

    void add(float claim, float other) {
        if (claim <= 0) return;
        claimed += claim;
        confirmed += std::clamp(other, 0.0f, claim);
    }
    bool isBelow(float share) const { return confirmed <= share * claimed; }
};

/// Whether the community has the markers of its labels. Those that are off elsewhere come first, because a protocol
/// changes how high a gene is far more than whether it is on.
Rise labelMarkers(const Expectation& community, std::span<const float> resting) {
    std::vector<float> merit;
    for (std::size_t gene = 0; gene < resting.size(); ++gene)
        merit.push_back(community.expected[gene] - 2 * resting[gene]);
    Rise rise;
    for (const int gene : placesOfHighest(merit, markersOfCommunity))
        rise.add(community.expected[gene] - resting[gene], community.found[gene] - resting[gene]);
    return rise;
}

/// Whether its labels account for its own markers against the other cells. Both sides are differences within one data
/// set, so the protocols cancel. `share` is its share of `all`.
Rise ownMarkers(const Expectation& community, const Expectation& all, float share) {
    std::vector<float> leads;
    std::ranges::transform(community.found, all.found, std::back_inserter(leads), std::minus());
    Rise rise;
    for (const int gene : share < 1 ? placesOfHighest(leads, markersOfCommunity) : std::vector<int>())
        rise.add(leads[gene] / (1 - share), (community.expected[gene] - all.expected[gene]) / (1 - share));
    return rise;
}

/// The cells of the communities that are like no profile. Markers of its own do not suffice for that, since a state
/// such as a response to interferon adds some to a known type.
std::vector<int> foreignCells(const Partition& communities, std::span<const int> profileOf,
                              const LabelProfiles& profiles, const CellShares& cells, std::span<const int> columnOf,
                              const Task& task) {
    std::vector<std::vector<int>> members(communities.clusters());
    for (int cell = 0; cell < communities.cells(); ++cell) members[communities.clusterOf[cell]].push_back(cell);
    std::vector<Expectation> each(members.size());
    task.forEach(members.size(), [&](std::size_t place, int) {
        each[place] = expectationOf(members[place], profileOf, profiles, cells, columnOf);
    });
    const std::vector<float> resting = restingLevels(profiles);
    const auto shareOf = [&](int place) {
        return static_cast<float>(communities.sizes[place]) / static_cast<float>(communities.cells());
    };
    Expectation all{std::vector<float>(resting.size()), std::vector<float>(resting.size())};
    for (int place = 0; place < communities.clusters(); ++place) {
        for (std::size_t gene = 0; gene < resting.size(); ++gene) {
            all.found[gene] += shareOf(place) * each[place].found[gene];
            all.expected[gene] += shareOf(place) * each[place].expected[gene];
        }
    }
    std::vector<int> foreign;
    for (int place = 0; place < communities.clusters(); ++place) {
        const Rise own = ownMarkers(each[place], all, shareOf(place));
        const bool standsApart = own.claimed > markersOfCommunity && own.isBelow(0.25f);
        if (labelMarkers(each[place], resting).isBelow(standsApart ? 0.5f : 0.25f))
            std::ranges::copy(members[place], std::back_inserter(foreign));
    }
    return foreign;
}

}  // namespace

TransferredLabels transferLabels(const LabelProfiles& profiles, const CountMatrix& counts,
                                 std::span<const int> columnOf, const Graph& graph, const Partition& communities,
                                 const TransferOptions& options, const Task& task) {
    CellShares cells{counts, std::vector<float>(counts.cells())};
    task.part(0, 0.05).forEachBlock(counts.cells(), cellsLabelledTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            counts.forEachEntry(
                cell, [&](int gene, float value) { cells.totals[cell] += columnOf[gene] == unassigned ? 0 : value; });
        }
    });
    const Candidates candidates(profiles, columnOf, options.genes);
    std::vector<int> profileOf(counts.cells());
    std::vector<float> fit(counts.cells());
    std::vector<Duels> duels(task.threads());
    task.part(0.05, 0.9).forEachBlock(counts.cells(), cellsLabelledTogether, [&](int begin, int end, int thread) {
        const Points& rows = candidates.standardised;
        std::vector<float> correlations(rows.count());
        for (int cell = begin; cell < end; ++cell) {
            const std::vector<float> levels = pooledLevels(cell, cells, graph, candidates, options.neighbours);
            for (int row = 0; row < rows.count(); ++row)
                correlations[row] = dot(levels.data(), rows.row(row), rows.stride());
            profileOf[cell] =
                winningProfile(levels, correlations, profiles.labelOf, candidates, options, duels[thread]);
            fit[cell] = std::ranges::max(correlations);
        }
    });
    TransferredLabels labels{selectFrom(profiles.labelOf, profileOf), std::move(fit)};
    for (const int cell : foreignCells(communities, profileOf, profiles, cells, columnOf, task.part(0.9, 1)))
        labels.labelOf[cell] = unassigned;
    return labels;
}

}  // namespace cellproof
