#include "study/share/redaction.hpp"

#include <algorithm>

#include "study/design.hpp"
#include "study/stages/open_columns.hpp"

namespace cellproof {
namespace {

/// Whether results name the column's values.
bool planUsesColumn(const Plan& plan, const std::string& column) {
    std::vector<std::string_view> settings{"/batches/column", "/genes/learn/column"};
    if (!plan.at("/conditions/column").is_null()) {
        const bool paired = !plan.at("/conditions/donor").is_null();
        settings.insert(settings.end(), {"/conditions/column", paired ? "/conditions/donor" : "/conditions/replicate"});
    }
    return std::ranges::any_of(settings, [&](std::string_view setting) { return plan.at(setting) == Json(column); });
}

bool analysisUses(const Study& study, const Annotation& column) {
    return &column == &study.survey().sampleOf || &column == sampleSource(study.survey(), study.plan()) ||
           planUsesColumn(study.plan(), column.name);
}

bool isKeyColumn(const Plan& plan, const std::string& column) {
    return std::ranges::any_of(plan.at("/keys"), [&](const Json& key) { return key.at("column") == column; });
}

/// Predictions, selections and reading choices can quote labels too.
Plan planWithoutKeys(const Plan& plan) {
    Json json = plan.json();
    for (const char* part : {"keys", "predictions", "selections", "comparison", "read"}) {
        json[part] = Plan().json().at(part);
    }
    return Plan(json);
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
    Input input = study.input();
    Survey& survey = input.survey;
    survey.notes.clear();
    survey.guesses.clear();
    const Annotation* source = sampleSource(study.survey(), study.plan());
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
        for (std::size_t place = 0; place < column.levels.size(); ++place) column.levels[place] = numberedSample(place);
    }
    return input;
}

}  // namespace

std::vector<std::string> optionalColumns(const Study& study) {
    std::vector<std::string> names;
    for (const Annotation* column : visibleColumns(study)) {
        if (!analysisUses(study, *column) && !isKeyColumn(study.plan(), column->name)) names.push_back(column->name);
    }
    return names;
}

RedactedStudy redact(const Study& study, const Disclosure& disclosure) {
    const bool hasKey = !study.plan().at("/keys").empty();
    const bool keepsKey = hasKey && (study.keyOpen() ? disclosure.labels : study.sealed() && disclosure.exercise);
    const auto tellsKey = [&](const std::string& column) {
        return !keepsKey && std::ranges::count(study.keys().sealedColumns, column) > 0;
    };
    RedactedStudy redacted;
    // Barcodes can be looked up in the label table or the samples' files.
    redacted.barcodes = disclosure.barcodes && !study.sealed() && !tellsKey("sample");

    std::set<const Annotation*> picked;
    for (const std::string& name : disclosure.columns) picked.insert(&columnNamed(study.survey(), name));
    for (const Annotation* column : columnsOf(study.survey())) {
        const bool wanted = disclosure.annotations && (analysisUses(study, *column) || picked.contains(column));
        if ((keepsKey && isKeyColumn(study.plan(), column->name)) || (wanted && !tellsKey(column->name))) continue;
        redacted.withheldColumns.insert(column->name);
        if (planUsesColumn(study.plan(), column->name)) redacted.usedColumns.push_back(column->name);
    }
    Input input = inputWithout(study, redacted, !disclosure.annotations, tellsKey("sample"));

    Study& copy = redacted.study;
    if (keepsKey) {
        copy = study;
        copy.checkedFreeze.reset();
        copy.setRereadInput(std::move(input));
    } else {
        copy.setPlan(hasKey ? planWithoutKeys(study.plan()) : study.plan());
        copy.setInput(std::move(input));
        copy.authorNotes = study.authorNotes;
        copy.exposure.keyWasShown = study.exploratory();
    }
    for (const Stage* stage : allStages()) {
        if (study.resultOf(*stage)) copy.store(*stage, study.watch(*stage).lock(), study.secondsOf(*stage));
    }
    if (!hasKey) copy.restoreFreeze(study.frozen(), false);
    if (keepsKey) copy.freeze();
    return redacted;
}

}  // namespace cellproof
