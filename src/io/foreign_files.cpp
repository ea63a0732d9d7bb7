#include "io/foreign_files.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_kind.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostTablesToExplain = 20;

/// What the file is and how to get a matrix from it, to follow its name. Empty if it is nothing known.
std::string describeForeign(const StoredFile& file) {
    const std::string extension = FileName(file.name).extension;
    const std::string fromR =
        " In R, export the counts of a Seurat object x with DropletUtils::write10xCounts(\"counts\", "
        "SeuratObject::LayerData(x, layer = \"counts\")), and open that folder.";
    const std::string fromReads =
        " Count them with Cell Ranger, STARsolo or kallisto, and open the matrix that it writes.";
    if (extension == "h5seurat") return " is a Seurat object. Load it with SeuratDisk::LoadH5Seurat." + fromR;
    if (extension == "rds") return " is an R object, which only R can read. Load it with readRDS." + fromR;
    if (isAmong(extension, {"rdata", "rda", "robj"})) {
        return " is an R workspace, which only R can read. Load it with load." + fromR;
    }
    if (extension == "cloupe") {
        return " is a Loupe Browser file. Open filtered_feature_bc_matrix from the same Cell Ranger run instead.";
    }
    if (isAmong(extension, {"fastq", "fq"})) return " is a FASTQ file, with reads and no counts." + fromReads;
    if (isAmong(extension, {"bam", "sam", "cram"})) {
        return " is a BAM, SAM or CRAM file, with aligned reads and no counts." + fromReads;
    }
    if (isWorkbook(file)) return " is an Excel workbook. Save the sheet of counts as \"CSV UTF-8\".";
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

bool isWorkbook(const StoredFile& file) {
    // Under another name than .xlsx, a newer workbook is listed as the zip archive that it is.
    const FileName name(file.name);
    if (name.extension == "xlsx" || (name.folder.ends_with("/xl/") && name.stem == "workbook")) return true;
    constexpr std::string_view compoundFile = "\xD0\xCF\x11\xE0";
    return name.extension == "xls" && ByteStream(file, Task()).next().starts_with(compoundFile);
}

void failWithoutMatrix(std::span<const StoredFile> files) {
    for (const StoredFile& file : files) {
        const std::string description = describeForeign(file);
        if (!description.empty()) throw InputError(file.name.substr(0, file.name.rfind("/xl/workbook.")) + description);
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
            "or .loom file, or a CSV or TSV table of counts.";
    }
    std::ranges::sort(names);
    throw InputError((names.empty() ? "There are no files" : "There is no count matrix in " + listOf(names, 4)) + ". " +
                     advice);
}

}  // namespace cellproof
