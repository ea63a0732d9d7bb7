#include "export/export.hpp"
#include "study/assets.hpp"
#include "study/design.hpp"
#include "study/memory.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

std::vector<model::State::BuiltInPlan> describePlans(const Plan& any) {
    return listFrom(assetsIn("plans"), [&](const std::string& name) {
        return model::State::BuiltInPlan{name, any.builtIn(name).get<PlanName>().description()};
    });
}

model::Input describeInput(const Study& study) {
    const Input& given = Unsealed::input(study);
    const Survey& survey = given.survey;
    model::Input input{given.name, given.simulated, study.source().cells(), survey.genes.count()};
    for (const SampleSurvey& sample : survey.samples) {
        model::Input::File& file = input.samples.emplace_back(sample.name, sample.format, sample.cells, sample.genes);
        if (!sample.droplets) continue;
        file.droplets = model::Input::Droplets{sample.droplets->barcodes, static_cast<int>(sample.droplets->threshold)};
        for (const auto& [rank, total] : sample.droplets->curve)
            file.droplets->curve.push_back({1.0 * rank, 1.0 * total});
    }
    input.design = describeDesign(survey, study.plan());
    for (const Annotation* column : listedColumns(survey)) {
        if (!whyNoKey(*column).empty()) continue;
        input.columns.emplace_back(column->name, std::ssize(column->levels), column->cellsWithValue(),
                                   study.seal().looksLikeBatch(*column));
    }
    input.guesses = listFrom(survey.guesses, describeGuess);
    input.memory = {static_cast<int>(memoryNeeded(study) / megabyte), static_cast<int>(memoryLimit() / megabyte)};
    if (memoryNeeded(study) > memoryLimit()) input.memory.cellsThatFit = smallerSample(study);
    input.notes = survey.notes;
    return input;
}

}  // namespace

model::Guess describeGuess(const Guess& guess) {
    return {guess.name, guess.title, guess.value, guess.options, guess.reason, guess.sentence()};
}

model::State stateOf(const Study& study) {
    model::State state;
    static const auto plans = describePlans(study.plan());
    state.plans = plans;
    for (const Stage& stage : study.catalogue().stages()) {
        if (study.wants(stage)) state.stages.push_back({stage.name, stage.title, study.done(stage)});
    }
    state.authorNotes = study.authorNotes;
    readJson(study.presentation, state.presentation);
    state.plan = study.plan().json();
    state.complete = study.complete();
    if (study.seal().hasKeys()) state.key = study.seal().closed() ? "sealed" : "open";
    if (!study.hasInput()) return state;
    state.input = describeInput(study);
    state.summary = summaryOf(study);
    return state;
}

}  // namespace cellproof
