#include "score/reruns.hpp"

#include <algorithm>
#include <functional>

#include "base/lists.hpp"
#include "score/ari.hpp"

namespace cellproof {
namespace {

Spread spreadOf(std::vector<double> values) {
    std::ranges::sort(values);
    return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

std::vector<Solution> distinctSolutions(Solution primary, std::vector<Solution> reruns) {
    std::vector<Solution> solutions;
    solutions.push_back(std::move(primary));
    for (Solution& rerun : reruns) {
        const auto same = std::ranges::find(solutions, rerun.partition, &Solution::partition);
        ++(same == solutions.end() ? solutions.emplace_back(std::move(rerun)) : *same).count;
    }
    std::ranges::stable_sort(solutions.begin() + 1, solutions.end(), std::greater(), &Solution::count);
    return solutions;
}

Spread spreadBetween(const std::vector<Solution>& solutions, const Task& task) {
    std::vector<std::vector<double>> ofSolution(solutions.size());
    task.forEach(solutions.size(), [&](std::size_t place, int) {
        const Solution& own = solutions[place];
        std::vector<double>& aris = ofSolution[place];
        aris.assign(own.count * (own.count - 1) / 2, 1.0);
        for (const Solution& other : std::span(solutions).subspan(place + 1)) {
            if (const int pairs = own.count * other.count; pairs > 0)
                aris.insert(aris.end(), pairs, adjustedRandIndex(tabulate(other.partition, own.partition)));
        }
    });
    std::vector<double> aris;
    for (const std::vector<double>& some : ofSolution) appendAll(aris, some);
    return spreadOf(std::move(aris));
}

/// Adds what one solution contributes to `stays` and `overlaps`, before they are divided by the number of reruns.
void addAgreement(Reruns& reruns, const Solution& solution, const Contingency& table) {
    const Partition& primary = reruns.solutions.front().partition;
    const Partition& other = solution.partition;
    std::vector<int> heirs;
    for (int cluster = 0; cluster < primary.clusters(); ++cluster) {
        const std::span<const int> shared = table.row(cluster);
        heirs.push_back(static_cast<int>(std::ranges::max_element(shared) - shared.begin()));
        double overlap = 0;
        for (int match = 0; match < other.clusters(); ++match) {
            const int either = primary.sizes[cluster] + other.sizes[match] - shared[match];
            overlap = std::max(overlap, static_cast<double>(shared[match]) / either);
        }
        reruns.overlaps[cluster] += solution.count * overlap;
    }
    for (int cell = 0; cell < primary.cells(); ++cell) {
        if (other.clusterOf[cell] == heirs[primary.clusterOf[cell]]) {
            reruns.stays[cell] += static_cast<float>(solution.count);
        }
    }
}

}  // namespace

Reruns compareReruns(Solution primary, std::vector<Solution> reruns, const Task& task) {
    Reruns compared{.count = static_cast<int>(reruns.size())};
    compared.stays.resize(primary.partition.cells());
    compared.overlaps.resize(primary.partition.clusters());
    compared.solutions = distinctSolutions(std::move(primary), std::move(reruns));
    compared.between = spreadBetween(compared.solutions, task);

    std::vector<double> aris;
    for (const Solution& solution : compared.solutions) {
        const Contingency table = tabulate(compared.solutions.front().partition, solution.partition);
        compared.solutionAris.push_back(adjustedRandIndex(table));
        aris.insert(aris.end(), solution.count, compared.solutionAris.back());
        addAgreement(compared, solution, table);
    }
    compared.againstPrimary = spreadOf(std::move(aris));
    for (float& stays : compared.stays) stays /= static_cast<float>(compared.count);
    for (double& overlap : compared.overlaps) overlap /= compared.count;
    return compared;
}

}  // namespace cellproof
