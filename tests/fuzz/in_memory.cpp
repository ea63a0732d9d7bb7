#include "fuzz/in_memory.hpp"

#include <algorithm>
#include <numeric>

#include "fuzz/targets.hpp"

namespace cellproof::fuzz {
namespace {

void readValues(const SampleContents& sample, const Task& task) {
    const int genes = sample.features.count();
    require(sample.featureTypes.empty() || std::ssize(sample.featureTypes) == genes, "a type for each feature");
    std::vector<int> cells(sample.barcodes.size());
    std::iota(cells.begin(), cells.end(), 0);
    // Readers skip unwanted cells by other code than they read wanted ones.
    if (cells.size() > 2) cells.erase(cells.begin() + 1);
    std::vector<int> geneOfFeature(genes);  // Makes a feature out of range a bad access.
    std::iota(geneOfFeature.begin(), geneOfFeature.end(), 0);
    CountSink sink(cells, static_cast<int>(sample.barcodes.size()), geneOfFeature, genes);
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

bool readSamples(Format format, std::span<const StoredFile> files) {
    std::vector<const StoredFile*> offered;
    for (const StoredFile& file : files) offered.push_back(&file);
    try {
        const auto reads = [](const Candidate& candidate) { return readSample(candidate, {}, Task()); };
        return std::ranges::count_if(format(offered), reads) > 0;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace cellproof::fuzz
