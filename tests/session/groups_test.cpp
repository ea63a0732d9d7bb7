#include <algorithm>
#include <map>
#include <set>

#include "base/lists.hpp"
#include "driven_session.hpp"
#include "features/groups/strays.hpp"

namespace cellproof {
namespace {

class EditedGroups : public DrivenSession {
protected:
    EditedGroups() {
        set("/kmeans/max_k", 3);
        set("/stability/reruns", 2);
        set("/leiden/step", 0.9);
        set("/recommended", "leiden:1");
        order("run");
    }

    Json edit(const std::string& kind, Json command) {
        command.update({{"do", "edit_groups"}, {"edit", kind}});
        return send(command);
    }
    Json curated() const { return state()["summary"]["partitions"]["curated"]; }
    std::string groupName(int cell) { return curated()["names"][static_cast<int>(numbers("partition/curated")[cell])]; }
    int firstCellOf(const std::string& partition, float group) {
        const std::vector<float> groupOf = numbers("partition/" + partition);
        return static_cast<int>(std::ranges::find(groupOf, group) - groupOf.begin());
    }
};

TEST_F(EditedGroups, ASmallGroupsNameDoesNotSpreadToALargeOne) {
    const int first = firstCellOf("recommended", 0), second = firstCellOf("recommended", 1);
    edit("rename", {{"group", 1}, {"name", "Beta"}});
    order("run");
    const Json before = state()["summary"]["partitions"]["recommended"]["names"];
    const std::vector<float> totals = numbers("measure/total");
    const Json gate = {{"by", "gate"}, {"measure", "measure/total"}, {"from", totals[first]}, {"to", totals[first]}};
    send({{"do", "select"}, {"name", "Few"}, {"rule", gate}});
    edit("split", {{"selection", "Few"}, {"groups", {0}}});
    edit("rename", {{"group", static_cast<int>(numbers("partition/curated")[first])}, {"name", "Doublets"}});
    EXPECT_EQ(groupName(first), "Doublets");
    EXPECT_EQ(state()["summary"]["partitions"]["recommended"]["names"], before);

    const std::vector<float> groupOf = numbers("partition/curated");
    edit("merge", {{"groups", {static_cast<int>(groupOf[first]), static_cast<int>(groupOf[second])}}});
    EXPECT_EQ(groupName(first), "Beta");
    EXPECT_EQ(text("file/cells.csv").find("Doublets"), std::string::npos);
}

TEST_F(EditedGroups, MergingKeepsOtherGroupsAndBothNames) {
    const std::vector<float> before = numbers("partition/recommended");
    for (const auto& [group, name] : {std::pair{0, "Alpha"}, {1, "Beta"}, {2, "Gamma"}}) {
        edit("rename", {{"group", group}, {"name", name}});
    }
    EXPECT_FALSE(answers("partition/curated"));
    ASSERT_EQ(edit("merge", {{"groups", {1, 2}}})["complete"], true);

    const std::vector<float> after = numbers("partition/curated");
    const auto merged = [](float group) { return group == 2 ? 1 : group; };
    for (std::size_t a = 0; a < before.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) ASSERT_EQ(after[a] == after[b], merged(before[a]) == merged(before[b]));
    }
    const std::vector<int> hues = state()["summary"]["partitions"]["curated"]["hues"];
    for (std::size_t cell = 0; cell < before.size(); ++cell) ASSERT_EQ(hues.at(after[cell]), merged(before[cell]));
    EXPECT_EQ(groupName(firstCellOf("recommended", 0)), "Alpha");
    EXPECT_EQ(groupName(firstCellOf("recommended", 2)), "Beta + Gamma");
    EXPECT_TRUE(answers("markers/curated"));
    const std::string table = text("file/cells.csv");
    EXPECT_NE(table.substr(0, table.find('\n')).find("curated"), std::string::npos);
    EXPECT_NE(table.find("Beta + Gamma"), std::string::npos);

