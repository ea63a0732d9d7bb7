#include "study/findings.hpp"

#include <array>

#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/predictions.hpp"
#include "study/stage.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using doubts::field;
using doubts::Findings;

Findings predictionTally(const Json& summary) {
    const Json& predictions = field(summary, "predictions");
    if (predictions.empty()) return {};
    int passed = 0, untestable = 0;
    std::string text;
    for (const Json& prediction : predictions) {
        const Json& outcome = prediction.at("outcome");
        passed += outcome == "passed" ? 1 : 0;
        untestable += outcome == "not_testable" ? 1 : 0;
        if (outcome == "passed") continue;
        text += std::string(text.empty() ? "" : " ") + (outcome == "failed" ? "Failed: " : "Not testable: ") +
                prediction.at("text").get<std::string>() + " " + prediction.at("detail").get<std::string>();
    }
    std::string title = withCommas(passed) + " of " + countOf(std::ssize(predictions), "prediction") + " passed";
    if (untestable > 0) title += ", and " + withCommas(untestable) + " could not be tested";
    return {{title, text.empty() ? "None failed." : text}};
}

Findings limits(const Json& summary) {
    Findings findings;
    for (const auto& key : field(summary, "scores").items()) {
        const Json& shuffle = key.value().at("shuffle");
        if (shuffle.at("passed") == true) continue;
        const double observed = shuffle.at("observed"), expected = shuffle.at("expected");
        findings.push_back({"The order of the cells is not random for " + inQuotes(key.key()),
                            "Neighbouring rows share a label at a rate of " + decimalBeside(observed, expected) +
                                ", where chance predicts " + decimalBeside(expected, observed) +
                                ". Cells with identical counts stay side by side, so look for copies in the input."});
    }
    if (!field(summary, "partitions", "recommended").is_null()) {
        findings.push_back({"Marker p-values rank genes, but do not prove that clusters exist",
                            "The clusters were made from the same counts that the test compares. Even an arbitrary cut "
                            "through one population gives tiny p-values."});
    }
    return findings;
}

struct Topic {
    const char* step;
    Findings (*answer)(const Json&);
};

constexpr std::array topics{
    Topic{"depth", doubts::depthOrTube},   Topic{"count", doubts::countOrSorting},
    Topic{"start", doubts::randomStart},   Topic{"strange", doubts::strangeGroups},
    Topic{"predictions", predictionTally}, Topic{"limits", limits},
};

}  // namespace

void addConclusions(Json& summary) {
    Json planned = Json::array();
    for (const Json& prediction : field(summary, "plan", "predictions")) planned.push_back(predictionText(prediction));
    summary["planned_predictions"] = planned;

    const std::string mark = field(summary, "exploratory") == true ? "Exploratory: " : "";
    for (const Topic& topic : topics) {
        for (const doubts::Finding& finding : topic.answer(summary)) {
            addFinding(summary, topic.step, mark + finding.title, finding.text);
        }
    }
}

}  // namespace cellproof
