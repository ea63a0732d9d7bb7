#include "score/label_scores.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "score/ari.hpp"

namespace cellproof {
namespace {

constexpr const char* noName = "unresolved";

LabelFit fitOfRow(std::span<const int> row, const std::vector<int>& clusterSizes) {
    const auto best = static_cast<int>(std::ranges::max_element(row) - row.begin());
    const int cells = std::reduce(row.begin(), row.end());
    const double inside = row[best];
    return {cells, best, inside / cells, inside / clusterSizes[best]};
}

}  // namespace

std::vector<LabelFit> fitOfEachLabel(const Contingency& table) {
    const std::vector<int> clusterSizes = table.clusterSizes();
    std::vector<LabelFit> fits(table.labels());
    for (int label = 0; label < table.labels(); ++label) fits[label] = fitOfRow(table.row(label), clusterSizes);
    return fits;
}

LabelFit fitOfLabels(const Contingency& table, std::span<const int> labels) {
    return fitOfRow(table.selectLabels(labels).clusterSizes(), table.clusterSizes());
}

double bestResolved(const Contingency& table, std::span<const int> labels) {
    const std::vector<LabelFit> fits = fitOfEachLabel(table);
    double best = 0;
    for (const int label : labels) best = std::max(best, std::min(fits[label].recovery, fits[label].purity));
    return best;
}

double overlap(const Contingency& table, int first, int second) {
    const std::vector<int> sizes = table.labelSizes();
    const double a = sizes[first], b = sizes[second];
    // Whole numbers until the one division, so that a value on a prediction's threshold meets it.
    double shared = 0;
    for (int cluster = 0; cluster < table.clusters(); ++cluster) {
        shared += std::min(table.at(first, cluster) * b, table.at(second, cluster) * a);
    }
    return shared / (a * b);
}

double pairScore(const Contingency& table, int first, int second) {
    return adjustedRandIndex(table.selectLabels(std::vector{first, second}));
}

std::vector<Commonest> commonestLabels(const Contingency& table) {
    const std::vector<int> sizes = table.clusterSizes();
    std::vector<Commonest> commonest(table.clusters());
    for (int cluster = 0; cluster < table.clusters(); ++cluster) {
        for (int label = 0; label < table.labels() && sizes[cluster] > 0; ++label) {
            const double share = static_cast<double>(table.at(label, cluster)) / sizes[cluster];
            if (share > commonest[cluster].share) commonest[cluster] = {label, sizes[cluster], share};
        }
    }
    return commonest;
}

bool sharesName(std::span<const std::string> labels, std::span<const std::string> names) {
    const auto same = [](const std::string& label, const std::string& name) {
        return lowerCase(label) == lowerCase(name) && lowerCase(name) != noName;
    };
    return std::ranges::find_first_of(labels, names, same) != labels.end();
}

NameScore scoreNames(const Contingency& table, std::span<const std::string> labels,
                     std::span<const std::string> names) {
    const std::vector<Commonest> commonest = commonestLabels(table);
    NameScore score;
    double rightCells = 0;
    for (std::size_t cluster = 0; cluster < names.size(); ++cluster) {
        score.truth.push_back(commonest[cluster].share >= 0.5 ? labels[commonest[cluster].label] : noName);
        const std::string name = names[cluster].empty() ? noName : lowerCase(names[cluster]);
        score.right.push_back(name == lowerCase(score.truth.back()));
        if (score.right.back()) rightCells += commonest[cluster].cells;
    }
    score.cellShare = rightCells / table.cells();
    return score;
}

}  // namespace cellproof
