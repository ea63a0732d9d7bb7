#include "export/page/redaction.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "study/design.hpp"
#include "study/outputs.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

UsedColumns columnsInUse(const Study& study) {
    UsedColumns used;
    study.fill(used);
    return used;
}

bool analysisUses(const Study& study, const UsedColumns& used, const Annotation& column) {
    const Survey& survey = Unsealed::input(study).survey;
    return &column == &survey.sampleOf || &column == sampleSource(survey, study.plan()) ||
           used.names.contains(column.name);
}

bool isKeyColumn(const Plan& plan, const std::string& column) {
    return std::ranges::any_of(plan.get<PlannedKeys>().keys(),
                               [&](const PlannedKey& key) { return key.column() == column; });
}

Plan planWithoutLabels(Plan plan) {
    for (const auto& [setting, rule] : plan.rules().items()) {
        if (rule.contains("quotes_labels")) plan = plan.with(setting, rule.at("default"));
    }
    return plan;
}

/// The shuffle follows from the seed, so the files' sizes alone would tell each cell's file.
void poolFiles(Survey& survey) {
    survey.samples = {{.format = survey.samples[0].format,
                       .cells = static_cast<int>(survey.cellIds.size()),
                       .genes = survey.genes.count()}};
}

std::string numberedSample(std::size_t place) {
    return "sample " + std::to_string(place + 1);
}

void numberFiles(Survey& survey) {
    for (std::size_t place = 0; place < survey.samples.size(); ++place)
        survey.samples[place].name = numberedSample(place);
    // An id has its file's name appended where barcodes repeat.
    if (!survey.barcodes.empty()) survey.cellIds = survey.barcodes;
}

/// Takes out what `redacted` withholds, but for the names that results need.
Input inputWithout(const Study& study, const RedactedStudy& redacted, bool anonymous, bool pooled) {
    const auto unnamed = [&](const std::string& column) {
        return redacted.withheldColumns.contains(column) && std::ranges::count(redacted.usedColumns, column) == 0;
    };
    Input input = Unsealed::input(study);
    Survey& survey = input.survey;
    survey.notes.clear();
    survey.guesses.clear();
    const Annotation* source = sampleSource(Unsealed::input(study).survey, study.plan());
    const bool hidesSamples = unnamed("sample") || (anonymous && survey.sampleOf.levels.size() == 1);
    if (hidesSamples && pooled) poolFiles(survey);
    if (hidesSamples || (anonymous && source != nullptr)) numberFiles(survey);
    if (hidesSamples || anonymous) {
        if (!input.simulated) input.name = "Shared cells";
        input.files.clear();
        input.tables.clear();
    }
    const auto givesSamples = [&](const Annotation& column) {
        return source != nullptr && source->name == column.name && !(hidesSamples && pooled);
    };
    std::erase_if(survey.annotations,
                  [&](const Annotation& column) { return unnamed(column.name) && !givesSamples(column); });
    for (Annotation& column : survey.annotations) {
        if (!hidesSamples || !unnamed(column.name)) continue;
        column.order.clear();
        for (std::size_t place = 0; place < column.levels.size(); ++place) column.levels[place] = numberedSample(place);
    }
    return input;
}

/// The names of groups that only a withheld column or key has.
std::set<std::string> withheldNames(const Study& study, const RedactedStudy& redacted, bool keepsKey) {
    std::set<std::string> names;
    for (const std::string& column : redacted.withheldColumns) {
        if (std::ranges::count(redacted.usedColumns, column) > 0) continue;
        if (const Texts* levels = study.seal().levelsOf(column)) names.insert(levels->begin(), levels->end());
    }
    for (const model::Key& key : study.seal().keys()) {
        if (!keepsKey) names.insert(key.labels.begin(), key.labels.end());
    }
    const auto allow = [&](const Texts& shown) {
        for (const std::string& name : shown) names.erase(name);
    };
    for (const Annotation* column : study.seal().shownColumns()) {
        if (!redacted.withheldColumns.contains(column->name)) allow(column->levels);
    }
    for (const auto& [name, partition] : summaryOf(redacted.study).partitions) allow(partition.names.value_or(Texts()));
    return names;
}

