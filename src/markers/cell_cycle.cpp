#include "markers/cell_cycle.hpp"

#include "markers/expression.hpp"

namespace cellproof {

CellCycle cellCycle(const CountMatrix& counts, std::span<const double> totals, const std::array<ScoredSet, 2>& sets,
                    const Task& task) {
    // A bit for each of the two sets' genes and controls.
    std::vector<std::uint8_t> roles(counts.genes());
    for (const int set : {0, 1}) {
        for (const int gene : sets[set].genes) roles[gene] |= 1 << (2 * set);
        for (const int gene : sets[set].controls) roles[gene] |= 2 << (2 * set);
    }
    const std::vector<float> zeros(counts.cells());
    CellCycle cycle{{zeros, zeros}, std::vector(counts.cells(), Phase::g1)};
    task.forEachBlock(counts.cells(), 512, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            std::array<double, 4> sums{}, squares{};
            counts.forEachEntry(cell, [&](int gene, float count) {
                if (roles[gene] == 0) return;
                const double value = expressionOf(count / totals[cell]);
                for (int role = 0; role < 4; ++role) {
                    if ((roles[gene] >> role & 1) == 0) continue;
                    sums[role] += value;
                    squares[role] += value * value;
                }
            });
            double highest = 0;
            for (const std::size_t set : {0, 1}) {
                const auto genes = double(sets[set].genes.size()), controls = double(sets[set].controls.size());
                const double usual = sums[2 * set + 1] / controls, score = sums[2 * set] / genes - usual;
                const double variance = squares[2 * set + 1] / controls - usual * usual;
                cycle.scores[set][cell] = static_cast<float>(score);
                if (score <= highest || score * score < 4 * variance * (1 / genes + 1 / controls)) continue;
                highest = score;
                cycle.phases[cell] = set == 0 ? Phase::s : Phase::g2m;
            }
        }
    });
    return cycle;
}

}  // namespace cellproof
