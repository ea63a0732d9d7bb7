#pragma once

#include <cstdint>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/annotation.hpp"
#include "base/task.hpp"
#include "io/guess.hpp"
#include "io/value_kind.hpp"
#include "matrix/count_matrix.hpp"
#include "matrix/genes.hpp"

// Reading has two passes. `surveyInput` learns what the files hold, so that the user can be shown it and
// a sample can be drawn. `readCounts` then streams the values of the wanted cells.

namespace cellproof {

struct InputFile {
    std::string path;  // Where the engine can open it.
    std::string name;  // What the user calls it, with its folders. Sample names and messages use this.
};

/// Streams one sample's values. Each format has its own.
class MatrixSource;

struct EarlierWork;

struct RankedTotal {
    int rank = 0;  // From 1, the fullest barcode.
    double total = 0;
};

/// How the cells of an unfiltered sample were told from its empty droplets.
struct Droplets {
    int barcodes = 0;
    int threshold = 0;               // The fewest counts in a cell.
    std::vector<RankedTotal> curve;  // Enough points to draw the knee.
    std::vector<int> kept;           // Each cell's place in the file.
    std::int64_t entriesLeftOut = 0;
    double totalLeftOut = 0;
};

struct SampleSurvey {
    std::string name;
    std::string format;  // For people, such as "Cell Ranger v3 MatrixMarket".
    int cells = 0;
    int genes = 0;
    std::int64_t entries = 0;  // As the file states or suggests; for estimates only.
    std::shared_ptr<const MatrixSource> source;

    /// For each feature of the file, its index in `Survey::genes`, or `unassigned` if it is left out.
    /// Empty if the file's features are just those genes.
    std::vector<int> geneOfFeature;
    std::vector<int> antibodyOfFeature;  // The same for `Survey::antibodies`. Empty if there are none.
    std::optional<Droplets> droplets;
};

/// Everything about the input but its values. Cells are in sample order, then in file order.
struct Survey {
    std::vector<SampleSurvey> samples;    // Sorted by name; names are unique.
    Genes genes;                          // Gene expression rows only.
    std::vector<std::string> cellIds;     // Unique: the barcode, with the sample appended where barcodes repeat.
    Annotation sampleOf;                  // Called "sample".
    std::vector<Annotation> annotations;  // From label tables, joined by cell id; names are unique.
    std::vector<std::string> notes;       // Each join made and each file left out, as a sentence.
    std::vector<std::string> barcodes;    // As in the files. May be empty, if they equal `cellIds`.
    std::vector<Guess> guesses;           // A name recurs where samples differ.
    ValueKind values = ValueKind::counts;
    double logBase = std::numbers::e;     // Of logged values.
    bool loggedCounts = false;            // They were never normalised.
    std::vector<std::string> antibodies;  // Those that all samples have.

    std::shared_ptr<const EarlierWork> earlier;  // Null unless the input is one file of a kind that holds an analysis.

    /// The `InputFile::path` of each file that gave counts, names or a joined table, once. An archive counts whole.
    std::vector<std::string> filesRead;
};

/// `files` holds matrices, their name tables and archives of them, and any label tables.
/// Throws InputError, naming the file, if there is no readable matrix or a part of one is missing, or if a
/// choice applies to nothing. Throws Question if a choice is needed.
Survey surveyInput(std::span<const InputFile> files, const Task& task, const Choices& choices = {});

/// Joins the columns of a CSV or TSV label table to the cells. Returns the names that they have in
/// `survey.annotations`, the likeliest column of labels first. Throws InputError if no cell matches.
/// A table that proves to be a sample sheet is joined as one, and gives no names.
std::vector<std::string> addLabelTable(const InputFile& file, Survey& survey, const Task& task);

/// Joins a CSV or TSV table with a row for each sample. Throws InputError if no sample matches.
void addSampleSheet(const InputFile& file, Survey& survey, const Task& task);

struct CellValues {
    CountMatrix genes;
    CountMatrix antibodies;
};

/// Reads these cells, given as ascending indices into `survey.cellIds`. Other cells take no memory.
CellValues readValues(const Survey& survey, std::span<const int> cells, const Task& task);

/// About what the values of this many cells take.
double bytesOfCounts(const Survey& survey, double cells);

/// The genes of `readValues`.
CountMatrix readCounts(const Survey& survey, std::span<const int> cells, const Task& task);

}  // namespace cellproof
