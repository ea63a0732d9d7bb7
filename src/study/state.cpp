#include "study/state.hpp"

#include "study/summary.hpp"

namespace cellproof {
namespace {

Json describeInput(const Input& input) {
    const Survey& survey = input.survey;
    Json samples = Json::array();
    for (const SampleSurvey& sample : survey.samples) {
        samples.push_back(
            {{"name", sample.name}, {"format", sample.format}, {"cells", sample.cells}, {"genes", sample.genes}});
    }
    Json columns = Json::array();
    for (const Annotation* column : columnsOf(survey)) {
        if (!whyNoKey(*column).empty()) continue;
        columns.push_back(
            {{"name", column->name}, {"levels", column->levels.size()}, {"labelled", column->cellsWithValue()}});
    }
    return {{"name", input.name},
            {"simulated", input.simulated},
            {"cells", survey.cellIds.size()},
            {"genes", survey.genes.count()},
            {"samples", samples},
            {"columns", columns},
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

Json stateOf(const Study& study) {
    static const Json plans = describePlans();
    Json stages = Json::array();
    for (const Stage* stage : allStages()) {
        if (!stage->wanted(study)) continue;
        stages.push_back({{"name", stage->name}, {"title", stage->title}, {"done", study.done(*stage)}});
    }
    const char* key = study.sealed() ? "sealed" : "open";
    return {{"input", study.hasInput() ? describeInput(study.input()) : Json()},
            {"plans", plans},
            {"plan", study.plan().json()},
            {"stages", stages},
            {"complete", study.complete()},
            {"key", study.keys().sealed.empty() ? "none" : key},
            {"summary", study.hasInput() ? summaryOf(study) : Json::object()}};
}

}  // namespace cellproof
