#include "viewer/steps/data/saved_work.hpp"

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::string_view mayBeCleared =
    "The browser has not granted persistent storage, so it may clear saved work when the disk runs low or after some "
    "days without a visit. Keep what matters as result.h5ad, under Share.";

void resumeButton(App& app, const Json& work) {
    if (!ui::button("Resume", !app.engine.busy())) return;
    app.forgetView = true;
    host::call("resume_work", Record().text("id", work["id"].text()));
}

void savedWorkRow(App& app, const Json& work) {
    const std::string id = work["id"].text();
    const ui::IdScope scope(id);
    ui::gap(2);
    if (ui::drawText(ui::reserve(0, 20), work["name"].text(), ui::Font::Strong, ui::theme().text) &&
        ImGui::IsItemHovered()) {
        ui::tooltip(work["name"].text());
    }
    ui::hint(work["when"].text() + " · " + countOf(work["cells"].integer(), "cell") + " · " + work["plan"].text() +
             (work["complete"].flag() ? ", finished" : ", unfinished") + (work["sealed"].flag() ? ", key sealed" : "") +
             " · " + work["size"].text());
    resumeButton(app, work);
    ui::sameLine();
    if (ui::button("Delete", !app.engine.busy()))
        host::call("delete_work", Record().text("id", id).text("name", work["name"].text()));
}

}  // namespace

void savedWorkList(App& app) {
    const Json saved = app.page["saved_work"];
    if (saved["pieces"].size() == 0) return;
    ui::gap(10);
    ui::heading("Saved work");
    ui::hint("Each study is kept in this browser, with a copy of its files, until you delete it.");
    if (!saved["persistent"].flag()) ui::note(mayBeCleared, ui::Tone::Warning);
    for (const Json& work : saved["pieces"].items()) savedWorkRow(app, work);
    ui::gap(16);
}

float offerSavedWork(App& app, Box box, float margin) {
    const Json work = app.page["saved_work"]["offer"];
    if (!work.exists()) return 0;
    const std::string text = "You have saved work on this link, from " + work["when"].text() + ".";
    box.bottom = box.top + ui::wrappedHeight(text, ui::Font::Body, box.width() - 2 * margin) + 66;
    ui::fill(box, ui::theme().accent.withAlpha(.1f));
    ui::fill({box.left, box.top, box.left + 3, box.bottom}, ui::theme().accent);
    ui::region("offer", box, {margin, 12}, [&] {
        ui::paragraph(text);
        resumeButton(app, work);
        ui::sameLine();
        if (ui::button("Keep it for later")) host::call("decline_work");
    });
    return box.height();
}

void savingStatus(App& app, Box box) {
    const Json saved = app.page["saved_work"];
    const std::string status = saved["status"].text();
    const auto show = [&](std::string_view text, std::string_view brief, Colour colour, std::string_view tip) {
        if (ui::textWidth(text, ui::Font::Small) > box.width()) text = brief;
        if (ui::textWidth(text, ui::Font::Small) > box.width()) return;
        box.left = box.right - ui::textWidth(text, ui::Font::Small);
        ui::drawText(box, text, ui::Font::Small, colour);
        if (ui::pointerIn(box)) ui::tooltip(tip);
    };
    if (status == "failed") {
        show("Not being saved", "Not saved", ui::theme().danger, "A reload would lose your latest changes.");
    } else if (status == "saved" && saved["persistent"].flag()) {
        show("Saved in this browser", "Saved", ui::theme().muted, "The start screen lists it after a reload.");
    } else if (status == "saved") {
        show("Saved, but the browser may clear it", "Saved for now", ui::theme().warning, mayBeCleared);
    }
}

}  // namespace cellproof::viewer
