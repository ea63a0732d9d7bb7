#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/draw.hpp"

namespace cellproof::viewer {
namespace {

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
    if (ui::button("Resume", !app.engine.busy())) {
        app.view = {};
        host::call("resume_work", Record().text("id", id));
    }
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
    ui::hint(saved["rule"].text());
    for (const Json& work : saved["pieces"].items()) savedWorkRow(app, work);
}

}  // namespace cellproof::viewer
