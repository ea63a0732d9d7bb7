#include "io/droplets.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include "base/select.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr const char* guessName = "min-counts";
constexpr int fewestBarcodes = 1000;
constexpr double fullestEmptyDroplet = 200;

int reaching(std::span<const double> totals, double least) {
    return static_cast<int>(std::ranges::upper_bound(totals, least, std::greater()) - totals.begin());
}

/// A tenth of the 99th percentile of the cells, where the cells are the barcodes above that very value.
double orderOfMagnitude(std::span<const double> totals) {
    constexpr int outliers = 5;
    double threshold = totals[outliers] / 10;
    for (int round = 0; round < 10; ++round)
        threshold = totals[std::max(outliers, reaching(totals, threshold) / 100)] / 10;
    return threshold;
}

/// Evenly spaced on a logarithmic axis of ranks.
std::vector<RankedTotal> curveOf(std::span<const double> totals) {
    std::vector<RankedTotal> curve;
    const int filled = reaching(totals, 1);
    for (int rank = 1; rank < filled; rank += 1 + rank / 16) curve.push_back({rank, totals[rank - 1]});
    if (filled > 0) curve.push_back({filled, totals[filled - 1]});
    return curve;
}

bool mayBeUnfiltered(const OpenedSample& sample, const Choices& choices) {
    const auto chosen = choices.find("values");
    const bool areCounts =
        chosen == choices.end() ? sample.values.kind == ValueKind::counts : chosen->second == "counts";
    const SampleSurvey& sizes = sample.survey;
    return areCounts && sizes.cells >= fewestBarcodes &&
           (sample.origin.isRaw || static_cast<double>(sizes.entries) < fullestEmptyDroplet * sizes.cells);
}

int chosenThreshold(const std::string& text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= 0) return value;
    throw InputError("The fewest counts in a cell (--min-counts) must be a whole number, not “" + text + "”.");
}

void filterSample(OpenedSample& opened, const Choices& choices, const Task& task) {
    SampleSurvey& sample = opened.survey;
    std::vector<double> totals(sample.cells);
    std::vector<int> entries(sample.cells);
    watchValues(sample, task, [&](int cell, int, float value) {
        totals[cell] += value;
        ++entries[cell];
    });
    std::vector<double> sorted = totals;
    std::ranges::sort(sorted, std::greater());
    const std::optional<double> knee = kneeThreshold(sorted);
    if (!knee && !choices.contains(guessName)) return;

    const Guess guess{.name = guessName,
                      .title = "Fewest counts in a cell",
                      .value = decimal(knee.value_or(0), 0),
                      .reason = "Most barcodes of " + opened.file +
                                " are nearly empty, and their ranked totals fall most steeply here."};
    Droplets droplets{.barcodes = sample.cells,
                      .threshold = chosenThreshold(decide(guess, choices, opened.contents.guesses)),
                      .curve = curveOf(sorted)};
    for (int cell = 0; cell < sample.cells; ++cell) {
        if (totals[cell] >= droplets.threshold) {
            droplets.kept.push_back(cell);
        } else {
            droplets.entriesLeftOut += entries[cell];
            droplets.totalLeftOut += totals[cell];
        }
    }
    if (droplets.kept.empty()) {
        throw InputError(opened.file + " has no barcode with " + countOf(droplets.threshold, "count") +
                         ": the fullest has " + decimal(sorted.at(0), 0) + ". Choose a lower number (--min-counts).");
    }
    SampleContents& contents = opened.contents;
    contents.barcodes = selectFrom(contents.barcodes, droplets.kept);
    for (Annotation& annotation : contents.annotations) annotation = annotation.select(droplets.kept);
    sample.cells = static_cast<int>(droplets.kept.size());
    contents.notes.push_back(opened.file + ": " + withCommas(sample.cells) + " of " +
                             countOf(droplets.barcodes, "barcode") + " have at least " +
                             countOf(droplets.threshold, "count") + " and are kept as cells.");
    sample.droplets = std::move(droplets);
}

}  // namespace

std::optional<double> kneeThreshold(std::span<const double> totals) {
    if (totals.size() < fewestBarcodes) return std::nullopt;
    const double highest = orderOfMagnitude(totals);
    const double median = std::max(1.0, totals[totals.size() / 2]);
    if (median > fullestEmptyDroplet || 5 * median > highest) return std::nullopt;

    // That rule alone would lose small cells, so go down from it to where barcodes are sparsest.
    constexpr double band = 1.25;
    std::vector<double> sparsest;
    int fewest = static_cast<int>(totals.size());
    for (int step = 0; step <= 24; ++step) {
        const double threshold = highest * std::pow(10, -step / 24.0);
        if (threshold < 5 * median) break;
        const int near = reaching(totals, threshold / band) - reaching(totals, threshold * band);
        if (near < fewest) sparsest.clear();
        fewest = std::min(fewest, near);
        if (near == fewest) sparsest.push_back(threshold);
    }
    return std::round(sparsest.at(sparsest.size() / 2));
}

void dropEmptyDroplets(OpenedSample& sample, const Choices& choices, const Task& task) {
    if (choices.contains(guessName) || mayBeUnfiltered(sample, choices)) filterSample(sample, choices, task);
}

}  // namespace cellproof
