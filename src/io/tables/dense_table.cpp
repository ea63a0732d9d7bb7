#include "io/tables/dense_table.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/select.hpp"
#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/limits.hpp"
#include "io/sample_names.hpp"
#include "io/tables/dense_rows.hpp"
#include "io/tables/table_kind.hpp"

namespace cellproof {
namespace {

/// What one pass over a table finds.
struct Scan {
    Scan(const StoredFile& file, const Choices& choices, SampleContents& sample, const Task& task)
        : start(file), layout(file, start), texts(start.textColumns.size()), measures(start.measureColumns.size()) {
        DecimalMark mark(file.name, start.separator);
        DenseRows reader(layout, task);
        const auto parse = [&](std::string_view field) {
            const std::optional<double> number = parseAnyNumber(field);
            if (number) mark.see(field, reader.lines.line());
            return number;
        };
        for (; reader.next(); ++rows) {
            limits::check(limits::cells, rows + 1, file.name);
            reader.read(parse, [&](int, float) { ++sample.entries; });
            for (std::size_t i = 0; i < texts.size(); ++i) {
                if (i == 0 || !reader.texts[i].empty()) reader.lines.requireName(reader.texts[i]);
                // featureCounts lists every exon here.
                const bool isPosition = isAmong(title(i), {"Chr", "Start", "End", "Strand"});
                texts[i].push_back(isPosition ? "" : std::move(reader.texts[i]));
            }
            for (std::size_t i = 0; i < measures.size(); ++i) {
                std::string& text = measures[i].emplace_back(std::move(reader.measures[i]));
                if (isMissingValue(text)) text.clear();
                if (!text.empty()) reader.lines.requireName(text);
            }
        }
        if (rows == 0) throw InputError(file.name + " has no rows of counts. Export it again.");
        summaryRows = reader.summaryRows;
        measureRows = std::move(reader.measureRows);
        layout.decimalMark = mark.settle(choices, sample.guesses);
    }

    const std::string& title(std::size_t textColumn) const { return start.titles[start.textColumns[textColumn]]; }

    TableStart start;
    DenseLayout layout;
    std::vector<Texts> texts;  // For each column of text.
    std::vector<Texts> measures;
    std::vector<Annotation> measureRows;
    int rows = 0;
    int summaryRows = 0;
};

/// Calls `add(row, column, value)` for the rows that are `wanted`.
void readValues(const DenseLayout& layout, int rows, const Task& task, auto wanted, auto add) {
    DenseRows reader(layout, task);
    const auto parse = [&](std::string_view field) { return parseNumber(field, layout.decimalMark); };
    int row = 0;
    for (; row < rows && reader.next(); ++row) {
        if (wanted(row)) reader.read(parse, [&](int column, float value) { add(row, column, value); });
    }
    if (row < rows || reader.next())
        throw InputError(layout.file.name + " has changed since it was opened. Open it again.");
}

class DenseSource : public MatrixSource {
public:
    DenseSource(DenseLayout layout, int rows, bool cellsAreRows)
        : layout_(std::move(layout)), rows_(rows), cellsAreRows_(cellsAreRows) {}

    void read(CountSink& sink, const Task& task) const override {
        const auto wanted = [&](int row) {
            return !cellsAreRows_ || std::ranges::binary_search(sink.wantedCells(), row);
        };
        readValues(layout_, rows_, task, wanted, [&](int row, int column, float value) {
            sink.add(cellsAreRows_ ? row : column, cellsAreRows_ ? column : row, value);
        });
    }

private:
    DenseLayout layout_;
    int rows_;
    bool cellsAreRows_;
};

[[noreturn]] void refuseOtherGenes(const std::string& file, const std::string& first) {
    throw InputError(file + " does not list the same genes as " + first +
                     ". Use whole files that were counted against one annotation.");
}

class CellFilesSource : public MatrixSource {
public:
    /// `names` are those in the first column of the first file.
    CellFilesSource(std::vector<DenseLayout> cells, Texts names) : cells_(std::move(cells)), names_(std::move(names)) {}

