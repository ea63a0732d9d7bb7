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

struct SavedWork {
    static constexpr auto topic = "saved_work";
    struct Piece {
        std::string id, name, when, plan, size;
        int cells = 0;
        bool complete = false, sealed = false;
    };
    std::vector<Piece> pieces;
    std::optional<Piece> offer;  // The work that was done on this page's link.
    std::string status;          // Of the open study: "unsaved", "saved" or "failed".
    bool persistent = false;
};

void resumeButton(App& app, const SavedWork::Piece& work) {
    if (!ui::button("Resume", !app.engine.surveying())) return;
    app.forgetView = true;
    host::call("resume_work", Record().text("id", work.id));
}

void savedWorkRow(App& app, const SavedWork::Piece& work) {
    const ui::IdScope scope(work.id);
    ui::gap(2);
    if (ui::drawText(ui::reserve(0, 20), work.name, ui::Font::Strong, ui::theme().text) && ImGui::IsItemHovered())
        ui::tooltip(work.name);
    ui::hint(work.when + " · " + countOf(work.cells, "cell") + " · " + work.plan +
             (work.complete ? ", finished" : ", unfinished") + (work.sealed ? ", key sealed" : "") + " · " + work.size);
    resumeButton(app, work);
    ui::sameLine();
    if (ui::button("Delete", !app.engine.busy()))
        host::call("delete_work", Record().text("id", work.id).text("name", work.name));
}

}  // namespace

void savedWorkList(App& app) {
    const SavedWork& saved = app.published<SavedWork>();
    if (saved.pieces.empty()) return;
    ui::heading("Saved work");
    ui::hint("Each study is kept in this browser, with a copy of its files, until you delete it.");
    for (const SavedWork::Piece& work : saved.pieces) savedWorkRow(app, work);
    if (!saved.persistent) ui::note(mayBeCleared, ui::Tone::Warning);
    ui::gap(16);
}

float offerSavedWork(App& app, Box box, float margin) {
    const std::optional<SavedWork::Piece>& work = app.published<SavedWork>().offer;
    if (!work) return 0;
    const std::string text = "You have saved work on this link, from " + work->when + ".";
    box.bottom = box.top + ui::wrappedHeight(text, ui::Font::Body, box.width() - 2 * margin) + 66;
    ui::fill(box, ui::theme().accent.withAlpha(.1f));
    ui::fill({box.left, box.top, box.left + 3, box.bottom}, ui::theme().accent);
    ui::region("offer", box, {margin, 12}, [&] {
        ui::paragraph(text);
        resumeButton(app, *work);
        ui::sameLine();
        if (ui::button("Keep it for later")) host::call("decline_work");
    });
    return box.height();
}

void savingStatus(App& app, Box box) {
    const SavedWork& saved = app.published<SavedWork>();
    const std::string& status = saved.status;
    const auto show = [&](std::string_view text, std::string_view brief, Colour colour, std::string_view tip) {
        if (ui::textWidth(text, ui::Font::Small) > box.width()) text = brief;
        if (ui::textWidth(text, ui::Font::Small) > box.width()) return;
        box.left = box.right - ui::textWidth(text, ui::Font::Small);
        ui::drawText(box, text, ui::Font::Small, colour);
        if (ui::pointerIn(box)) ui::tooltip(tip);
    };
    if (status == "failed") {
        show("Not being saved", "Not saved", ui::theme().danger, "A reload would lose your latest changes.");
    } else if (status == "saved" && saved.persistent) {
        show("Saved in this browser", "Saved", ui::theme().muted, "The start screen lists it after a reload.");
    } else if (status == "saved") {
        show("Saved, but the browser may clear it", "Saved for now", ui::theme().warning, mayBeCleared);
    }
}

}  // namespace cellproof::viewer
