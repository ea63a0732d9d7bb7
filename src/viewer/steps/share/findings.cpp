#include "viewer/steps/share/findings.hpp"

#include "viewer/app.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct Question {
    std::string_view step;
    std::string_view text;
    std::string_view unanswered;  // If empty, a question without findings is left out.
};

constexpr std::string_view stoppedEarly = "The plan stops before this check.";
constexpr Question questions[] = {
    {"depth", "Did it sort by measurement depth, or by tube?", "There is too little to compare."},
    {"count", "Did it count wrong, but sort right?", "There is too little to compare."},
    {"start", "Does it change with the random start?", stoppedEarly},
    {"strange", "Is a strange group only unresolved?", stoppedEarly},
    {"evidence", "Is each cluster a population of its own?"},
    {"continuum", "Are there gaps between the clusters, or gradients?"},
    {"batches", "Do the clusters follow a batch?"},
    {"batch_warnings", "Could the correction mislead?"},
    {"flags", "Does a group look like an artefact?"},
    {"predictions", "Did the predictions hold?"},
    {"limits", "What does this not show?"},
};

void showAnswer(FindingsView& view, const Json& finding, int place) {
    const ui::IdScope scope(place);
    const bool opened = view.opened == place;
    if (textWithButton(finding["title"].text(), opened ? "Hide" : "Why?")) view.opened = opened ? -1 : place;
    if (opened) ui::note(finding["text"].text());
    ui::gap(-4);
}

}  // namespace

void findingsPanel(App& app) {
    if (app.engine.state().key == "sealed") ui::note("The key is still sealed. Open it to add the verdicts.");
    const std::vector<Json> findings = app.engine.summary()["findings"].items();
    for (const Question& question : questions) {
        std::vector<int> places;
        for (int place = 0; place < findings.size(); ++place) {
            if (findings[place]["step"].text() == question.step) places.push_back(place);
        }
        if (places.empty() && question.unanswered.empty()) continue;
        ui::heading(question.text);
        if (places.empty()) ui::hint(question.unanswered);
        for (const int place : places) showAnswer(app.view.of<FindingsView>(), findings[place], place);
    }
}

}  // namespace cellproof::viewer
