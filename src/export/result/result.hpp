#pragma once

#include "export/export.hpp"
#include "io/hdf5/stored_survey.hpp"
#include "io/store/node.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The command `write_result`: writes result.h5ad to `file`, unless its counts take more than `most_bytes`.
void writeResult(Study& study, const Json& command, const Task& task);

/// The command `write_seurat`: the same for result.rds.
void writeSeurat(Study& study, const Json& command, const Task& task);

/// Whether the input is a result of Cellproof.
bool isResult(const Input& input);

/// For a study that has just opened a result of Cellproof: brings the study back.
void reopenResult(Study& study, const Task& task);

[[noreturn]] void refuseReadingChoices(const std::string& result);

// The rest is for this folder.

/// Refuses an unfinished study, and one whose counts take more than the command's `most_bytes`.
void requireRoomForResult(const Study& study, const Json& command, const std::string& name);

/// As AnnData's `var_names_make_unique` and R's `make.unique`: a name that is taken gets the separator and a number.
Texts madeUnique(Texts names, const std::string& separator);

/// The cells that were read, as a result holds them: in the input's order or, while the key is sealed, shuffled and
/// without what could identify them.
struct StoredInput : hdf5::StoredSurvey {
    explicit StoredInput(const Study& study);

    Tables tables;
    model::Summary summary;

    bool hasSamples = true;  // False while they would give the key away.

    // For each row of X:
    std::vector<int> keptCells;    // Its place in `Cells`.
    std::vector<int> surveyCells;  // Its place in `survey`.
};

struct ObsColumn {
    Annotation groups;            // A quality measure has only its name here.
    std::vector<double> numbers;  // Written in place of the groups, if there are any.
};

/// Where names clash, the earlier column keeps its own.
Texts obsNames(const StoredInput& input);

/// By row of X. One at a time, since together they would be a second copy of every column.
void forEachObsColumn(const StoredInput& input, const std::function<void(const ObsColumn&)>& visit);

/// "map/umap" gives "X_umap".
std::string obsmName(const model::Map& map);

/// A space or a map.
struct Embedding {
    std::string name;  // In obsm.
    int axes = 0;
    std::function<const float*(int row)> rowAt;  // By row of X.
};

void forEachEmbedding(const Study& study, const StoredInput& input, const std::function<void(const Embedding&)>& visit);

/// Writes obs, var and obsm, where Scanpy looks for results.
void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task);

/// For a study that has been reopened from this result: makes annotations of the columns that another program has
/// added to obs or changed there, and notes what else it has added.
void takeAdditions(const store::Node& root, const std::string& fileName, Study& study);

// Saved work as a group of an .h5ad: each long array is an array of its own, and `outline` is the rest as JSON, with
// `{"$array": NAME}` in their places. HDF5's groups could not keep the order of fields, on which digests depend.

void writeWork(const hdf5::Writer& group, const Study& study);

/// Throws Fault if it is damaged.
Json readWork(const store::Node& group);

}  // namespace cellproof
