#include "matrix/gene_columns.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace cellproof {
namespace {

// Each slice of cells fills its own stretch of every column, so threads never write to the same place.
constexpr int mostSlices = 16;

/// How far a cell's row has been read.
struct Bookmark {
    std::uint32_t offset = 0;
    int gene = beforeFirstGene;
};

/// Moves a cell's entries before `endGene` into their columns, and leaves `mark` at the first of the others.
void scatter(std::span<const std::uint8_t> row, Bookmark& mark, int cell, int endGene, std::vector<int>& nextPlace,
             std::vector<CellValue>& block) {
    Bookmark reached = mark;
    for (RowReader reader(row.subspan(mark.offset), mark.gene); !reader.done();) {
        const Entry entry = reader.next();
        if (entry.gene >= endGene) break;
        block[nextPlace[entry.gene]++] = {cell, entry.value};
        reached = {static_cast<std::uint32_t>(row.size() - reader.bytesLeft()), entry.gene};
    }
    mark = reached;
}

}  // namespace

void forEachGene(const CountMatrix& counts, const Task& task, const GeneVisitor& visit, int entriesPerBlock) {
    const int sliceSize = counts.cells() / mostSlices + 1;
    // By slice and gene: first the number of entries, and from the gene's block on, where the next one goes.
    std::vector<std::vector<int>> places(mostSlices, std::vector<int>(counts.genes()));
    task.quiet().forEachBlock(counts.cells(), sliceSize, [&](int begin, int end, int) {
        std::vector<int>& entries = places[begin / sliceSize];
        for (int cell = begin; cell < end; ++cell) counts.forEachEntry(cell, [&](int gene, float) { ++entries[gene]; });
    });
    std::vector<Bookmark> marks(counts.cells());
    const double nonzeros = std::max<double>(1, counts.nonzeros());
    // Each block is one more pass over the file.
    if (constexpr int timesAsLarge = 6; counts.storage() == Storage::disk) entriesPerBlock *= timesAsLarge;
    double done = 0;
    std::vector<CellValue> block;
    for (int firstGene = 0, endGene = 0; firstGene < counts.genes(); firstGene = endGene) {
        std::vector<int> starts{0};
        for (; endGene < counts.genes(); ++endGene) {
            int end = starts.back();
            for (const std::vector<int>& slice : places) end += slice[endGene];
            if (end > entriesPerBlock && endGene > firstGene) break;
            int place = starts.back();
            for (std::vector<int>& slice : places) place += std::exchange(slice[endGene], place);
            starts.push_back(end);
        }
        if (block.size() < starts.back()) {
            block = std::vector<CellValue>();  // Growing in place would double the capacity.
            block.reserve(std::max<double>(starts.back(), std::min<double>(entriesPerBlock, nonzeros)));
            block.resize(block.capacity());
        }
        task.quiet().forEachBlock(counts.cells(), sliceSize, [&](int begin, int end, int) {
            std::vector<int>& nextPlace = places[begin / sliceSize];
            for (int cell = begin; cell < end; ++cell)
                scatter(counts.bytes(cell), marks[cell], cell, endGene, nextPlace, block);
        });
        task.quiet().forEachBlock(endGene - firstGene, 8, [&](int begin, int end, int thread) {
            for (int i = begin; i < end; ++i) {
                visit(firstGene + i, {block.data() + starts[i], block.data() + starts[i + 1]}, thread);
            }
        });
        done += starts.back();
        task.report(done / nonzeros);
    }
}

}  // namespace cellproof
