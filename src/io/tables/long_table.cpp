#include "io/tables/long_table.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/limits.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_lines.hpp"
#include "io/tables/table_numbers.hpp"

namespace cellproof {
namespace {

struct Layout {
    char separator = '\t';
    std::int64_t firstLine = 0;
    int width = 0;
    int gene = 0;
    int cell = 0;
    int count = 0;
};

std::optional<Layout> layoutOf(const TableStart& start) {
    std::vector<int> names = start.textColumns;
    if (names.size() > 2) {
        // Among further columns of text, only titles tell the cells and genes from labels.
        names.clear();
        for (const auto isTitle : {isGeneTitle, isCellTitle}) {
            const auto found = std::ranges::find_if(start.textColumns, [&](int i) { return isTitle(start.titles[i]); });
            if (found != start.textColumns.end()) names.push_back(*found);
        }
    }
    if (start.valueColumns.size() != 1 || names.size() != 2) return std::nullopt;
    const auto holdsCells = [&](int index) {
        return isCellTitle(start.titles[index]) || shareOf(start.column(index), looksLikeCell) > 0.5;
    };
    const auto holdsGenes = [&](int index) {
        return isGeneTitle(start.titles[index]) || shareOf(start.column(index), looksLikeGene) >= 0.1;
    };
    int gene = names[0];
    int cell = names[1];
    if (holdsCells(gene)) std::swap(gene, cell);
    const int count = start.valueColumns[0];
    const bool isCount = !start.hasHeader || hasWord(start.titles[count], {"count", "counts", "umi", "umis", "value",
                                                                           "expression", "freq", "n", "x", "v"});
    // Labels such as "CD4" look like genes, so a header has to call them that.
    const bool isGene =
        holdsGenes(gene) && !looksLikeMeasure(isGeneTitle(start.titles[gene]) ? "" : start.titles[gene]);
    if (!holdsCells(cell) || !isGene || !isCount) return std::nullopt;
    return Layout{start.separator, start.firstLine, static_cast<int>(start.titles.size()), gene, cell, count};
}

class Entries {
public:
    Entries(const StoredFile& file, const Layout& layout, const Task& task)
        : lines(file, layout.separator, layout.firstLine, task), layout_(layout) {}

    bool next() {
        if (!lines.nextLine()) return false;
        for (int index = 0; index < layout_.width; ++index) {
            const std::string_view field = lines.takeField();
            if (index == layout_.gene) gene = field;
            if (index == layout_.cell) cell = field;
            if (index == layout_.count) count = field;
        }
        return true;
    }

    TableLines lines;
    std::string gene;
    std::string cell;
    std::string count;

private:
    Layout layout_;
};

using Numbering = std::unordered_map<std::string, int>;

class LongSource : public MatrixSource {
public:
    LongSource(const StoredFile& file, const Layout& layout) : file_(withoutHead(file)), layout_(layout) {}

    /// Numbers the cells and genes in the order in which they first appear.
    SampleContents survey(const Choices& choices, const Task& task) {
        SampleContents sample{.format = "Long table"};
        DecimalMark mark(file_.name, layout_.separator);
        for (Entries entries(file_, layout_, task); entries.next();) {
            const auto enter = [&](const std::string& name, Numbering& numbers, std::vector<std::string>& names) {
                if (!numbers.try_emplace(name, static_cast<int>(names.size())).second) return;
                entries.lines.requireName(name);
                names.push_back(name);
            };
            entries.lines.requireEnd(layout_.width);
            if (isSummaryName(entries.gene) || isSummaryName(entries.cell)) continue;
            const std::int64_t line = entries.lines.line();
            sample.entries += requireCount(parseAnyNumber(entries.count), entries.count, file_.name, line) > 0;
            mark.see(entries.count, line);
            enter(entries.cell, cells_, sample.barcodes);
            enter(entries.gene, genes_, sample.features.ids);
            limits::check(limits::cells, std::ssize(cells_), file_.name);
            limits::check(limits::genes, std::ssize(genes_), file_.name);
        }
        decimalMark_ = mark.settle(choices, sample.guesses);
        sample.features.symbols = sample.features.ids;
        flagDates(sample, file_.name);
        return sample;
    }

    void read(CountSink& sink, const Task& task) const override {
        for (Entries entries(file_, layout_, task); entries.next();) {
            if (isSummaryName(entries.gene) || isSummaryName(entries.cell)) continue;
            const auto cell = cells_.find(entries.cell);
            const auto gene = genes_.find(entries.gene);
            if (cell == cells_.end() || gene == genes_.end()) {
                throw InputError(file_.name + " has changed since it was opened. Open it again.");
            }
            const auto number = parseNumber(entries.count, decimalMark_);
            sink.add(cell->second, gene->second, requireCount(number, entries.count, file_.name, entries.lines.line()));
        }
    }

private:
    StoredFile file_;
    Layout layout_;
    char decimalMark_ = '.';
    Numbering cells_;
    Numbering genes_;
};

}  // namespace

bool isLongTable(const StoredFile& file, const TableStart& start) {
    const std::optional<Layout> layout = layoutOf(start);
    if (!layout) return false;
    // A table with one row a cell holds labels, such as each cell's CRISPR target.
    Numbering seen;
    for (Entries entries(file, *layout, Task()); entries.next();) {
        if (++seen[entries.cell] > 1) return true;
    }
    return false;
}

SampleContents openLongTable(const StoredFile& file, const Choices& choices, const Task& task) {
    const std::optional<Layout> layout = layoutOf(TableStart(file));
    if (!layout) throw InputError(file.name + " has changed since it was opened. Open it again.");
    const auto source = std::make_shared<LongSource>(file, *layout);
    SampleContents sample = source->survey(choices, task);
    sample.source = source;
    return sample;
}

}  // namespace cellproof
