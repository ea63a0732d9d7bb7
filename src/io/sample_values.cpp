#include "io/sample_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "base/text.hpp"
#include "io/weighted_loop.hpp"

namespace cellproof {
namespace {

constexpr std::size_t firstValues = 20'000;
constexpr int wholeCells = 100;
constexpr float largestLogarithm = 30;
constexpr std::array kindNames{"counts", "normalised", "logged"};

std::string nameOf(ValueKind kind) {
    return kindNames.at(static_cast<int>(kind));
}

struct Evidence {
    std::optional<ValueKind> kind;  // None for a sample without values.
    double logBase = std::numbers::e;
    float largest = 0;
    std::string reason;
};

using Rows = std::vector<std::vector<float>>;

std::vector<float> firstValuesOf(const SampleSurvey& sample, const Task& task) {
    struct Enough {};
    std::vector<float> values;
    try {
        watchValues(sample, sample.cells, task, [&](int, float value) {
            values.push_back(value);
            if (values.size() == firstValues) throw Enough();
        });
    } catch (const Enough&) {
        return values;
    }
    return values;
}

/// Whether all cells reach one total, which is the mark of normalisation.
bool haveOneTotal(const Rows& rows, const std::function<double(double)>& undo) {
    std::vector<double> totals;
    for (const std::vector<float>& row : rows) {
        if (!row.empty()) totals.push_back(std::transform_reduce(row.begin(), row.end(), 0.0, std::plus(), undo));
    }
    return totals.size() >= 5 && std::ranges::max(totals) < 1.03 * std::ranges::min(totals);
}

/// The first values of a file may be those of a few rare genes, so fractions are judged on whole cells.
Evidence judgeFractions(const SampleSurvey& sample, std::vector<float> values, const Task& task) {
    Rows rows(std::min(sample.cells, wholeCells));
    watchValues(sample, std::ssize(rows), task, [&](int cell, float value) { rows[cell].push_back(value); });
    for (const std::vector<float>& row : rows) values.insert(values.end(), row.begin(), row.end());
    Evidence found{.kind = kindOfValues(values), .largest = std::ranges::max(values)};
    found.reason = "has fractions, and values up to " + decimal(found.largest, 1) + " among those looked at";
    if (found.kind == ValueKind::counts) found.reason = "has mostly whole numbers";
    if (found.kind != ValueKind::logged) return found;

    if (haveOneTotal(rows, [](double value) { return value; })) {
        found.kind = ValueKind::normalised;
        found.reason = "has fractions that add up to the same total in each cell";
        return found;
    }
    for (const double base : {std::numbers::e, 2.0, 10.0}) {
        if (!haveOneTotal(rows, [&](double value) { return std::pow(base, value) - 1; })) continue;
        found.logBase = base;
        found.reason = "has the same total in each cell once a logarithm to base " +
                       (base == std::numbers::e ? "e" : decimal(base, 0)) + " is undone";
    }
    return found;
}

Evidence judgeSample(const SampleSurvey& sample, const Task& task) {
    std::vector<float> values = firstValuesOf(sample, task.quiet());
    if (values.empty()) return {};
    if (std::ranges::all_of(values, [](float value) { return value > 0 && value == std::round(value); })) {
        return {.kind = ValueKind::counts, .largest = std::ranges::max(values), .reason = "starts with whole numbers"};
    }
    return judgeFractions(sample, std::move(values), task);
}

std::string describe(const NamedSample& sample, const Evidence& evidence) {
    return sample.file + " " + evidence.reason;
}

}  // namespace

void judgeValues(std::span<const NamedSample> samples, const Choices& choices, Survey& survey, const Task& task) {
    std::vector<Evidence> evidence(samples.size());
    forEachWeighted(std::vector(samples.size(), 1.0), task,
                    [&](std::size_t i, const Task& own) { evidence[i] = judgeSample(survey.samples[i], own); });

    Guess guess{"values", "Values", "counts", {kindNames.begin(), kindNames.end()}, "No value was found."};
    const Evidence* first = nullptr;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Evidence& found = evidence[i];
        if (!found.kind) continue;
        if (found.kind == ValueKind::scaled) {
            throw InputError(samples[i].file + " has negative values, which are never counts. Export the raw counts.");
        }
        if (first == nullptr) {
            first = &found;
            guess.value = nameOf(*found.kind);
            guess.reason = describe(samples[i], found) + ".";
            survey.logBase = found.logBase;
        } else if ((found.kind != first->kind || found.logBase != first->logBase) && !choices.contains(guess.name)) {
            throw InputError("The samples cannot be pooled, because their values are of different kinds. " +
                             guess.reason + " That suggests “" + guess.value + "”, whereas " +
                             describe(samples[i], found) + ", which suggests “" + nameOf(*found.kind) +
                             "”. Export raw counts for all, or name their one kind with --values.");
        }
    }
    const std::string kind = decide(std::move(guess), choices, survey.guesses);
    survey.values = static_cast<ValueKind>(std::ranges::find(kindNames, kind) - kindNames.begin());
    if (survey.values == ValueKind::counts) return;

    const bool logged = survey.values == ValueKind::logged;
    for (std::size_t i = 0; logged && i < samples.size(); ++i) {
        if (evidence[i].largest <= largestLogarithm) continue;
        throw InputError(samples[i].file + " has the value " + decimal(evidence[i].largest, 0) +
                         ", which is too large to be a logarithm. Choose counts or normalised (--values).");
    }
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
        CountMatrixBuilder builder(end - begin, logged.genes());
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
