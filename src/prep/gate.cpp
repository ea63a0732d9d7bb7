#include "prep/gate.hpp"

#include <cmath>

#include "prep/features.hpp"

namespace cellproof {

std::vector<char> meetGate(const CountMatrix& counts, const Gate& gate, bool normalise, const Task& task) {
    constexpr int cellsPerItem = 256;
    const std::vector<double> factors = perMillionFactors(counts, normalise, task.part(0, 0.5));
    const double perMillion = std::exp2(gate.above) - 1;
    std::vector<char> inGate(counts.genes()), meets(counts.cells());
    for (const int gene : gate.genes) inGate[gene] = 1;
    task.part(0.5, 1).forEachBlock(counts.cells(), cellsPerItem, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            int high = 0;
            counts.forEachEntry(
                cell, [&](int gene, float count) { high += inGate[gene] && count * factors[cell] > perMillion; });
            meets[cell] = high >= gate.atLeast;
        }
    });
    return meets;
}

}  // namespace cellproof
