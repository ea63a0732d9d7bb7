#include "viewer/steps/clusters/groups.hpp"

#include "viewer/steps/types/markers.hpp"

#include <utility>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/types/names.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int editsTab = 1;

Record editOfTicked(const GroupsView& view, std::string_view kind) {
    std::string list;
    for (const int group : view.ticked) list += (list.empty() ? "" : ",") + std::to_string(group);
    return Command("edit_groups").text("edit", kind).encoded("groups", "[" + list + "]");
}

void offerEditsOfTicked(App& app) {
    GroupsView& view = app.view.of<GroupsView>();
    const bool idle = !app.engine.busy();
    if (ui::button("Merge", idle && view.ticked.size() > 1)) app.engine.send(editOfTicked(view, "merge"));
    ui::sameLine();
    if (ui::button("Recluster", idle && !view.ticked.empty())) app.engine.send(editOfTicked(view, "recluster"));
    ui::sameLine();
    if (ui::button("Untick all", !view.ticked.empty())) view.ticked.clear();
    if (ui::button("Remove these cells", idle && !view.ticked.empty())) app.engine.send(editOfTicked(view, "remove"));
    ui::sameLine();
    if (ui::button("Keep only these", idle && !view.ticked.empty())) app.engine.send(editOfTicked(view, "keep"));
}

void offerEditsBySelection(App& app) {
    GroupsView& view = app.view.of<GroupsView>();
    ui::gap();
    ui::heading("By a selection");
    const ui::Texts names = app.engine.plan()["selections"].texts("name");
    if (names.empty()) return ui::hint("To split a group by a lasso or a gate, make a selection in the Select step.");
    if (const auto chosen = ui::dropdown("Selection", names, placeOf(names, view.selection))) {
        view.selection = names[*chosen];
    }
    const auto send = [&](std::string_view kind) {
        app.engine.send(editOfTicked(view, kind).text("selection", names[placeOf(names, view.selection)]));
    };
    if (ui::button("Split it off", !app.engine.busy())) send("split");
    ui::sameLine();
    if (ui::button("Recluster it", !app.engine.busy())) send("recluster");
    if (ui::button("Remove its cells", !app.engine.busy())) send("remove");
    ui::sameLine();
    if (ui::button("Keep only its cells", !app.engine.busy())) send("keep");
    ui::hint(view.ticked.empty() ? "This takes all its cells. Tick groups to take only those in them."
                                 : "This takes only those of its cells that are in the ticked groups.");
}

void listGroupsToTick(App& app, const std::string& partition, int groups) {
    std::set<int>& ticked = app.view.of<GroupsView>().ticked;
    for (int group = 0; group < groups; ++group) {
        const ui::IdScope scope(group);
        const bool on = ticked.contains(group);
        const bool pressed = clusterRow(app, partition, group, on ? RowMark::Ticked : RowMark::Unticked);
        if (pressed && ticked.erase(group) == 0) ticked.insert(group);
    }
    if (ticked.size() == 1) nameEditor(app, partition, *ticked.begin());
}

}  // namespace

void followGroupEdits(App& app) {
    View& view = app.view;
    const Json edits = app.engine.plan().at("/groups/edits");
    const int before = std::exchange(view.of<GroupsView>().editsSeen, edits.size());
    if (edits.size() == before) return;
    const bool reclustered = edits.size() > before && edits[edits.size() - 1]["kind"].text() == "recluster";
    view.of<MarkersView>().partition = edits.size() > 0 ? "curated" : "recommended";
    view.colouring = "partition/" + view.of<MarkersView>().partition;
    view.of<MarkersView>().cluster = 0;
    view.of<NamesView>().openCluster = view.of<GroupsView>().openSubtype = -1;
    view.of<GroupsView>().openEdit = reclustered ? edits.size() - 1 : -1;
    if (reclustered || edits.size() == 0) view.of<GroupsView>().tab = reclustered ? editsTab : 0;
}

void groupsPanel(App& app) {
    GroupsView& view = app.view.of<GroupsView>();
    view.tab = ui::tabs({"Your groups", "Edits"}, view.tab).value_or(view.tab);
    if (view.tab == editsTab) return groupEditsTab(app);

    const std::string partition = view.editsSeen > 0 ? "curated" : "recommended";
    const Json sizes = app.engine.summary()["partitions"][partition]["sizes"];
    if (!sizes.exists()) return ui::hint(app.engine.busy() ? "Grouping…" : "Continue the study to see the groups.");
    if (std::exchange(view.tickedAmong, sizes.encoded()) != sizes.encoded()) view.ticked.clear();
    ui::hint("Tick groups to merge them, or to look for subtypes in them. Tick just one to name it.");
    offerEditsOfTicked(app);
    listGroupsToTick(app, partition, sizes.size());
    offerEditsBySelection(app);
}

}  // namespace cellproof::viewer
