#include "prep/gram.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/lists.hpp"
#include "prep/ordered_sum.hpp"

namespace cellproof {
namespace {

constexpr int blocksPerBatch = 16;
constexpr int genesInGroup = 4;

/// Row i holds the columns 0…i.
using LowerTriangle = std::vector<std::vector<double>>;
using OfGroup = double __attribute__((vector_size(genesInGroup * sizeof(double))));

/// The rarest genes first, as the first blocks have them. A group of common genes then has few zeros, and takes the
/// longest rows of the triangle. The order changes no sum.
std::vector<int> genesByDensity(const LoggedCounts& logged) {
    std::vector<int> cells(logged.genes());
    for (int block = 0; block < std::min(2, logged.blocks()); ++block) {
        for (const Entry entry : logged.block(block).entries) ++cells[entry.gene];
    }
    return placesSortedBy(cells.size(), [&](int gene) { return cells[gene]; });
}

/// A block whose genes are numbered by `rankOf`, and that can be read group by group.
class IndexedBlock {
public:
    void fill(const LoggedCounts& logged, int index, std::span<const int> rankOf) {
        const int groups = (logged.genes() + genesInGroup - 1) / genesInGroup;
        block_ = logged.block(index);
        rowsOfGroup_.resize(groups);
        for (auto& rows : rowsOfGroup_) rows.clear();
        std::vector<float> dense(groups * genesInGroup);
        for (int cell = 0; cell < block_.cells(); ++cell) {
            for (const auto [gene, value] : block_.row(cell)) dense[rankOf[gene]] = value;
            Entry* const first = block_.entries.data() + block_.starts[cell];
            Entry* end = first;
            for (int group = 0; group < groups; ++group) {
                const Float4 values = load4(&dense[group * genesInGroup]);
                if (!wasm_v128_any_true(v128_t(values))) continue;
                for (int rank = group * genesInGroup; rank < (group + 1) * genesInGroup; ++rank) {
                    if (dense[rank] != 0) *end++ = {rank, std::exchange(dense[rank], 0)};
                }
                rowsOfGroup_[group].push_back({{first, end}, std::bit_cast<std::array<float, genesInGroup>>(values)});
            }
        }
    }

    [[gnu::noinline]] void addProducts(int group, OfGroup* sums) const {
        for (const auto& [entries, values] : rowsOfGroup_[group]) {
            const OfGroup weights{values[0], values[1], values[2], values[3]};
#pragma clang loop unroll_count(2)
            for (const Entry entry : entries) sums[entry.gene] += weights * double{entry.value};
        }
    }

private:
    /// Of a cell that has a gene of the group.
    struct RowToGroup {
        std::span<const Entry> entries;  // Up to the group's end.
        std::array<float, genesInGroup> values;
    };

    LoggedBlock block_;
    std::vector<std::vector<RowToGroup>> rowsOfGroup_;
};

/// Each sum has one writer and takes the cells in order. It stays in the processor's cache for a whole batch.
LowerTriangle sumProducts(const LoggedCounts& logged, const Task& task) {
    const int genes = logged.genes(), groups = (genes + genesInGroup - 1) / genesInGroup;
    LowerTriangle gram(genes);
    for (int gene = 0; gene < genes; ++gene) gram[gene].resize(gene + 1);
    const std::vector<int> geneAt = genesByDensity(logged);
    const std::vector<int> rankOf = placesSortedBy(genes, [&](int rank) { return geneAt[rank]; });
    std::vector<IndexedBlock> batch;
    for (int first = 0; first < logged.blocks(); first += blocksPerBatch) {
        task.report(static_cast<double>(first) / logged.blocks());
        batch.resize(std::min(blocksPerBatch, logged.blocks() - first));
        task.quiet().forEach(batch.size(), [&](int i, int) { batch[i].fill(logged, first + i, rankOf); });
        task.quiet().forEach(groups, [&](int item, int) {
            const int group = groups - 1 - item, begin = group * genesInGroup;  // Longest first, to end evenly.
            const auto forEachSum = [&](auto visit) {
                for (int rank = begin; rank < std::min(genes, begin + genesInGroup); ++rank) {
                    for (int other = 0; other <= rank; ++other) {
                        const auto [column, row] = std::minmax(geneAt[rank], geneAt[other]);
                        visit(other, rank - begin, gram[row][column]);
                    }
                }
            };
            std::vector<OfGroup> sums(begin + genesInGroup);
            forEachSum([&](int other, int lane, double stored) { sums[other][lane] = stored; });
            for (const IndexedBlock& block : batch) block.addProducts(group, sums.data());
            forEachSum([&](int other, int lane, double& stored) { stored = sums[other][lane]; });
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