/// A figure's name has a column's after a comma, "by" or "and", as in "Violins, by donor and sex".
bool namesColumn(const std::string& figure, const std::string& column) {
    return std::ranges::any_of(Texts{", ", " by ", " and ", ": "}, [&](const std::string& before) {
        return figure.find(before + column) != std::string::npos;
    });
}

/// The author may have ordered, coloured or split the plots by what is now left out.
model::Presentation presentationWithout(const Study& study, const RedactedStudy& redacted, bool keepsKey) {
    const auto given = fromJson<model::Presentation>(study.presentation);
    const std::set<std::string> names = withheldNames(study, redacted, keepsKey);
    model::Presentation kept = given;
    kept.lesson.clear();
    std::erase_if(kept.order, [&](const std::string& name) { return names.contains(name); });
    for (const std::string& name : names) kept.colours.erase(name);
    for (const auto& [figure, title] : given.titles) {
        const auto isNamed = [&](const std::string& column) { return namesColumn(figure, column); };
        if (std::ranges::any_of(redacted.withheldColumns, isNamed)) kept.titles.erase(figure);
    }
    for (std::string* query : {&kept.splitBy, &kept.composedBy, &kept.groupedBy, &kept.violinsOf}) {
        if (query->starts_with("key/") && !keepsKey) query->clear();
        const bool ofColumn = query->starts_with("column/") || query->starts_with("number/");
        if (ofColumn && redacted.withheldColumns.contains(query->substr(query->find('/') + 1))) query->clear();
    }
    return kept;
}

}  // namespace

std::vector<std::string> optionalColumns(const Study& study) {
    const UsedColumns used = columnsInUse(study);
    const auto isOptional = [&](const Annotation* column) {
        return !analysisUses(study, used, *column) && !isKeyColumn(study.plan(), column->name);
    };
    return listFrom(itemsWhere(study.seal().shownColumns(), isOptional), &Annotation::name);
}

RedactedStudy redact(const Study& study, const Disclosure& disclosure) {
    const Seal& seal = study.seal();
    const Survey& survey = Unsealed::input(study).survey;
    const bool hasKey = !study.settings<PlannedKeys>().keys().empty();
    const bool keepsKey = hasKey && (study.keyOpen() ? disclosure.labels : seal.closed() && disclosure.exercise);
    const auto tellsKey = [&](const std::string& column) {
        return !keepsKey && seal.likeness(column) >= Seal::nearCopy;
    };
    const UsedColumns used = columnsInUse(study);
    RedactedStudy redacted{Study(study.catalogue())};
    // Barcodes can be looked up in the label table or the samples' files.
    redacted.barcodes = disclosure.barcodes && !seal.closed() && !tellsKey("sample");

    for (const std::string& name : disclosure.columns) {
        if (seal.levelsOf(name) == nullptr) throw InputError(seal.whyMissing(name));
    }
    for (const Annotation* column : columnsOf(survey)) {
        const bool wanted = disclosure.annotations && (analysisUses(study, used, *column) ||
                                                       std::ranges::count(disclosure.columns, column->name) > 0);
        if ((keepsKey && isKeyColumn(study.plan(), column->name)) || (wanted && !tellsKey(column->name))) continue;
        redacted.withheldColumns.insert(column->name);
        redacted.scriptTells |= used.listed.contains(column->name);
        if (used.names.contains(column->name)) redacted.usedColumns.push_back(column->name);
    }
    Input input = inputWithout(study, redacted, !disclosure.annotations, tellsKey("sample"));

    Study& copy = redacted.study;
    if (keepsKey) {
        copy = study;
        copy.checkedFreeze.reset();
        copy.setRereadInput(std::move(input));
    } else {
        copy.setPlan(hasKey ? planWithoutLabels(study.plan()) : study.plan());
        copy.setInput(std::move(input));
        copy.authorNotes = study.authorNotes;
        copy.exposure.keyWasShown = study.exploratory();
    }
    copy.takeResults(study);
    copy.presentation = toJson(presentationWithout(study, redacted, keepsKey));
    if (!hasKey) copy.restoreFreeze(study.frozen(), false);
    if (keepsKey) copy.freeze();
    return redacted;
}

}  // namespace cellproof
