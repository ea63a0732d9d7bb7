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

double plannedCells(const Study& study) {
    const double all = cellsOf(Unsealed::input(study).survey);
    return std::min<double>(all, study.settings<SampleSize>().cells().value_or(all));
}

/// The engine itself, PCA's gene × gene matrices, and the ids of all cells, sampled or not.
double fixedBytes(const Survey& survey) {
    return 100 * megabyte + 100 * cellsOf(survey);
}

double bytesPerCell(const Survey& survey) {
    constexpr double results = 1500;  // Components, neighbours, the map and the partitions.
    double entries = 0;
    for (const SampleSurvey& sample : survey.samples)
        entries += static_cast<double>(sample.entries - (sample.droplets ? sample.droplets->entriesLeftOut : 0));
    // Fractions take longer codes than counts, and logged values are held twice while the logarithm is undone.
    const double perEntry = survey.values == ValueKind::counts ? 2.2 : survey.values == ValueKind::logged ? 13 : 6.5;
    return results + perEntry * std::max(0.0, entries) / cellsOf(survey);
}

}  // namespace

double memoryLimit() {
    return static_cast<double>(emscripten_get_heap_max());
}

double memoryNeeded(const Study& study) {
    const Survey& survey = Unsealed::input(study).survey;
    return fixedBytes(survey) + plannedCells(study) * bytesPerCell(survey);
}

void requireMemory(const Study& study) {
    if (memoryNeeded(study) <= memoryLimit()) return;
    const auto gigabytes = [](double bytes) { return decimal(bytes / 1024 / megabyte, 1) + " GB"; };
    throw TooLarge(study.source().name() + ": " + countOf(std::llround(plannedCells(study)), "cell") + " need about " +
                   gigabytes(memoryNeeded(study)) + " of memory, and the engine can have " + gigabytes(memoryLimit()) +
                   ".");
}

int smallerSample(const Study& study) {
    const Survey& survey = Unsealed::input(study).survey;
    const double fitting = (0.75 * memoryLimit() - fixedBytes(survey)) / bytesPerCell(survey);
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