    void read(CountSink& sink, const Task& task) const override {
        double done = 0;
        for (const int cell : sink.wantedCells()) {
            const DenseLayout& layout = cells_[cell];
            const auto parse = [&](std::string_view field) { return parseNumber(field, layout.decimalMark); };
            DenseRows reader(layout, task.quiet());
            int gene = 0;
            for (; gene < std::ssize(names_) && reader.next(); ++gene) {
                reader.read(parse, [&](int, float value) { sink.add(cell, gene, value); });
                if (reader.texts.empty() || reader.texts[0] != names_[gene]) break;
            }
            if (gene < std::ssize(names_) || reader.next()) refuseOtherGenes(layout.file.name, cells_[0].file.name);
            task.report(++done / static_cast<double>(sink.wantedCells().size()));
        }
    }

private:
    std::vector<DenseLayout> cells_;
    Texts names_;
};

Texts columnNames(const Scan& scan) {
    Texts names;
    for (const int index : scan.start.valueColumns) {
        names.push_back(scan.start.titles[index]);
        if (!names.back().empty()) continue;
        throw InputError(scan.layout.file.name + ": column " + withCommas(index + 1) +
                         " has numbers but no title. Give every cell and gene a name.");
    }
    return names;
}

Genes genesOfRows(const Scan& scan) {
    if (scan.texts.empty()) {
        throw InputError(scan.layout.file.name +
                         " does not name its genes. Save it with their names in the first column.");
    }
    Genes genes{scan.texts[0], scan.texts[0]};
    for (std::size_t i = 1; i < scan.texts.size(); ++i) {
        const Texts& names = scan.texts[i];
        const bool holdsIds = isEnsemblId(names[0]) && !isEnsemblId(genes.ids[0]);
        const bool holdsSymbols = !isEnsemblId(names[0]) && !parseAnyNumber(names[0]) &&
                                  genes.symbols == scan.texts[0] &&
                                  (isIdTitle(scan.title(i)) || shareOf(names, looksLikeGene) > 0.05);
        if (!holdsIds && !holdsSymbols) continue;
        for (int row = 0; row < scan.rows; ++row) {
            if (!names[row].empty()) (holdsIds ? genes.ids : genes.symbols)[row] = names[row];
        }
    }
    return genes;
}

void takeCellsFromRows(Scan& scan, SampleContents& sample) {
    const std::size_t ids = columnOfCellIds(scan.texts, selectFrom(scan.start.titles, scan.start.textColumns));
    // A table without ids may still have a column of labels, which many cells share.
    const bool hasIds = ids < scan.texts.size() &&
                        (isCellTitle(scan.title(ids)) || looksLikeCell(scan.texts[ids][0]) ||
                         2 * std::set(scan.texts[ids].begin(), scan.texts[ids].end()).size() > scan.texts[ids].size());
    for (std::size_t i = 0; i < scan.texts.size(); ++i) {
        if (hasIds && i == ids) continue;
        std::ranges::replace_if(scan.texts[i], isMissingValue, "");
        const std::string number = "column " + std::to_string(scan.start.textColumns[i] + 1);
        sample.annotations.push_back(
            Annotation::fromTexts(scan.title(i).empty() ? number : scan.title(i), scan.texts[i]));
    }
    sample.barcodes = hasIds ? std::move(scan.texts[ids]) : numberedCells(scan.rows, scan.layout.file.name, sample);
}

/// BD Rhapsody titles its columns "CD19|CD19|AHS0030|pAbO", and in early versions "CD3E|NM_000733.3|Reference_end".
void typeRhapsodyFeatures(SampleContents& sample) {
    for (std::string& symbol : sample.features.symbols) {
        sample.featureTypes.emplace_back(symbol.ends_with("pAbO") ? "Antibody Capture" : "Gene Expression");
        symbol.erase(std::min(symbol.find('|', 1), symbol.size()));
    }
}

/// Measures of the cells become annotations. Those of the genes are left out.
void takeMeasures(Scan& scan, bool cellsAreRows, SampleContents& sample) {
    std::vector<Annotation> ofRows;
    for (std::size_t i = 0; i < scan.measures.size(); ++i)
        ofRows.push_back(Annotation::fromTexts(scan.start.titles[scan.start.measureColumns[i]], scan.measures[i]));
    const auto note = [&](const std::vector<Annotation>& measures, const std::string& outcome) {
        Texts names;
        for (const Annotation& measure : measures) names.push_back(measure.name);
        if (!names.empty()) sample.notes.push_back("In " + scan.layout.file.name + outcome + listOf(names, 20) + ".");
    };
    std::vector<Annotation>& ofCells = cellsAreRows ? ofRows : scan.measureRows;
    note(ofCells, ", these are taken as annotations, not as genes: ");
    note(cellsAreRows ? scan.measureRows : ofRows, ", these seem to describe the genes, and are left out: ");
    std::ranges::move(ofCells, std::back_inserter(sample.annotations));
}

void noteSummaryRows(const Scan& scan, SampleContents& sample) {
    if (scan.summaryRows == 0) return;
    sample.notes.push_back(scan.layout.file.name + " has " + countOf(scan.summaryRows, "summary row") +
                           ", such as __no_feature or Total. Summary rows are left out.");
}

std::string formatOf(const Scan& scan, const std::string& otherwise) {
    if (scan.start.titles[0] == "Geneid") return "featureCounts";
    if (scan.start.titles[0] == "Cell_Index") return "BD Rhapsody";
    return !scan.start.hasHeader && scan.summaryRows > 0 ? "HTSeq" : otherwise;
}

}  // namespace

SampleContents openDenseTable(const StoredFile& file, const Choices& choices, const Task& task) {
    SampleContents sample;
    Scan scan(file, choices, sample, task);
    const bool cellsAreRows = decideCellsInRows(file.name, scan.start, scan.rows, choices, sample.guesses);
    limits::check(limits::genes, cellsAreRows ? std::ssize(scan.start.valueColumns) : scan.rows, file.name);
    sample.format = formatOf(scan, cellsAreRows ? "Table, cells × genes" : "Table, genes × cells");
    if (cellsAreRows) {
        sample.features.ids = sample.features.symbols = columnNames(scan);
        takeCellsFromRows(scan, sample);
        if (sample.format == "BD Rhapsody") typeRhapsodyFeatures(sample);
    } else {
        sample.features = genesOfRows(scan);
        sample.barcodes =
            scan.start.hasHeader ? columnNames(scan) : numberedCells(scan.start.valueColumns.size(), file.name, sample);
    }
    takeMeasures(scan, cellsAreRows, sample);
    noteSummaryRows(scan, sample);
    flagDates(sample, file.name);
    sample.source = std::make_shared<DenseSource>(std::move(scan.layout), scan.rows, cellsAreRows);
    return sample;
}

SampleContents openCellFiles(std::span<const StoredFile* const> files, const Choices& choices, const Task& task) {
    SampleContents sample;
    std::vector<DenseLayout> layouts;
    std::vector<SampleOrigin> origins;
    // The others are checked as they are read, which spares a pass over them all.
    constexpr std::size_t mostScanned = 8;
    Texts names;
    for (const StoredFile* file : files) {
        const FileName name(file->name);
        origins.emplace_back(name.folder + name.stem);
        task.report(static_cast<double>(layouts.size()) / static_cast<double>(files.size()));
        if (const TableStart start(*file); layouts.size() >= mostScanned && !start.hasFractions) {
            layouts.emplace_back(*file, start).decimalMark = layouts.front().decimalMark;
            sample.entries += sample.entries / std::ssize(origins);
            continue;
        }
        Scan scan(*file, choices, sample, task.quiet());
        if (layouts.empty()) {
            sample.format = formatOf(scan, "Table") + ", one file a cell";
            sample.features = genesOfRows(scan);
            names = scan.texts[0];
            noteSummaryRows(scan, sample);
            flagDates(sample, file->name);
        } else if (genesOfRows(scan).ids != sample.features.ids) {
            refuseOtherGenes(file->name + " (" + countOf(scan.rows, "gene") + ")",
                             files[0]->name + " (" + countOf(sample.features.count(), "gene") + ")");
        }
        layouts.push_back(std::move(scan.layout));
    }
    sample.guesses.resize(std::min<std::size_t>(sample.guesses.size(), 1));
    sample.barcodes = nameSamples(origins);
    sample.source = std::make_shared<CellFilesSource>(std::move(layouts), std::move(names));
    return sample;
}

}  // namespace cellproof
