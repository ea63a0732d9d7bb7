#include "io/hdf5/stored_survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/earlier_work.hpp"
#include "io/hdf5/file.hpp"
#include "io/store/sparse_rows.hpp"
#include "io/store/table.hpp"

namespace cellproof::hdf5 {
namespace {

using store::Array;
using store::Node;
using store::SparseRows;
using store::Table;

const std::string storedInput = "uns/cellproof/input";

/// Enough to tell that X was normalised or logged.
constexpr std::size_t tellingValues = 32;

std::span<const Entry> countsIn(SparseRows& stored, int row) {
    const std::span<const Entry> entries = stored.row(row);
    if (!stored.rowHasCounts()) throw Fault("its counts are damaged");
    return entries;
}

/// One sample's cells, gathered from the kept and the removed ones.
class ResultSource : public MatrixSource {
public:
    ResultSource(StoredFile file, const Survey& survey, int firstCell, std::span<const int> rows)
        : file_(std::move(file)),
          genes_(survey.genes.count()),
          antibodies_(static_cast<int>(survey.antibodies.size())),
          firstCell_(firstCell),
          rows_(rows.begin(), rows.end()) {}

    void read(CountSink& sink, const Task& task) const override {
        readFile(file_, Length::trusted, task, [&](const Node& root) {
            SparseRows kept(root.child("X"), genes_);
            SparseRows removed(root.child(storedInput + "/removed"), genes_);
            std::optional<SparseRows> antibodies;
            if (antibodies_ > 0) antibodies.emplace(root.child(storedInput + "/antibodies"), antibodies_);
            for (const int cell : sink.wantedCells()) {
                const int row = rows_[cell];
                sink.add(cell, row < 0 ? countsIn(removed, -1 - row) : countsIn(kept, row));
                if (antibodies) {
                    for (const auto [antibody, value] : countsIn(*antibodies, firstCell_ + cell))
                        sink.add(cell, genes_ + antibody, value);
                }
                if (cell % 256 == 0) task.report(static_cast<double>(cell) / static_cast<double>(rows_.size()));
            }
        });
        task.report(1);
    }

private:
    StoredFile file_;
    int genes_;
    int antibodies_;
    int firstCell_;
    std::vector<int> rows_;
};

/// Whether X and obs still have the cells, in their order, and the values that were written.
bool isAsWritten(const Node& root, const Texts& cellIds, const std::vector<int>& rows) {
    if (!root.has("X") || root.child("X").textAttribute("encoding-type") != "csr_matrix") return false;
    const Table obs(root, "obs");
    const Texts index = obs.column(obs.indexName({}));
    if (std::ranges::count_if(rows, [](int row) { return row >= 0; }) != std::ssize(index)) return false;
    for (std::size_t cell = 0; cell < rows.size(); ++cell) {
        if (rows[cell] >= std::ssize(index) || (rows[cell] >= 0 && index[rows[cell]] != cellIds[cell])) return false;
    }
    if (root.child("X").integersAttribute("shape") !=
        std::vector<std::int64_t>{std::ssize(index), Array(root.child(storedInput + "/genes")).integer()}) {
        return false;
    }
    const auto firstOf = [&](const std::string& path) {
        const Array array(root.child(path));
        std::vector<float> values;
        array.read({{0, std::min<std::int64_t>(array.length(), tellingValues)}}, values);
        return values;
    };
    return firstOf("X/data") == firstOf(storedInput + "/first_values");
}

void readStoredSamples(const Node& root, const StoredFile& file, std::span<const int> rows, Survey& survey) {
    const Table input(root, storedInput);
    survey.sampleOf = {.name = "sample", .levels = input.column("sample_names")};
    const Texts formats = input.column("sample_formats");
    const auto sizes = Array(root.child(storedInput + "/sample_sizes")).numbers<int>();
    if (sizes.empty() || sizes.size() != formats.size() || sizes.size() != survey.sampleOf.levels.size() ||
        std::ranges::min(sizes) < 0 || std::accumulate(sizes.begin(), sizes.end(), 0LL) != std::ssize(rows)) {
        throw Fault("its samples do not fit its cells");
    }
    const int genes = survey.genes.count();
    const SparseRows kept(root.child("X"), genes);
    for (int place = 0, first = 0; place < std::ssize(sizes); first += sizes[place++]) {
        const std::span<const int> own = rows.subspan(first, sizes[place]);
        SampleSurvey sample{survey.sampleOf.levels[place], formats[place], sizes[place], genes};
        for (const int row : own) sample.entries += row < 0 ? 0 : kept.entries(row);
        sample.source = std::make_shared<ResultSource>(file, survey, first, own);
        if (!survey.antibodies.empty()) {
            sample.geneOfFeature.assign(genes + survey.antibodies.size(), unassigned);
            sample.antibodyOfFeature = sample.geneOfFeature;
            std::iota(sample.geneOfFeature.begin(), sample.geneOfFeature.begin() + genes, 0);
            std::iota(sample.antibodyOfFeature.begin() + genes, sample.antibodyOfFeature.end(), 0);
        }
        survey.samples.push_back(std::move(sample));
        survey.sampleOf.levelOf.insert(survey.sampleOf.levelOf.end(), own.size(), place);
    }
}

void readStoredColumns(const Node& root, const StoredFile& file, Survey& survey) {
    const Table input(root, storedInput);
    for (const std::string& name : input.column("column_names")) {
        Annotation column =
            input.annotation("column_" + std::to_string(survey.annotations.size()), survey.cellIds.size());
        column.name = name;
        survey.annotations.push_back(std::move(column));
    }
    auto earlier = std::make_shared<EarlierWork>(EarlierWork{{}, input.column("clusterings"), file});
    for (const std::string& name : input.column("map_names")) {
        const Array positions(root.child(storedInput + "/map_" + std::to_string(earlier->maps.size())));
        earlier->maps.push_back({name});
        positions.read({{0, std::ssize(survey.cellIds)}, {0, 2}}, earlier->maps.back().positions);
    }
    survey.earlier = std::move(earlier);
}

std::optional<Survey> readStoredSurvey(const Node& root, const StoredFile& file) {
    const Table input(root, storedInput);
    Survey survey;
    survey.cellIds = input.column("cell_ids");
    const auto rows = Array(root.child(storedInput + "/rows")).numbers<int>();
    if (rows.size() != survey.cellIds.size()) throw Fault(storedInput + "/rows does not fit its cells");
    if (!isAsWritten(root, survey.cellIds, rows)) return {};

    const Table genes(root, "var");
    survey.genes = {genes.column("gene_ids"), genes.column("gene_symbols")};
    const int count = Array(root.child(storedInput + "/genes")).integer();
    if (std::ssize(survey.genes.ids) != count || std::ssize(survey.genes.symbols) != count) {
        throw Fault("var does not fit X");
    }
    survey.barcodes = input.column("barcodes");
    if (!survey.barcodes.empty() && survey.barcodes.size() != rows.size()) throw Fault("it lacks barcodes");
    survey.notes = input.column("notes");
    survey.antibodies = input.column("antibody_names");
    if (Array(root.child(storedInput + "/values")).text() != "counts") survey.values = ValueKind::normalised;
    readStoredSamples(root, file, rows, survey);
    readStoredColumns(root, file, survey);
    return survey;
}

}  // namespace

void writeSurvey(const Writer& input, const StoredSurvey& stored, const Task& task) {
    const Survey& survey = stored.survey;
    input.texts("cell_ids", survey.cellIds);
    input.texts("barcodes", survey.barcodes);
    input.numbers("rows", stored.rows);
    input.integer("genes", stored.kept.genes());
    input.text("values", survey.values == ValueKind::counts || survey.loggedCounts ? "counts" : "normalised");
    input.texts("notes", survey.notes);
    input.sparse("removed", stored.removed, task);
    input.texts("antibody_names", survey.antibodies);
    if (!survey.antibodies.empty()) input.sparse("antibodies", stored.antibodies, task.quiet());

    std::vector<float> first;
    for (int cell = 0; cell < stored.kept.cells() && first.size() < tellingValues; ++cell)
        stored.kept.forEachEntry(cell, [&](int, float value) { first.push_back(value); });
    first.resize(std::min(first.size(), tellingValues));
    input.numbers("first_values", first);

    Texts names, formats;
    std::vector<int> sizes;
    for (const SampleSurvey& sample : survey.samples) {
        names.push_back(sample.name);
        formats.push_back(sample.format);
        sizes.push_back(sample.cells);
    }
    input.texts("sample_names", names);
    input.texts("sample_formats", formats);
    input.numbers("sample_sizes", sizes);

    // By number, because HDF5 does not take every name.
    Texts columns;
    for (const Annotation& column : survey.annotations) {
        input.column("column_" + std::to_string(columns.size()), column);
        columns.push_back(column.name);
    }
    input.texts("column_names", columns);
    Texts maps;
    for (const StoredMap& map : survey.earlier->maps) {
        input.numbers("map_" + std::to_string(maps.size()), map.positions, 2);
        maps.push_back(map.name);
    }
    input.texts("map_names", maps);
    input.texts("clusterings", survey.earlier->clusterings);
}

std::optional<Survey> surveyResult(const StoredFile& file, std::vector<std::string>& notes, const Task& task) {
    bool isResult = false;
    readFile(file, Length::trusted, task, [&](const Node& root) { isResult = root.has("uns/cellproof"); });
    if (!isResult) return {};
    std::optional<Survey> survey;
    readFile(file, Length::checked, task, [&](const Node& root) {
        if (const int version = Array(root.child("uns/cellproof/version")).integer(); version > resultVersion) {
            throw InputError(file.name + " was saved by a newer Cellproof: its format is version " +
                             std::to_string(version) + ", and this one reads up to version " +
                             std::to_string(resultVersion) + ". Open it in the newer Cellproof, or in AnnData.");
        }
        survey = readStoredSurvey(root, file);
    });
    if (!survey) {
        notes.push_back("The cells, genes or values of " + file.name +
                        " have changed since Cellproof saved it, so it opens as any other .h5ad, without its study.");
    }
    return survey;
}

}  // namespace cellproof::hdf5
