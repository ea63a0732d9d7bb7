#include "study/state.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/design.hpp"
#include "study/memory.hpp"
#include "study/summary.hpp"

namespace cellproof {
namespace {

Json describeDroplets(const Droplets& droplets) {
    Json curve = Json::array();
    for (const auto& [rank, total] : droplets.curve) curve.push_back({rank, total});
    return {{"barcodes", droplets.barcodes}, {"threshold", droplets.threshold}, {"curve", curve}};
}

Json describeMemory(const Study& study) {
    const double needed = memoryNeeded(study);
    return {{"needed_mb", static_cast<int>(needed / megabyte)},
            {"limit_mb", static_cast<int>(memoryLimit() / megabyte)},
            {"cells_that_fit", needed > memoryLimit() ? Json(smallerSample(study)) : Json()}};
}

Json describeInput(const Study& study) {
    const Input& input = study.input();
    const Survey& survey = input.survey;
    Json samples = Json::array();
    for (const SampleSurvey& sample : survey.samples) {
        samples.push_back(
            {{"name", sample.name}, {"format", sample.format}, {"cells", sample.cells}, {"genes", sample.genes}});
        if (sample.droplets) samples.back()["droplets"] = describeDroplets(*sample.droplets);
    }
    Json guesses = Json::array();
    for (const Guess& guess : survey.guesses) guesses.push_back(describeGuess(guess));
    Json columns = Json::array();
    for (const Annotation* column : columnsOf(survey)) {
        if (!whyNoKey(*column).empty() || repeatsSample(*column, survey)) continue;
        columns.push_back({{"name", column->name},
                           {"levels", column->levels.size()},
                           {"labelled", column->cellsWithValue()},
                           {"batch", looksLikeBatch(*column, survey)}});
    }
    return {{"name", input.name},
            {"simulated", input.simulated},
            {"cells", survey.cellIds.size()},
            {"genes", survey.genes.count()},
            {"samples", samples},
            {"design", describeDesign(survey, study.plan())},
            {"columns", columns},
            {"guesses", guesses},
            {"memory", describeMemory(study)},
            {"notes", survey.notes}};
}

Json describePlans() {
    Json plans = Json::array();
    for (const std::string& name : Plan::builtInNames()) {
        plans.push_back({{"name", name}, {"description", Plan::builtIn(name).at("/description")}});
    }
    return plans;
}

}  // namespace

Json describeGuess(const Guess& guess) {
    return {{"name", guess.name},       {"title", guess.title},   {"value", guess.value},
            {"options", guess.options}, {"reason", guess.reason}, {"sentence", guess.sentence()}};
}

Json stateOf(const Study& study) {
    static const Json plans = describePlans();
    Json stages = Json::array();
    for (const Stage* stage : allStages()) {
        if (!stage->wanted(study)) continue;
        stages.push_back({{"name", stage->name}, {"title", stage->title}, {"done", study.done(*stage)}});
    }
    const char* key = study.sealed() ? "sealed" : "open";
    return {{"input", study.hasInput() ? describeInput(study) : Json()},
            {"plans", plans},
            {"author_notes", study.authorNotes},
            {"plan", study.plan().json()},
            {"stages", stages},
            {"complete", study.complete()},
            {"key", study.keys().sealed.empty() ? "none" : key},
            {"summary", study.hasInput() ? summaryOf(study) : Json::object()}};
}

}  // namespace cellproof
