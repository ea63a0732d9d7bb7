#include "io/foreign_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bundles.hpp"
#include "io/file_names.hpp"
#include "io/hdf5/file.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_kind.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostTablesToExplain = 20;

/// What the file is and how to get a matrix from it, to follow its name. Empty if it is nothing known.
std::string describeForeign(const StoredFile& file) {
    const std::string extension = FileName(file.name).extension;
    const std::string fromReads =
        " Count them with Cell Ranger, STARsolo or kallisto, and open the matrix that it writes.";
    if (extension == "qs" || extension == "qs2")
        return " is in the format of R's package qs. Save the object with saveRDS.";
    if (isAmong(extension, {"h5", "h5ad", "h5mu", "h5seurat", "loom"}) && !hdf5::isHdf5(file)) {
        return " does not start as an HDF5 file does. Download or copy it again.";
    }
    if (isZarrStore(file)) return " is a zarr store without AnnData's obs and var. Save the counts with write_zarr.";
    if (extension == "cloupe") {
        return " is a Loupe Browser file. Open filtered_feature_bc_matrix from the same Cell Ranger run instead.";
    }
    if (isAmong(extension, {"fastq", "fq"})) return " is a FASTQ file, with reads and no counts." + fromReads;
    if (isAmong(extension, {"bam", "sam", "cram"})) {
        return " is a BAM, SAM or CRAM file, with aligned reads and no counts." + fromReads;
    }
    if (isWorkbook(file) || isUnreadableWorkbook(file))
        return " is an Excel workbook. Save the sheet of counts as \"CSV UTF-8\".";
    return "";
}

/// Why a table was not taken for counts. Empty if nothing about it suggests counts.
std::string objectionTo(const StoredFile& file) {
    try {
        const std::string objection = judgeTable(file).objection;
        return objection.empty() ? "" : file.name + " " + objection;
    } catch (const InputError& error) {
        return FileName(file.name).isTable() ? error.what() : "";
    }
}

}  // namespace

bool isUnreadableWorkbook(const StoredFile& file) {
    constexpr std::string_view compoundFile = "\xD0\xCF\x11\xE0";
    return FileName(file.name).extension.starts_with("xls") &&
           ByteStream(file, Task()).next().starts_with(compoundFile);
}

void failWithoutMatrix(std::span<const StoredFile> files) {
    for (const StoredFile& file : files) {
        const std::string description = describeForeign(file);
        if (!description.empty()) throw InputError(file.name + description);
    }
    std::vector<std::string> names;
    std::string advice;
    std::size_t tables = 0;
    for (const StoredFile& file : files) {
        names.push_back(file.name);
        if (advice.empty() && mayBeCountTable(file) && ++tables <= mostTablesToExplain) advice = objectionTo(file);
    }
    if (advice.empty()) {
        advice =
            "Open a Cell Ranger folder (matrix.mtx, barcodes.tsv, and features.tsv or genes.tsv), an .h5, .h5ad "
            "or .loom file, a Seurat object or SingleCellExperiment, or a CSV or TSV table of counts.";
    }
    std::ranges::sort(names);
    throw InputError((names.empty() ? "There are no files" : "There is no count matrix in " + listOf(names, 4)) + ". " +
                     advice);
}

}  // namespace cellproof
