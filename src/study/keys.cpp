#include "study/keys.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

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

}  // namespace

std::vector<const Annotation*> columnsOf(const Survey& survey) {
    std::vector<const Annotation*> columns{&survey.sampleOf};
    for (const Annotation& column : survey.annotations) columns.push_back(&column);
    return columns;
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
    if (survey.samples.size() == survey.cellIds.size()) return false;
    const std::vector<int>& sampleOf = survey.sampleOf.levelOf;
    bool differs = false;
    for (std::size_t cell = 1; cell < sampleOf.size(); ++cell) {
        if (column.levelOf[cell] == column.levelOf[cell - 1]) continue;
        if (sampleOf[cell] == sampleOf[cell - 1]) return false;
        differs = true;
    }
    return differs;
}

bool looksLikeBatch(const Annotation& column, const Survey& survey) {
    const std::string name = lowerCase(column.name);
    const auto words = {"batch", "donor", "patient", "sample", "plate", "lane", "replicate", "orig.ident"};
    return std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; }) ||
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
        const auto reveals = [&](const Annotation* key) { return key == column || givesAway(*column, *key); };
        if (std::ranges::any_of(keyColumns, reveals) || (keys.fromSample && followsSample(*column, survey)))
            keys.sealedColumns.push_back(column->name);
    }
    requireOpenBatch(plan, keys.sealedColumns);
    return keys;
}

}  // namespace cellproof
