#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cellproof {

/// "a/b/Genes.TSV.gz" has the folder "a/b/", the stem "Genes" and the extension "tsv".
struct FileName {
    explicit FileName(std::string_view name);

    /// Whether the extension is one that tables of text have. Many pipelines call theirs .xls, so that Excel opens it.
    bool isTable() const {
        return extension == "tsv" || extension == "csv" || extension == "txt" || extension == "xls";
    }

    std::string folder;
    std::string stem;
    std::string extension;
};

/// Without endings such as ".gz" and ".zst".
std::string_view withoutCompression(std::string_view name);

/// The folders and the file of a path, without "." and "..".
std::vector<std::string> partsOfPath(std::string_view path);

/// Without the underscores, dashes, dots and spaces at both ends.
std::string withoutSeparators(std::string_view text);

}  // namespace cellproof
