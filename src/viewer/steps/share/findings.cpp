#include <algorithm>

#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

struct FindingsView {
    std::string opened;  // The title of the finding whose reasons are shown.
};

struct FindingsQuestion {
    std::string_view text;
    std::vector<std::string_view> steps;  // Those of the findings that answer it.
};

/// The last takes what no other does.
const std::vector<FindingsQuestion>& findingsQuestions() {
    static const std::vector<FindingsQuestion> questions{
        {"Did the predictions hold?", {"predictions"}},
        {"What does the condition change?", {"conditions", "overview", "responses"}},
        {"Is each cluster a population of its own?", {"evidence", "flags", "strange"}},
        {"Are there gaps between the clusters, or gradients?", {"continuum"}},
        {"Do the clusters follow depth, sample or batch?", {"depth", "batches", "batch_warnings"}},
        {"Did it count wrong, but sort right?", {"count"}},
        {"Does it change with the random start?", {"start"}},
        {"What does this not show?", {"limits"}},
        {"What else did the study find?", {}}};
    return questions;
}

const FindingsQuestion& questionAnsweredBy(const model::Finding& finding) {
    for (const FindingsQuestion& question : findingsQuestions()) {
        if (std::ranges::count(question.steps, finding.step) > 0) return question;
    }
    return findingsQuestions().back();
}

}  // namespace

bool foldedLine(std::string_view label, bool open) {
    constexpr float indent = 20;
    const ui::Theme& theme = ui::theme();
    const float width = ui::availableWidth() - indent;
    const Box row = ui::reserve(0, ui::wrappedHeight(label, ui::Font::Body, width) + 8);
    const ui::Touch touch = ui::control(label, row);
    if (touch.hovered) ui::fill(row, theme.accent.withAlpha(.07f), 4);
    const float x = row.left + 8, y = row.top + 14;
    const ImVec2 down[] = {{x - 4, y - 2}, {x, y + 2}, {x + 4, y - 2}};
    const ImVec2 right[] = {{x - 2, y - 4}, {x + 2, y}, {x - 2, y + 4}};
    ImGui::GetWindowDrawList()->AddPolyline(open ? down : right, 3, ui::packed(theme.accent), 0, 1.5f);
    ui::drawWrapped({row.left + indent, row.top + 4}, width, label, ui::Font::Body, theme.text);
    ui::gap(-6);
    return touch.pressed;
}

void findingsPanel(App& app) {
    const model::State& state = app.engine.state();
    if (ui::button("Read it all as a report")) host::call("show_report");
    if (state.key == "sealed") ui::note("The key is still sealed. Open it under Blind test to add the verdicts.");
    std::string& opened = app.view.of<FindingsView>().opened;
    for (const FindingsQuestion& question : findingsQuestions()) {
        int answers = 0;
        const ui::IdScope topic(question.text);
        for (const model::Finding& finding : state.summary.findings) {
            if (&questionAnsweredBy(finding) != &question) continue;
            if (answers == 0) ui::heading(question.text);
            const ui::IdScope scope(answers++);
            const bool open = opened == finding.title;
            if (foldedLine(finding.title, open)) opened = open ? "" : finding.title;
            if (open) ui::note(finding.text);
        }
    }
}

}  // namespace cellproof::viewer
