#include "study/keys.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/column_roles.hpp"

namespace cellproof {
namespace {

/// A label that the mapping does not mention stays as it is, and one that it maps to "" is dropped.
Annotation mapLabels(const Annotation& column, const std::string& name, const Json& mapping) {
    std::vector<std::string> mapped = column.levels;
    if (!mapping.empty()) {
        if (std::ranges::none_of(mapped, [&](const std::string& label) { return mapping.contains(label); })) {
            throw InputError("“" + name + "” cannot be a key: “" + column.name +
                             "” has none of the labels that it maps.");
        }
        for (std::string& label : mapped) label = mapping.value(label, label);
    }
    const Annotation byLevel = Annotation::fromTexts(name, mapped);
    Annotation labels{name, byLevel.levels, column.levelOf};
    for (int& level : labels.levelOf) {
        if (level != unassigned) level = byLevel.levelOf[level];
    }
    return labels;
}

constexpr int fewestCellsPerSubgroup = 3;

struct Nesting {
    int cells = 0;
    int innerGroups = 0;
    bool severalOuter = false;
};

/// Nothing unless each group of `inner` lies within one of `outer`.
std::optional<Nesting> nestingOf(const Annotation& inner, const Annotation& outer) {
    std::vector<int> outerOf(inner.levels.size(), unassigned);
    Nesting nesting;
    int previous = unassigned;
    for (std::size_t cell = 0; cell < inner.levelOf.size(); ++cell) {
        const int small = inner.levelOf[cell], large = outer.levelOf[cell];
        if (small == unassigned || large == unassigned) continue;
        if (outerOf[small] == unassigned) {
            outerOf[small] = large;
            ++nesting.innerGroups;
        }
        if (outerOf[small] != large) return {};
        nesting.severalOuter |= previous != unassigned && previous != large;
        previous = large;
        ++nesting.cells;
    }
    return nesting;
}

/// Whether `column` has the groups of `key` under other names, merges them or splits them, on the cells that both
/// label. A column with a value for every few cells splits any groups by accident, and does not count.
bool givesAway(const Annotation& column, const Annotation& key) {
    if (const auto merged = nestingOf(key, column); merged && merged->severalOuter) return true;
    const auto split = nestingOf(column, key);
    return split && split->cells > 0 && split->cells >= fewestCellsPerSubgroup * split->innerGroups;
}

/// The share of wrong guesses at `guessed` that knowing `known` prevents: Goodman and Kruskal's λ. Each group's first
/// cell is not counted, or small groups would tell anything.
double shareTold(const Annotation& known, const Annotation& guessed) {
    std::vector table(known.levels.size(), std::vector<int>(guessed.levels.size()));
    std::vector<int> sizes(guessed.levels.size());
    for (std::size_t cell = 0; cell < known.levelOf.size(); ++cell) {
        if (known.levelOf[cell] == unassigned || guessed.levelOf[cell] == unassigned) continue;
        ++table[known.levelOf[cell]][guessed.levelOf[cell]];
        ++sizes[guessed.levelOf[cell]];
    }
    int right = 0, asked = 0;
    for (const std::vector<int>& row : table) {
        right += std::max(0, std::ranges::max(row) - 1);
        asked += std::max(0, std::accumulate(row.begin(), row.end(), 0) - 1);
    }
    const int cells = std::accumulate(sizes.begin(), sizes.end(), 0), wrong = cells - std::ranges::max(sizes);
    if (wrong == 0 || cells < fewestCellsPerSubgroup * (cells - asked)) return 0;
    return 1 - (asked - right) / static_cast<double>(asked) * cells / wrong;
}

/// 1 if the column gives the key away, and a little less for a near copy.
double likenessOf(const Annotation& column, const Annotation& key) {
    constexpr std::size_t mostPairsOfLevels = 4'000'000;
    if (&column == &key || givesAway(column, key)) return 1;
    if (column.levels.empty() || column.levels.size() > mostPairsOfLevels / key.levels.size()) return 0;
    return std::max(shareTold(column, key), shareTold(key, column));
}

}  // namespace

std::vector<const Annotation*> columnsOf(const Survey& survey) {
    std::vector<const Annotation*> columns{&survey.sampleOf};
    for (const Annotation& column : survey.annotations) columns.push_back(&column);
    return columns;
}

bool repeatsSample(const Annotation& column, const Survey& survey) {
    return column.name == ownSampleColumn && column.levelOf == survey.sampleOf.levelOf &&
           column.levels == survey.sampleOf.levels;
}

std::vector<std::string> Keys::columnsAsLike(double least) const {
    std::vector<std::string> names;
    for (const auto& [name, value] : likeness) {
        if (value >= least) names.push_back(name);
    }
    return names;
}

const Annotation& columnNamed(const Survey& survey, const std::string& name) {
    std::vector<std::string> names;
    for (const Annotation* column : columnsOf(survey)) {
        if (column->name == name) return *column;
        names.push_back("“" + column->name + "”");
    }
    throw InputError("The input has no column “" + name + "”. It has " + listOf(names, 20) + ".");
}

bool followsSample(const Annotation& column, const Survey& survey) {
    if (&column == &survey.sampleOf) return true;
    // Where each file is one cell, every column would qualify.
    if (survey.sampleOf.levels.size() == survey.cellIds.size()) return false;
    std::vector<std::optional<int>> levelOfSample(survey.sampleOf.levels.size());
    for (std::size_t cell = 0; cell < column.levelOf.size(); ++cell) {
        std::optional<int>& level = levelOfSample[survey.sampleOf.levelOf[cell]];
        if (level && level != column.levelOf[cell]) return false;
        level = column.levelOf[cell];
    }
    return std::ranges::adjacent_find(column.levelOf, std::not_equal_to()) != column.levelOf.end();
}

bool looksLikeBatch(const Annotation& column, const Survey& survey) {
    const auto roles = {ColumnRole::sample, ColumnRole::donor, ColumnRole::batch, ColumnRole::run};
    return std::ranges::any_of(roles, [&](ColumnRole role) { return isTitleOf(role, column.name); }) ||
           followsSample(column, survey);
}

Keys sealKeys(const Survey& survey, const Plan& plan) {
    Keys keys;
    std::vector<const Annotation*> keyColumns;
    for (const Json& key : plan.at("/keys")) {
        const std::string name = key.at("name");
        try {
            if (std::ranges::count(keys.sealed, name, &SealedKey::name) > 0) {
                throw InputError("Two keys are called “" + name + "”.");
            }
            const Annotation& column = columnNamed(survey, key.at("column"));
            keys.sealed.emplace_back(mapLabels(column, name, key.at("mapping")));
            keys.fromSample |= followsSample(column, survey);
            keyColumns.push_back(&column);
        } catch (const InputError& refusal) {
            keys.refusals.emplace_back(refusal.what());
        }
    }
    for (const Annotation* column : columnsOf(survey)) {
        double& likeness = keys.likeness[column->name] = keys.fromSample && followsSample(*column, survey) ? 1 : 0;
        for (const Annotation* key : keyColumns) likeness = std::max(likeness, likenessOf(*column, *key));
    }
    keys.sealedColumns = keys.columnsAsLike(Keys::nearCopy);
    requireOpenBatch(plan, keys.columnsAsLike(Keys::copy));
    return keys;
}

}  // namespace cellproof
