#include "fuzz/in_memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <list>
#include <numeric>

#include "fuzz/targets.hpp"

namespace cellproof::fuzz {
namespace {

/// Readers drop a file's head after the survey, and read the values from its path.
class CopyOnDisk {
public:
    explicit CopyOnDisk(const std::string& bytes) {
        const int descriptor = ::mkstemp(path.data());
        require(::write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes), "the copy is written");
        ::close(descriptor);
    }
    CopyOnDisk(const CopyOnDisk&) = delete;
    ~CopyOnDisk() { ::unlink(path.c_str()); }

    std::string path = "/tmp/cellproof-fuzz-XXXXXX";
};

void readValues(const SampleContents& sample, const Task& task) {
    const int genes = sample.features.count();
    require(sample.featureTypes.empty() || std::ssize(sample.featureTypes) == genes, "a type for each feature");
    std::vector<int> cells(sample.barcodes.size());
    std::iota(cells.begin(), cells.end(), 0);
    // Readers skip unwanted cells by other code than they read wanted ones.
    if (cells.size() > 2) cells.erase(cells.begin() + 1);
    // Listing the features makes one that is out of range a bad access.
    SampleSurvey survey{.cells = static_cast<int>(sample.barcodes.size()), .geneOfFeature = std::vector<int>(genes)};
    std::iota(survey.geneOfFeature.begin(), survey.geneOfFeature.end(), 0);
    CountSink sink(cells, survey, genes, 0);
    sample.source->read(sink, task);
    std::move(sink).finish();
}

bool readSample(const Candidate& candidate, Choices choices, const Task& task) {
    try {
        readValues(candidate.open(choices, task), task);
        return true;
    } catch (const Question& question) {
        const Guess& guess = question.guess;
        require(!choices.contains(guess.name), "no question is asked twice");
        bool anyRead = false;
        for (const std::string& option : guess.options) {
            choices[guess.name] = option;
            anyRead |= readSample(candidate, choices, task);
        }
        return anyRead;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

StoredFile bundleInMemory(const std::string& name, std::string_view bytes) {
    constexpr std::string_view separator = "\f\f\f";
    StoredFile::Parts parts;
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, bytes.find(separator));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + separator.size()));
        const std::string path(part.substr(0, part.find('\n')));
        StoredFile& file = parts[path] = fileInMemory(path, part.substr(std::min(part.size(), path.size() + 1)));
        file.asStored = file.head;
    }
    StoredFile bundle = fileInMemory(name, "");
    bundle.parts = std::make_shared<const StoredFile::Parts>(std::move(parts));
    return bundle;
}

bool readSamples(Format format, std::vector<StoredFile> files) {
    std::vector<const StoredFile*> offered;
    std::list<CopyOnDisk> copies;
    for (StoredFile& file : files) {
        file.path = copies.emplace_back(*file.head).path;
        offered.push_back(&file);
    }
    try {
        const auto reads = [](const Candidate& candidate) { return readSample(candidate, {}, Task()); };
        return std::ranges::count_if(format(offered), reads) > 0;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace cellproof::fuzz
