#include "study/share/redaction.hpp"

#include <algorithm>

#include "study/stages/open_columns.hpp"

namespace cellproof {
namespace {

bool planUsesColumn(const Plan& plan, const std::string& column) {
    std::vector<std::string_view> settings{"/batches/column", "/genes/learn/column"};
    if (!plan.at("/conditions/column").is_null()) {
        settings.insert(settings.end(), {"/conditions/column", "/conditions/replicate", "/conditions/donor"});
    }
    return std::ranges::any_of(settings, [&](std::string_view setting) { return plan.at(setting) == Json(column); });
}

bool isKeyColumn(const Plan& plan, const std::string& column) {
    return std::ranges::any_of(plan.at("/keys"), [&](const Json& key) { return key.at("column") == column; });
}

/// The columns that tell nothing of the key are those that show while it is sealed.
std::set<std::string> columnsApartFromKey(const Study& study) {
    Study sealed;
    sealed.setPlan(study.plan());
    sealed.setInput(study.input());
    std::set<std::string> names;
    for (const Annotation* column : visibleColumns(sealed)) names.insert(column->name);
    return names;
}

/// Predictions, selections and reading choices can quote labels too.
Plan planWithoutKeys(const Plan& plan) {
    Json json = plan.json();
    for (const char* part : {"keys", "predictions", "selections", "comparison", "read"}) {
        json[part] = Plan().json().at(part);
    }
    return Plan(json);
}

/// The shuffle follows from the seed, so the samples' sizes alone would tell each cell's sample.
void poolSamples(Survey& survey) {
    survey.samples.resize(1);
    survey.samples[0] = {.format = survey.samples[0].format,
                         .cells = static_cast<int>(survey.cellIds.size()),
                         .genes = survey.genes.count()};
    survey.sampleOf.levels.resize(1);
    std::ranges::fill(survey.sampleOf.levelOf, 0);
}

void numberSamples(Input& input) {
    Survey& survey = input.survey;
    if (!input.simulated) input.name = "Shared cells";
    for (std::size_t place = 0; place < survey.samples.size(); ++place) {
        survey.samples[place].name = "sample " + std::to_string(place + 1);
    }
    for (std::size_t place = 0; place < survey.sampleOf.levels.size(); ++place) {
        survey.sampleOf.levels[place] = "sample " + std::to_string(place + 1);
    }
    // An id has its sample's name appended where barcodes repeat.
    if (!survey.barcodes.empty()) survey.cellIds = survey.barcodes;
}

}  // namespace

RedactedStudy redact(const Study& study, const Disclosure& disclosure) {
    const bool hasKey = !study.plan().at("/keys").empty();
    const bool keepsKey = hasKey && (study.keyOpen() ? disclosure.labels : study.sealed() && disclosure.exercise);
    const bool pooled = !keepsKey && study.keys().fromSample;
    RedactedStudy redacted;
    // Barcodes can be looked up in the label table or the samples' files.
    redacted.barcodes = disclosure.barcodes && !study.sealed() && !pooled;

    const std::set<std::string> harmless = columnsApartFromKey(study);
    Input input = study.input();
    Survey& survey = input.survey;
    survey.notes.clear();
    survey.guesses.clear();
    for (const Annotation* column : columnsOf(study.survey())) {
        const bool isKey = keepsKey && isKeyColumn(study.plan(), column->name);
        if (isKey || (disclosure.annotations && (keepsKey || harmless.contains(column->name)))) continue;
        redacted.withheldColumns.insert(column->name);
        if (planUsesColumn(study.plan(), column->name)) {
            redacted.usedColumns.push_back(column->name);
        } else if (column != &study.survey().sampleOf) {
            std::erase_if(survey.annotations, [&](const Annotation& other) { return other.name == column->name; });
        } else if (survey.samples.size() > 1) {
            if (pooled) poolSamples(survey);
            numberSamples(input);
        }
    }

    Study& copy = redacted.study;
    if (keepsKey) {
        copy = study;
        copy.checkedFreeze.reset();
        copy.setRereadInput(std::move(input));
    } else {
        copy.setPlan(hasKey ? planWithoutKeys(study.plan()) : study.plan());
        copy.setInput(std::move(input));
        copy.authorNotes = study.authorNotes;
    }
    for (const Stage* stage : allStages()) {
        if (study.resultOf(*stage)) copy.store(*stage, study.watch(*stage).lock(), study.secondsOf(*stage));
    }
    if (keepsKey || (!hasKey && study.frozen())) copy.freeze();
    return redacted;
}

}  // namespace cellproof
