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

Keys sealKeys(const Survey& survey, const Plan& plan) {
    Keys keys;
    for (const Json& key : plan.at("/keys")) {
        const std::string name = key.at("name");
        try {
            if (std::ranges::count(keys.sealed, name, &SealedKey::name) > 0) {
                throw InputError("Two keys are called “" + name + "”.");
            }
            const Annotation& column = columnNamed(survey, key.at("column"));
            keys.sealed.emplace_back(mapLabels(column, name, key.at("mapping")));
            keys.fromSample |= &column == &survey.sampleOf;
        } catch (const InputError& refusal) {
            keys.refusals.emplace_back(refusal.what());
        }
    }
    return keys;
}

}  // namespace cellproof
