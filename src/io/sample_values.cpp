#include "io/sample_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr std::size_t firstValues = 20'000;
constexpr float largestLogarithm = 30;
constexpr std::array kindNames{"counts", "normalised", "logged"};

std::string nameOf(ValueKind kind) {
    return kindNames.at(static_cast<int>(kind));
}

std::vector<float> firstValuesOf(const SampleSurvey& sample, const Task& task) {
    struct Enough {};
    std::vector<float> values;
    try {
        watchValues(sample, task, [&](int, int, float value) {
            values.push_back(value);
            if (values.size() == firstValues) throw Enough();
        });
    } catch (const Enough&) {
        return values;
    }
    return values;
}

/// A hundred cells in four runs, since a merged file has its samples one after another.
std::vector<std::vector<float>> wholeCellsOf(const SampleSurvey& sample, const Task& task) {
    constexpr int runs = 4;
    const int length = std::min(25, sample.cells);
    std::set<int> cells;
    for (int run = 0; run < runs; ++run) {
        for (int i = 0; i < length; ++i) cells.insert((sample.cells - length) * run / (runs - 1) + i);
    }
    const CountMatrix read = readSample(sample, std::vector(cells.begin(), cells.end()), sample.genes, 0, task).genes;
    std::vector<std::vector<float>> values(cells.size());
    for (int cell = 0; cell < read.cells(); ++cell)
        read.forEachEntry(cell, [&](int, float value) { values[cell].push_back(value); });
    return values;
}

std::string describe(const OpenedSample& sample) {
    return sample.file + " " + sample.values.reason;
}

double decideLogBase(std::span<const OpenedSample> samples, const Choices& choices, std::vector<Guess>& made) {
    Guess guess{"log-base", "Base of the logarithm", "e", {"e", "2", "10"}, "The values do not show it."};
    const OpenedSample* first = nullptr;
    for (const OpenedSample& sample : samples) {
        const std::optional<double> base = sample.values.logBase;
        if (!base) continue;
        const std::string name = base == std::numbers::e ? "e" : decimal(*base, 0);
        if (first == nullptr) {
            first = &sample;
            guess.value = name;
            guess.reason = "The values of " + sample.file + " fit no other.";
        } else if (name != guess.value && !choices.contains(guess.name)) {
            throw InputError("The samples cannot be pooled, because " + first->file + " is logged to base " +
                             guess.value + " and " + sample.file + " to base " + name +
                             ". Export raw counts for all, or name their one base with --log-base.");
        }
    }
    const std::string base = decide(std::move(guess), choices, made);
    return base == "e" ? std::numbers::e : std::stod(base);
}

}  // namespace

ValueEvidence judgeValues(const SampleSurvey& sample, const Task& task) {
    std::vector<float> values = firstValuesOf(sample, task.quiet());
    if (values.empty()) return {};
    if (std::ranges::all_of(values, [](float value) { return value > 0 && value == std::round(value); })) {
        return {.kind = ValueKind::counts, .largest = std::ranges::max(values), .reason = "starts with whole numbers"};
    }
    // The first values of a file may be those of a few rare genes, so fractions are judged on whole cells.
    return judgeCells(wholeCellsOf(sample, task), sample.genes, std::move(values));
}

void settleValues(std::span<const OpenedSample> samples, const Choices& choices, Survey& survey) {
    Guess guess{"values", "Values", "counts", {kindNames.begin(), kindNames.end()}, "No value was found."};
    const ValueEvidence* first = nullptr;
    for (const OpenedSample& sample : samples) {
        const ValueEvidence& found = sample.values;
        if (!found.kind) continue;
        if (found.kind == ValueKind::scaled) {
            throw InputError(sample.file + " has negative values, which are never counts. Export the raw counts.");
        }
        if (first == nullptr) {
            first = &found;
            guess.value = nameOf(*found.kind);
            guess.reason = describe(sample) + ".";
        } else if (found.kind != first->kind && !choices.contains(guess.name)) {
            throw InputError("The samples cannot be pooled, because their values are of different kinds. " +
                             guess.reason + " That suggests “" + guess.value + "”, whereas " + describe(sample) +
                             ", which suggests “" + nameOf(*found.kind) +
                             "”. Export raw counts for all, or name their one kind with --values.");
        }
    }
    const std::string kind = decide(std::move(guess), choices, survey.guesses);
    survey.values = static_cast<ValueKind>(std::ranges::find(kindNames, kind) - kindNames.begin());
    if (survey.values == ValueKind::counts) return;

    const bool logged = survey.values == ValueKind::logged;
    if (logged) survey.logBase = decideLogBase(samples, choices, survey.guesses);
    for (const OpenedSample& sample : samples) {
        if (!logged || sample.values.largest <= largestLogarithm) continue;
        throw InputError(sample.file + " has the value " + decimal(sample.values.largest, 0) +
                         ", which is too large to be a logarithm. Choose counts or normalised (--values).");
    }
    survey.loggedCounts =
        logged && std::ranges::all_of(samples, [&](const OpenedSample& sample) {
            return !sample.values.kind || (sample.values.loggedCounts && sample.values.logBase == survey.logBase);
        });
    if (survey.loggedCounts)
        return survey.notes.push_back("The values are logarithms of counts, so the counts are used.");
    survey.notes.push_back(
        std::string(logged ? "The values are logged already, so they are neither normalised for clustering nor logged "
                             "a second time."
                           : "The values are normalised already, so for clustering they are only logged.") +
        " Sequencing depth is no longer in them: the technical baseline still sees genes detected and the "
        "mitochondrial share, but its totals say little.");
}

CountMatrix withoutLogarithm(const CountMatrix& logged, double base, const Task& task) {
    constexpr int cellsPerItem = 4096;
    const double toNatural = std::log(base);
    std::vector<CountMatrix> parts((logged.cells() + cellsPerItem - 1) / cellsPerItem);
    task.forEachBlock(logged.cells(), cellsPerItem, [&](int begin, int end, int) {
        CountMatrixBuilder builder(end - begin, logged.genes(), logged.storage());
        for (int cell = begin; cell < end; ++cell) {
            logged.forEachEntry(cell, [&](int gene, float value) {
                if (value > largestLogarithm) {
                    throw InputError("The value " + decimal(value, 0) +
                                     " is too large to be a logarithm. Choose counts or normalised (--values).");
                }
                builder.add(cell - begin, gene, static_cast<float>(std::expm1(value * toNatural)));
            });
        }
        parts[begin / cellsPerItem] = std::move(builder).finish();
    });
    return CountMatrix::stack(parts);
}

}  // namespace cellproof
