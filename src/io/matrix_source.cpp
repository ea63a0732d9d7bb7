#include "io/matrix_source.hpp"

#include "base/lists.hpp"
#include "base/select.hpp"

namespace cellproof {
namespace {

std::vector<int> placesInFile(const SampleSurvey& sample, std::span<const int> cells) {
    return sample.droplets ? selectFrom(sample.droplets->kept, cells) : std::vector(cells.begin(), cells.end());
}

}  // namespace

void CountSink::add(int cell, std::span<const Entry> entries) {
    if (rowOfCell_[cell] == unassigned || !geneOfFeature_.empty() || watcher_) {
        for (const auto [feature, value] : entries) add(cell, feature, value);
    } else {
        entries_ += entries.size();
        genes_.add(rowOfCell_[cell], entries);
    }
}

CellValues readSample(const SampleSurvey& sample, std::span<const int> cells, int genes, int antibodies,
                      const Task& task, std::optional<Storage> ofStudy) {
    const std::vector<int> wanted = placesInFile(sample, cells);
    CountSink sink(wanted, sample, genes, antibodies, ofStudy.value_or(Storage::memory));
    sink.loadsStudy = ofStudy.has_value();
    sink.mayEndEarly = !ofStudy;
    try {
        if (!wanted.empty()) sample.source->read(sink, task);
    } catch (const CountSink::AllFound&) {
        task.report(1);
    }
    return std::move(sink).finish();
}

void refuseValue(float value, const std::string& file, const std::string& matrix) {
    throw InputError(file + " has " + (std::isfinite(value) ? "negative" : "missing or infinite") + " values in " +
                     matrix + ", so they are not counts. Choose another layer, or save the file with its counts.");
}

void watchValues(const SampleSurvey& sample, const Task& task, CountSink::Watcher watcher) {
    if (sample.cells == 0) return;
    std::vector<int> cells = allPlaces(sample.cells);
    const std::vector<int> wanted = placesInFile(sample, cells);
    CountSink sink(wanted, sample, std::move(watcher));
    sample.source->read(sink, task);
}

}  // namespace cellproof
