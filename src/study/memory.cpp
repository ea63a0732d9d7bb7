#include "study/memory.hpp"

#include <emscripten/heap.h>
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

double cellsOf(const Survey& survey) {
    return std::max(1.0, static_cast<double>(survey.cellIds.size()));
}

/// The engine itself, PCA's gene × gene matrices, each sample's record, and the ids of all cells, sampled or not.
double fixedBytes(const Survey& survey) {
    return 100 * megabyte + 5e4 * static_cast<double>(survey.samples.size()) + 100 * cellsOf(survey);
}

double memoryFor(const Study& study, double cells) {
    constexpr double resultsOfCell = 400;  // Its measures, maps and partitions, and the work on them.
    const Survey& survey = Unsealed::input(study).survey;
    const double counts = bytesOfCounts(survey, cells);
    double bytes = fixedBytes(survey) + cells * resultsOfCell +
                   (scratchFile().takes(counts) ? scratchFile().takesCountsAbove : counts);
    for (const Stage& stage : study.catalogue().stages())
        bytes += study.wants(stage) ? stage.memory({study.plan(), cells}) : 0;
    return bytes;
}

}  // namespace

double plannedCells(const Study& study) {
    const double all = cellsOf(Unsealed::input(study).survey);
    return std::min<double>(all, study.settings<SampleSize>().cells().value_or(all));
}

double memoryLimit() {
    return static_cast<double>(emscripten_get_heap_max());
}

double memoryNeeded(const Study& study) {
    return memoryFor(study, plannedCells(study));
}

void requireMemory(const Study& study) {
    if (memoryNeeded(study) <= memoryLimit()) return;
    const auto gigabytes = [](double bytes) { return decimal(bytes / 1024 / megabyte, 1) + " GB"; };
    throw TooLarge(study.source().name() + ": " + countOf(std::llround(plannedCells(study)), "cell") + " need about " +
                   gigabytes(memoryNeeded(study)) + " of memory, and the engine can have " + gigabytes(memoryLimit()) +
                   ".");
}

int smallerSample(const Study& study) {
    double fitting = plannedCells(study);
    while (fitting > 3 && memoryFor(study, fitting) > 0.75 * memoryLimit()) fitting *= 0.99;
    const double cells = std::max(3.0, memoryNeeded(study) > memoryLimit() ? fitting : plannedCells(study) / 2);
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(cells)) - 1));
    return static_cast<int>(std::floor(cells / unit) * unit);
}

Workload workloadOf(const Study& study) {
    const Survey& survey = Unsealed::input(study).survey;
    Workload size{study.plan(), plannedCells(study)};
    for (const SampleSurvey& sample : survey.samples) size.entriesRead += static_cast<double>(sample.entries);
    size.entries = size.entriesRead * size.cells / cellsOf(survey);
    return size;
}

}  // namespace cellproof
