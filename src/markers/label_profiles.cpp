#include "markers/label_profiles.hpp"

#include <algorithm>
#include <array>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "markers/expression.hpp"

namespace cellproof {
namespace {

constexpr int mostHalvings = 3;
constexpr int fewestCellsOfKind = 20;
constexpr int genesForHalving = 500;
constexpr int genesThatTellKinds = 20;  // They must differ e-fold on average.

struct KindOfCell {
    std::vector<float> shares, meanLogs, variances;
};

void forEachShare(const CountMatrix& counts, int cell, const auto& visit) {
    double total = 0;
    counts.forEachEntry(cell, [&](int, float value) { total += value; });
    counts.forEachEntry(cell, [&](int gene, float value) { visit(gene, value / total); });
}

KindOfCell describeKind(const CountMatrix& counts, std::span<const int> cells) {
    std::vector<std::array<double, 3>> sums(counts.genes());
    for (const int cell : cells) {
        forEachShare(counts, cell, [&](int gene, double share) {
            const double level = expressionOf(share);
            sums[gene] = {sums[gene][0] + share, sums[gene][1] + level, sums[gene][2] + level * level};
        });
    }
    KindOfCell kind;
    const auto size = static_cast<double>(cells.size());
    for (const auto& [shares, levels, squares] : sums) {
        kind.shares.push_back(static_cast<float>(shares / size));
        kind.meanLogs.push_back(static_cast<float>(levels / size));
        kind.variances.push_back(static_cast<float>((squares - levels * levels / size) / size));
    }
    return kind;
}

/// The expression of the most variable genes, centred.
Points variableLevels(const CountMatrix& counts, std::span<const int> cells, const KindOfCell& kind) {
    const std::vector<int> genes = placesOfHighest(kind.variances, genesForHalving);
    Points levels(static_cast<int>(cells.size()), static_cast<int>(genes.size()));
    std::vector<int> columnOf(counts.genes(), unassigned);
    for (int column = 0; column < levels.dimensions(); ++column) columnOf[genes[column]] = column;
    for (int row = 0; row < levels.count(); ++row) {
        float* own = levels.row(row);
        for (int column = 0; column < levels.dimensions(); ++column) own[column] = -kind.meanLogs[genes[column]];
        forEachShare(counts, cells[row], [&](int gene, double share) {
            if (columnOf[gene] != unassigned) own[columnOf[gene]] += static_cast<float>(expressionOf(share));
        });
    }
    return levels;
}

/// By power iteration.
std::vector<float> mainAxis(const Points& centred) {
    constexpr int iterations = 15;
    std::vector<float> axis(centred.row(0), centred.row(0) + centred.stride());
    for (int iteration = 0; iteration < iterations; ++iteration) {
        std::vector<float> next(axis.size());
        for (int row = 0; row < centred.count(); ++row) {
            const float along = dot(centred.row(row), axis.data(), centred.stride());
            for (int column = 0; column < centred.stride(); ++column) next[column] += along * centred.row(row)[column];
        }
        const float length = std::sqrt(dot(next.data(), next.data(), centred.stride()));
        for (int column = 0; length > 0 && column < centred.stride(); ++column) axis[column] = next[column] / length;
    }
    return axis;
}

/// The rows of two means, from a cut across the main axis. Nothing unless they are two kinds of cell.
std::vector<std::vector<int>> twoKinds(const Points& centred) {
    constexpr int rounds = 6;
    std::vector<float> axis = mainAxis(centred);
    float middle = 0;
    std::vector<std::vector<int>> halves;
    for (int round = 0; round < rounds; ++round) {
        halves.assign(2, {});
        for (int row = 0; row < centred.count(); ++row)
            halves[dot(centred.row(row), axis.data(), centred.stride()) > middle].push_back(row);
        Points means(2, centred.dimensions());
        for (int half = 0; half < 2; ++half) {
            for (const int row : halves[half]) {
                for (int column = 0; column < means.stride(); ++column)
                    means.row(half)[column] += centred.row(row)[column] / static_cast<float>(halves[half].size());
            }
        }
        std::transform(means.row(1), means.row(1) + means.stride(), means.row(0), axis.begin(), std::minus());
        middle = (dot(means.row(0), axis.data(), means.stride()) + dot(means.row(1), axis.data(), means.stride())) / 2;
    }
    for (float& difference : axis) difference = std::abs(difference);
    float apart = 0;
    for (const int gene : placesOfHighest(axis, genesThatTellKinds)) apart += axis[gene];
    if (apart < genesThatTellKinds || std::min(halves[0].size(), halves[1].size()) < fewestCellsOfKind) halves.clear();
    return halves;
}

void addKinds(const CountMatrix& counts, const std::vector<int>& cells, int halvings, std::vector<KindOfCell>& kinds) {
    KindOfCell kind = describeKind(counts, cells);
    std::vector<std::vector<int>> halves;
    if (halvings < mostHalvings && std::ssize(cells) >= 2 * fewestCellsOfKind)
        halves = twoKinds(variableLevels(counts, cells, kind));
    for (const std::vector<int>& half : halves) addKinds(counts, selectFrom(cells, half), halvings + 1, kinds);
    if (halves.empty()) kinds.push_back(std::move(kind));
}

}  // namespace

std::vector<int> placesOfHighest(std::span<const float> values, int most) {
    std::vector<int> places = allPlaces(values.size());
    const auto end = places.begin() + std::min(most, static_cast<int>(values.size()));
    std::ranges::partial_sort(places, end, {}, [&](int place) { return std::pair(-values[place], place); });
    return {places.begin(), end};
}

LabelProfiles LabelProfiles::over(std::span<const int> columnOf, int columns) const {
    LabelProfiles moved{labelOf, {count(), columns}, {count(), columns}};
    for (int row = 0; row < count(); ++row) {
        float *share = moved.shares.row(row), *meanLog = moved.meanLogs.row(row);
        double total = 0;
        for (int gene = 0; gene < shares.dimensions(); ++gene) {
            if (columnOf[gene] == unassigned) continue;
            total += shares.row(row)[gene];
            share[columnOf[gene]] += shares.row(row)[gene];
            meanLog[columnOf[gene]] = std::max(meanLog[columnOf[gene]], meanLogs.row(row)[gene]);
        }
        for (int column = 0; total > 0 && column < columns; ++column) share[column] /= static_cast<float>(total);
    }
    return moved;
}

LabelProfiles profileLabels(const CountMatrix& counts, std::span<const int> labelOf, const Task& task) {
    std::vector<std::vector<int>> cellsOf;
    for (int cell = 0; cell < counts.cells(); ++cell) {
        if (labelOf[cell] == unassigned || counts.detected(cell) == 0) continue;
        if (labelOf[cell] >= std::ssize(cellsOf)) cellsOf.resize(labelOf[cell] + 1);
        cellsOf[labelOf[cell]].push_back(cell);
    }
    std::vector<std::vector<KindOfCell>> kindsOf(cellsOf.size());
    task.forEach(cellsOf.size(), [&](std::size_t label, int) {
        if (!cellsOf[label].empty()) addKinds(counts, cellsOf[label], 0, kindsOf[label]);
    });
    LabelProfiles profiles;
    for (int label = 0; label < std::ssize(kindsOf); ++label)
        profiles.labelOf.insert(profiles.labelOf.end(), kindsOf[label].size(), label);
    profiles.shares = profiles.meanLogs = Points(static_cast<int>(profiles.labelOf.size()), counts.genes());
    for (int row = 0; const std::vector<KindOfCell>& kinds : kindsOf) {
        for (const KindOfCell& kind : kinds) {
            std::ranges::copy(kind.shares, profiles.shares.row(row));
            std::ranges::copy(kind.meanLogs, profiles.meanLogs.row(row++));
        }
    }
    return profiles;
}

}  // namespace cellproof
