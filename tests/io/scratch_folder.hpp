#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "io/input.hpp"
#include "support/examples.hpp"

namespace cellproof {

using Texts = std::vector<std::string>;

/// Names with their bytes.
using FileSet = std::vector<std::pair<std::string, std::string>>;

FileSet operator+(FileSet first, const FileSet& second);

std::string gzipped(const std::string& bytes);
std::string tarred(const FileSet& files);
std::string zipped(const FileSet& files);

/// A sample of two cells and three genes, whose counts are `cleanRows`.
inline const std::string banner = "%%MatrixMarket matrix coordinate integer general\n";
inline const std::string cleanMatrix = banner + "%\n3 2 4\n1 1 5\n3 1 1\n2 2 300\n3 2 2\n";
inline const std::string cleanBarcodes = "AAAC-1\nCCCG-1\n";
inline const std::string cleanGenes = "E1\tCD3E\nE2\tMS4A1\nE3\tLYZ\n";
inline const Rows cleanRows{{5, 0, 1}, {0, 300, 2}};

struct SampleTexts {
    std::string matrix = cleanMatrix;
    std::string barcodes = cleanBarcodes;
    std::string genes = cleanGenes;
};

FileSet sampleFiles(const std::string& prefix, const SampleTexts& texts = {});

/// Holds a test's files until it ends.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// The path says nothing about the name, as in the browser.
    InputFile write(const std::string& name, const std::string& bytes);
    Survey survey(const FileSet& files, const Choices& choices = {}, const Task& task = Task());
    Rows read(const FileSet& files);

private:
    std::filesystem::path path_;
    int written_ = 0;
};

Rows allRows(const Survey& survey, const Task& task = Task());
bool hasNote(const Survey& survey, const std::string& words);

/// Expects an InputError whose message has all of `words`.
void expectRefusal(const std::function<void()>& action, const Texts& words);

}  // namespace cellproof
