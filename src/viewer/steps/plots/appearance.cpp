#include <algorithm>

#include "base/text.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/keyboard.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr float groupRowHeight = 24;
constexpr int offeredColours = 20;

struct AppearanceView {
    std::string figureName;
    std::string figureTitle;
    std::string group;  // The one being edited.
};

void moveGroup(App& app, Texts names, int from, int to) {
    const std::string moved = names[from];
    names.erase(names.begin() + from);
    names.insert(names.begin() + to, moved);
    changePresentation(app, [&](model::Presentation& presentation) {
        std::erase_if(presentation.order, [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
        presentation.order.insert(presentation.order.end(), names.begin(), names.end());
    });
}

void colourGroup(App& app, const std::string& name, std::optional<Colour> colour) {
    changePresentation(app, [&](model::Presentation& presentation) {
        presentation.colours.erase(name);
        if (colour) presentation.colours[name] = plots::codeOf(*colour);
    });
}

void offerColours(App& app, const std::string& name) {
    const Box row = ui::reserve(0, 22);
    const float step = row.width() / offeredColours;
    const ui::OneTabStop oneStop;
    for (int place = 0; place < offeredColours; ++place) {
        const Box box{row.left + place * step, row.top, row.left + (place + 1) * step, row.bottom};
        const ui::Touch touch = ui::control("Colour " + std::to_string(place + 1), box);
        ui::fill(touch.hovered ? box : box.inset(1, 2), categoryColour(place), 3);
        if (touch.pressed) colourGroup(app, name, categoryColour(place));
    }
}

void editChosenGroup(App& app, const plots::Groups& groups, int group) {
    const bool up = ui::button("Move up", group > 0);
    ui::sameLine();
    const bool down = ui::button("Move down", group + 1 < groups.count());
    if (up || down) moveGroup(app, groups.names, group, group + (up ? -1 : 1));
    ui::sameLine();
    if (const auto code = ui::textField("Colour code", plots::codeOf(groups.colours[group]), "#rrggbb")) {
        const std::optional<Colour> colour = plots::colourFromCode(*code);
        app.view.problem =
            colour || code->empty() ? "" : "“" + *code + "” is no colour. Give six digits, such as #0072b2.";
        if (app.view.problem.empty()) colourGroup(app, groups.names[group], colour);
    }
    offerColours(app, groups.names[group]);
}

/// A click chooses a group, and a drag moves it.
void listGroups(App& app, const plots::Groups& groups, int chosen) {
    const ui::Theme& theme = ui::theme();
    const Box list = ui::reserve(0, groups.count() * groupRowHeight);
    const auto rowAt = [&](int place) {
        return Box{list.left, list.top + place * groupRowHeight, list.right, list.top + (place + 1) * groupRowHeight};
    };
    const int pointed =
        std::clamp<float>((ImGui::GetIO().MousePos.y - list.top) / groupRowHeight, 0, groups.count() - 1);
    const ui::OneTabStop oneStop;
    for (int group = 0; group < groups.count(); ++group) {
        const Box row = rowAt(group);
        const ui::Touch touch = ui::control(groups.names[group], row);
        if (touch.pressed) app.view.of<AppearanceView>().group = groups.names[group];
        if (pointed != group && ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            const float y = pointed < group ? rowAt(pointed).top : rowAt(pointed).bottom;
            ui::fill({row.left, y - 1, row.right, y + 1}, theme.accent);
        }
        if (pointed != group && ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
            moveGroup(app, groups.names, group, pointed);
        if (group == chosen || touch.hovered) ui::fill(row, theme.accent.withAlpha(group == chosen ? .14f : .07f), 4);
        ui::drawDot({row.left + 12, row.centre().y}, 6, groups.colours[group]);
        ui::drawText({row.left + 26, row.top, row.right - 60, row.bottom}, groups.names[group], ui::Font::Body,
                     theme.text);
        ui::drawText(row.inset(6, 0), withCommas(groups.sizes[group]), ui::Font::Small, theme.muted, Align::Right);
    }
}

void editTitle(App& app) {
    const auto& view = app.view.of<AppearanceView>();
    const std::string* own = memberOf(app.engine.state().presentation.titles, view.figureName);
    const auto typed = ui::textSetting({"Title", "Empty for the usual one.", !view.figureName.empty()},
                                       own != nullptr ? *own : "", view.figureTitle);
    if (!typed) return;
    changePresentation(app, [&](model::Presentation& presentation) {
        presentation.titles.erase(view.figureName);
        if (!typed->empty()) presentation.titles[view.figureName] = *typed;
    });
}

void choosePooling(App& app) {
    bool pooled = app.engine.state().presentation.pooled;
    tickBox("Pool the clusters of one cell type", pooled);
    if (pooled != app.engine.state().presentation.pooled)
        changePresentation(app, [&](model::Presentation& presentation) { presentation.pooled = pooled; });
}

}  // namespace

void changePresentation(App& app, const std::function<void(model::Presentation&)>& change) {
    model::Presentation presentation = app.engine.state().presentation;
    change(presentation);
    app.engine.present(presentation);
}

void chooseColumn(App& app, std::string_view label, std::string_view help, const std::string& none,
                  std::string model::Presentation::* field, const std::string& chosen) {
    const auto& columns = app.engine.state().summary.annotations;
    if (columns.empty()) return;
    Texts queries(none.empty() ? 0 : 1), titles(queries.size(), none);
    for (const model::Column& column : columns) {
        queries.push_back("column/" + column.name);
        titles.push_back(column.name);
    }
    if (const auto place = ui::choice({label, help}, titles, placeOf(queries, chosen)))
        changePresentation(app, [&](model::Presentation& presentation) { presentation.*field = queries[*place]; });
}

void chooseGrouping(App& app) {
    chooseColumn(app, "Group by", "The cell types, or a column.", "Cell type", &model::Presentation::groupedBy,
                 app.engine.state().presentation.groupedBy);
}

void chooseSplit(App& app) {
    chooseColumn(app, "Split by", "A condition or sample, for violins and maps.", "Nothing",
                 &model::Presentation::splitBy, app.engine.state().presentation.splitBy);
    if (const Texts& sealed = app.engine.state().summary.sealedAnnotations; !sealed.empty())
        ui::hint("Hidden until the key is opened: " + listOf(sealed, 4) + ".");
}

void offerTitle(App& app, const std::string& name, const std::string& title) {
    app.view.of<AppearanceView>().figureName = name;
    app.view.of<AppearanceView>().figureTitle = title;
}

void editAppearance(App& app, const Texts& queries) {
    editTitle(app);
    std::vector<PlottedGroups> lists;
    Texts seen;
    for (const std::string& query : queries) {
        const std::string column = shownColumnQuery(app.engine, query);
        if (std::ranges::count(seen, column) > 0) continue;
        seen.push_back(column);
        if (PlottedGroups groups = plottedGroups(app, column); groups && groups->count() > 0)
            lists.push_back(std::move(groups));
    }
    if (std::ranges::count(seen, "") > 0) choosePooling(app);
    if (lists.empty()) return;

    ui::heading("Order and colours");
    ui::hint("Drag a group to its place, or choose it and use the buttons. Both hold in every figure.");
    const std::string& name = app.view.of<AppearanceView>().group;
    const auto holder = std::ranges::find_if(
        lists, [&](const PlottedGroups& list) { return std::ranges::count(list->names, name) > 0; });
    const plots::Groups& edited = **(holder == lists.end() ? lists.begin() : holder);
    const int chosen = placeOf(edited.names, name);
    editChosenGroup(app, edited, chosen);
    for (const PlottedGroups& list : lists) {
        const ui::IdScope scope(list->kind);
        if (lists.size() > 1) ui::hint("By " + list->kind);
        listGroups(app, *list, &*list == &edited ? chosen : -1);
    }
    const model::Presentation& now = app.engine.state().presentation;
    if (ui::button("Reset order and colours", !now.order.empty() || !now.colours.empty())) {
        changePresentation(app, [](model::Presentation& presentation) {
            presentation.order.clear();
            presentation.colours.clear();
        });
    }
}

}  // namespace cellproof::viewer
