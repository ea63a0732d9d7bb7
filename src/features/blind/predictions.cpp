#include "features/blind/blind.hpp"
#include "score/label_scores.hpp"

namespace cellproof {
namespace {

bool needsTwo(const std::string& measure) {
    return measure == "overlap" || measure == "pair";
}

std::string labelList(const Texts& labels) {
    return labels.empty() ? "(no label yet)" : listOf(labels, labels.size());
}

std::string measureText(const std::string& measure, const Texts& labels) {
    if (measure == "resolved") return "the best joint recovery and purity among " + labelList(labels);
    return "the " + (measure == "pair" ? "pair score" : measure) + " of " + labelList(labels) +
           (!needsTwo(measure) && labels.size() > 1 ? ", taken together," : "");
}

/// With all of its digits, and at least two decimals.
std::string thresholdText(double value) {
    const std::string brief = decimal(value, 2);
    return std::stod(brief) == value ? brief : jsonText(value);
}

/// Throws InputError, with the reason, if these labels cannot be measured.
std::vector<int> findRows(const std::string& measure, const Texts& wanted, const Texts& labels) {
    std::vector<int> rows;
    for (const std::string& label : wanted) {
        const auto row = static_cast<int>(std::ranges::find(labels, label) - labels.begin());
        if (row == std::ssize(labels)) throw InputError("The key has no label " + inQuotes(label) + ".");
        if (std::ranges::count(rows, row) == 0) rows.push_back(row);
    }
    if (rows.empty()) throw InputError("It names no label to measure or to compare with.");
    if (needsTwo(measure) && rows.size() != 2) throw InputError("This measure needs two different labels.");
    return rows;
}

double measured(const std::string& measure, const Texts& wanted, const Contingency& table, const Texts& labels) {
    const std::vector<int> rows = findRows(measure, wanted, labels), sizes = table.labelSizes();
    for (const int row : rows) {
        if (sizes[row] == 0) throw InputError("No cell that was kept has the label " + inQuotes(labels[row]) + ".");
    }
    if (measure == "recovery") return fitOfLabels(table, rows).recovery;
    if (measure == "purity") return fitOfLabels(table, rows).purity;
    if (measure == "resolved") return bestResolved(table, rows);
    return (measure == "overlap" ? overlap : pairScore)(table, rows[0], rows[1]);
}

}  // namespace

std::string Prediction::text() const {
    const bool atLeast = is() == "at_least";
    const std::string bound = value() ? thresholdText(*value()) : measureText(measure(), otherLabels());
    if (measure() == "resolved") {
        const std::string one = labelList(labels()) + (atLeast ? " has" : " does not have");
        const std::string several = (atLeast ? "At least one of " : "None of ") + labelList(labels()) + " has";
        return (labels().size() > 1 ? several : one) + " both recovery and purity of at least " + bound + ".";
    }
    std::string text = measureText(measure(), labels()) + (atLeast ? " is at least " : " is at most ") + bound;
    text.front() = 'T';
    if (text.back() == ',') text.pop_back();
    return text + ".";
}

std::string Prediction::whyImpossible(const Texts& names) const try {
    const std::vector<int> rows = findRows(measure(), labels(), names);
    if (value()) return *value() < 0 && measure() != "pair" ? "This measure is never below 0." : "";
    const bool same = std::ranges::is_permutation(rows, findRows(measure(), otherLabels(), names));
    return same ? "It compares labels with themselves." : "";
} catch (const InputError& problem) {
    return problem.what();
}

model::TestedPrediction Prediction::test(const Contingency& table, const Texts& names) const try {
    const double found = measured(measure(), labels(), table, names);
    const double against = value() ? *value() : measured(measure(), otherLabels(), table, names);
    const bool atMost = measure() == "resolved" ? found < against : found <= against;
    const bool passed = is() == "at_least" ? found >= against : atMost;
    std::string detail = (measure() == "resolved" ? "The best reaches " : "It is ") + decimalBeside(found, against);
    detail += value() ? "." : ", against " + decimalBeside(against, found) + ".";
    if (!passed && !ifItFails().empty()) detail += " " + ifItFails();
    return {text(), passed ? "passed" : "failed", detail, found, against};
} catch (const InputError& problem) {
    return untestable(problem.what());
}

}  // namespace cellproof
