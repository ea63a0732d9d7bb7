#include "prep/gram.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "prep/ordered_sum.hpp"

namespace cellproof {
namespace {

constexpr int blocksPerBatch = 16;
constexpr int genesPerItem = 16;

/// Row i holds the columns 0…i.
using LowerTriangle = std::vector<std::vector<double>>;

/// A block that can also be read gene by gene.
struct IndexedBlock {
    LoggedBlock block;
    std::vector<int> starts;
    /// For each non-zero, by gene: its cell's entries up to and including it.
    std::vector<std::span<const Entry>> prefixes;

    void fill(const LoggedCounts& logged, int index) {
        block = logged.block(index);
        starts.assign(logged.genes() + 1, 0);
        for (const Entry entry : block.entries) ++starts[entry.gene];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        prefixes.resize(block.entries.size());
        for (int cell = block.cells() - 1; cell >= 0; --cell) {
            const auto row = block.row(cell);
            for (std::size_t i = 0; i < row.size(); ++i) prefixes[--starts[row[i].gene]] = row.first(i + 1);
        }
    }

    void addProducts(int gene, double* sums) const {
        for (const auto prefix : std::span(prefixes).subspan(starts[gene], starts[gene + 1] - starts[gene])) {
            const double weight = prefix.back().value;
#pragma clang loop unroll_count(4)
            for (const Entry entry : prefix) sums[entry.gene] += weight * entry.value;
        }
    }
};

/// Each row has one writer and takes the cells in order. It stays in the processor's cache for a whole batch.
LowerTriangle sumProducts(const LoggedCounts& logged, const Task& task) {
    LowerTriangle gram(logged.genes());
    for (int gene = 0; gene < logged.genes(); ++gene) gram[gene].resize(gene + 1);
    std::vector<IndexedBlock> batch;
    for (int first = 0; first < logged.blocks(); first += blocksPerBatch) {
        task.report(static_cast<double>(first) / logged.blocks());
        batch.resize(std::min(blocksPerBatch, logged.blocks() - first));
        task.quiet().forEach(batch.size(), [&](int i, int) { batch[i].fill(logged, first + i); });
        task.quiet().forEachBlock(logged.genes(), genesPerItem, [&](int begin, int end, int) {
            for (int gene = begin; gene < end; ++gene) {
                for (const IndexedBlock& block : batch) block.addProducts(gene, gram[gene].data());
            }
        });
    }
    return gram;
}

/// Uses a row of the triangle both as a row and as a column, so that it is read once.
void addRowProduct(std::span<const double> row, const double* __restrict vector, double* __restrict product) {
    const int last = static_cast<int>(row.size()) - 1;
    const double weight = vector[last];
    double sum = row[last] * weight;
    for (int i = 0; i < last; ++i) {
#pragma clang fp reassociate(on)
        sum += row[i] * vector[i];
        product[i] += row[i] * weight;
    }
    product[last] += sum;
}

void addBlockProduct(const LoggedBlock& block, const double* vector, double* product) {
    for (int cell = 0; cell < block.cells(); ++cell) {
        const auto row = block.row(cell);
        double score = 0;
#pragma clang loop unroll_count(4)
        for (const Entry entry : row) score += entry.value * vector[entry.gene];
#pragma clang loop unroll_count(4)
        for (const Entry entry : row) product[entry.gene] += score * entry.value;
    }
}

}  // namespace

SymmetricProduct explicitGram(const LoggedCounts& logged, const Task& task) {
    return [gram = sumProducts(logged, task), task = task.quiet()](std::span<const double> vector) {
        constexpr int rowsPerRun = 128;
        const int genes = static_cast<int>(gram.size());
        return orderedSum<double>(genes, rowsPerRun, genes, task, [&](int item, double* product) {
            addRowProduct(gram[genes - 1 - item], vector.data(), product);  // Longest first, to end evenly.
        });
    };
}

SymmetricProduct implicitGram(const LoggedCounts& logged, int cachedBlocks, const Task& task) {
    std::vector<LoggedBlock> cache(std::min(cachedBlocks, logged.blocks()));
    task.forEach(cache.size(), [&](int block, int) {
        cache[block] = logged.block(block);
        cache[block].entries.shrink_to_fit();
    });
    return [&logged, cache = std::move(cache), task = task.quiet()](std::span<const double> vector) {
        return orderedSum<double>(logged.blocks(), 1, logged.genes(), task, [&](int block, double* product) {
            if (block < std::ssize(cache)) {
                addBlockProduct(cache[block], vector.data(), product);
            } else {
                addBlockProduct(logged.block(block), vector.data(), product);
            }
        });
    };
}

}  // namespace cellproof