    // The edit stays on its cells when the clustering changes under it.
    set("/recommended", "kmeans:2");
    order("run");
    const std::vector<float> later = numbers("partition/curated");
    const float home = later[std::ranges::find(before, 1) - before.begin()];
    for (std::size_t cell = 0; cell < before.size(); ++cell) EXPECT_EQ(later[cell] == home, merged(before[cell]) == 1);
}

TEST_F(EditedGroups, ReclusteringFindsMergedTypesAgainAndRepeatsNothing) {
    const std::vector<float> before = numbers("partition/recommended");
    // Groups of one type need not come apart again, so these two differ by name.
    const Json names = state()["summary"]["partitions"]["recommended"]["names"];
    const int bCells = static_cast<int>(std::find(names.begin(), names.end(), "B cells") - names.begin());
    ASSERT_NE(names[0], "B cells");
    ASSERT_TRUE(edit("merge", {{"groups", {0, bCells}}})["error"].is_null()) << names;
    edit("rename", {{"group", 0}, {"name", "Mixed"}});
    std::set<std::string> ran;
    onProgress = [&](const std::string& json) { ran.insert(parseJson(json, "progress").value("title", "")); };
    const Json outcome = edit("recluster", {{"groups", {0}}})["summary"]["edits"][1];
    EXPECT_TRUE(ran.contains("Applying your edits"));
    EXPECT_FALSE(ran.contains(stageNamed(Study(wholeCatalogue()), "stability").title));
    ASSERT_GE(outcome["subtypes"].size(), 2);
    EXPECT_FALSE(outcome["subtypes"][0]["markers"].empty());

    const std::vector<float> cells = numbers("reclustering/1/cells"), after = numbers("partition/curated");
    EXPECT_EQ(numbers("reclustering/1/map").size(), 2 * cells.size());
    std::map<float, std::map<float, int>> shared;
    for (const float cell : cells) ++shared[after[static_cast<int>(cell)]][before[static_cast<int>(cell)]];
    int agreeing = 0;
    for (auto& [subtype, counts] : shared) {
        agreeing += std::max(counts[0], counts[static_cast<float>(bCells)]);
        EXPECT_EQ(curated()["names"][static_cast<int>(subtype)], "Mixed");
    }
    EXPECT_GT(agreeing, 0.95 * cells.size());

    set("/groups/edits/1/resolution", 3);
    EXPECT_GT(order("run")["summary"]["edits"][1]["subtypes"].size(), outcome["subtypes"].size());
    order("undo");
    EXPECT_EQ(numbers("partition/curated"), after);

    // Another thread count, and nothing remembered.
    Session other(3, {});
    other.command(R"({"do": "open_sample"})");
    other.command(jsonText({{"do", "choose_plan"}, {"name", "plan.json"}, {"text", text("file/plan.json")}}));
    other.command(R"({"do": "run", "stage": "curate"})");
    while (other.step()) continue;
    EXPECT_EQ(std::get<std::vector<float>>(other.query("partition/curated")), after);
}

TEST_F(EditedGroups, SplitsByASelectionAndRefusesWhatCannotBeDone) {
    const Json plan = state()["plan"];
    for (const auto& [kind, command] :
         std::vector<std::pair<std::string, Json>>{{"merge", {{"groups", {0, 0}}}},
                                                   {"merge", {{"groups", {0, 99}}}},
                                                   {"recluster", {{"groups", Json::array()}}},
                                                   {"recluster", {{"groups", {0}}, {"resolution", -1}}},
                                                   {"split", {{"selection", "absent"}}},
                                                   {"rename", {{"group", -1}, {"name", "x"}}}}) {
        const Json refused = edit(kind, command);
        EXPECT_TRUE(refused["error"].is_string()) << command;
        EXPECT_EQ(refused["plan"], plan);
    }
    const Json sizes = state()["summary"]["partitions"]["recommended"]["sizes"];
    const Json cells = edit("rename", {{"group", 1}, {"name", "Second"}})["plan"]["names"]["own"][0]["cells"];
    set("/selections/-", {{"name", "Picked"}, {"description", ""}, {"cells", cells}});
    EXPECT_TRUE(edit("split", {{"selection", "Picked"}})["error"].is_string());
    edit("merge", {{"groups", {0, 1}}});
    edit("split", {{"selection", "Picked"}, {"groups", {0}}});
    EXPECT_EQ(curated()["sizes"], sizes);

    set("/seed", 8);
    const Json summary = order("run")["summary"];
    EXPECT_TRUE(summary["edits"][0]["skipped"].is_string());
    EXPECT_EQ(numbers("partition/curated"), numbers("partition/recommended"));
}

TEST_F(EditedGroups, SubtypesThatAreMergedAgainAreListedOnce) {
    const Json before =
        edit("recluster", {{"groups", {0, 1, 2}}, {"resolution", 1}})["summary"]["edits"][0]["subtypes"];
    ASSERT_GE(before.size(), 3);
    const Json after = edit("merge", {{"groups", {before[0]["group"], before[1]["group"]}}})["summary"]["edits"][0];
    ASSERT_EQ(after["subtypes"].size(), before.size() - 1);
    for (const Json& subtype : after["subtypes"])
        EXPECT_EQ(subtype["cells"], curated()["sizes"][subtype["group"].get<int>()]);
}

TEST_F(EditedGroups, CellsThatALooserFilterLetsInJoinTheirNeighbours) {
    set("/recommended", "kmeans:3");
    order("run");
    std::vector<float> totals = numbers("measure/total");
    std::ranges::sort(totals);
    set("/filter/min_counts", totals[totals.size() / 5]);
    order("run");
    edit("merge", {{"groups", {0, 1}}});
    ASSERT_EQ(curated()["clusters"], 2);
    EXPECT_EQ(text("edit_notes"), "[]");

    set("/filter/min_counts", 0);
    order("run");
    EXPECT_EQ(curated()["clusters"], 2) << curated()["sizes"];
    EXPECT_EQ(numbers("partition/curated").size(), totals.size());
    EXPECT_NE(text("edit_notes").find("joined the clusters of their neighbours"), std::string::npos);

    // An edit of an earlier release does not know which cells are new, and gives the clusters that it always gave.
    set("/groups/edits/0/set_aside", nullptr);
    order("run");
    EXPECT_GT(curated()["clusters"], 2);
}

TEST(Strays, ANewPopulationAndTheRestOfASplitStay) {
    std::vector<int> clusterOf(32, 0);
    std::fill(clusterOf.begin() + 20, clusterOf.end(), 1);
    const Partition before = numberBySize(clusterOf);
    const std::vector<int> taken = placesWhere(21, [](int cell) { return cell > 1; });
    const std::vector<int> late = placesWhere(32, [](int cell) { return cell == 0 || cell > 20; });
    EXPECT_EQ(straysOf(before, taken, late, false), std::vector{0});
    EXPECT_EQ(straysOf(before, taken, late, true), (std::vector{0, 1}));
}

TEST_F(EditedGroups, TheAdviceOnBatchesFollowsTheEditedClusters) {
    send({{"do", "use_key"}, {"column", nullptr}});
    set("/cells", 600);
    set("/recommended", "kmeans:3");
    ASSERT_EQ(order("run")["summary"]["batches"]["offer"], "sample");
    EXPECT_FALSE(edit("merge", {{"groups", {0, 1, 2}}})["summary"].contains("batches"));
}

TEST_F(EditedGroups, UndoRunsACompleteStudyAgain) {
    edit("merge", {{"groups", {0, 1}}});
    const std::vector<float> merged = numbers("partition/curated");
    EXPECT_EQ(order("undo")["complete"], true);
    EXPECT_FALSE(answers("partition/curated"));
    EXPECT_EQ(order("redo")["complete"], true);
    EXPECT_EQ(numbers("partition/curated"), merged);
}

using PlanUndo = DrivenSession;

TEST_F(PlanUndo, ARunOfSetsIsOneStep) {
    const Json before = state()["plan"];
    for (const int seed : {1, 2, 3}) set("/seed", seed);
    EXPECT_TRUE(set("/seed", "wrong")["error"].is_string());
    const Json undone = order("undo");
    EXPECT_EQ(undone["plan"], before);
    EXPECT_EQ(undone["can_redo"], true);
    EXPECT_FALSE(done("read"));
    EXPECT_EQ(order("redo")["plan"]["seed"], 3);
    order("undo");
    EXPECT_EQ(set("/seed", 4)["can_redo"], false);
    EXPECT_EQ(order("open_sample")["can_undo"], false);
    EXPECT_EQ(order("undo")["error"], "There is nothing to undo.");
}

}  // namespace
}  // namespace cellproof
