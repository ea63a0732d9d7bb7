#include <gtest/gtest.h>

#include <cstring>

#include "export/work/work.hpp"
#include "features/markers/markers.hpp"
#include "features/sweeps/sweeps.hpp"
#include "session/commands.hpp"
#include "session/features.hpp"

namespace cellproof {
namespace {

class SavedWork : public testing::Test {
protected:
    static Study opened() {
        Study fresh(wholeCatalogue());
        applyCommand(fresh, {{"do", "open_sample"}}, Task());
        return fresh;
    }

    void choose(const std::string& plan, const Json& settings = Json::object()) {
        applyCommand(study, {{"do", "choose_plan"}, {"name", plan}}, task);
        set("/cells", 250);
        set("/kmeans/starts", 2);
        set("/stability/reruns", 2);
        set("/umap/epochs", 20);
        for (const auto& [setting, value] : settings.items()) set(setting, value);
    }
    void set(const std::string& setting, const Json& value) { study.setPlan(study.plan().with(setting, value)); }

    void run(const Stage* goal = nullptr) {
        while (!study.missing(goal).empty()) study.finish(*study.missing(goal).front(), task);
    }

    Study restored(const Json& saved) const {
        Study back = opened();
        restoreWork(back, Json::from_cbor(Json::to_cbor(saved), true, true, Json::cbor_tag_handler_t::store), task);
        return back;
    }

    std::string refusalOf(const Json& saved) const {
        try {
            restored(saved);
        } catch (const InputError& refusal) {
            return refusal.what();
        }
        return "";
    }

    Study expectRoundTrip() const {
        const Json saved = savedWork(study);
        const Study back = restored(saved);
        EXPECT_EQ(jsonText(Json::diff(comparable(study), comparable(back))), "[]");
        EXPECT_TRUE(savedWork(back) == saved);
        EXPECT_EQ(back.complete(), study.complete());
        if (!study.complete()) return back;
        EXPECT_EQ(freezeOf(back).record.hash(), freezeOf(study).record.hash());
        for (const char* query : {"file/cells.csv", "file/markers.csv", "tree/kmeans"}) {
            EXPECT_EQ(std::get<std::string>(back.answer(query)), std::get<std::string>(study.answer(query)));
        }
        return back;
    }

    static Json comparable(const Study& of) {
        Json summary = toJson(summaryOf(of));
        summary.erase("seconds");
        summary.erase("peak_heap_mb");
        return summary;
    }

    Task task{2};
    Study study = opened();
};

TEST_F(SavedWork, KeepsTheSealTheOpenKeyAndWhatIsExploratory) {
    choose("zheng", {{"/doublets/score", true}});
    study.authorNotes = "</script> é %s";
    run();
    study.freeze();
    const Study sealed = expectRoundTrip();
    EXPECT_TRUE(sealed.seal().closed());
    EXPECT_EQ(sealed.authorNotes, study.authorNotes);

    study.openKey();
    run();
    EXPECT_FALSE(expectRoundTrip().seal().closed());

    set("/told_k", 4);
    run();
    EXPECT_TRUE(expectRoundTrip().exploratory());
}

TEST_F(SavedWork, KeepsIcimTheTsneAndTheMethods) {
    choose("icim", {{"/icim/stop", "size"}, {"/icim/correlation", 0.3}, {"/tsne/iterations", 250}});
    run();
    for (const char* stage : {"icim", "tsne", "hdbscan"}) EXPECT_TRUE(savedWork(study)["stages"].contains(stage));
    expectRoundTrip();
}

TEST_F(SavedWork, KeepsEditedGroupsAndCorrectedBatches) {
    choose("standard", {{"/keys", Json::array()}, {"/batches/column", "sample"}});
    run();
    applyCommand(study, {{"do", "edit_groups"}, {"edit", "recluster"}, {"groups", {0}}}, task);
    run();
    const Json stages = savedWork(study)["stages"];
    EXPECT_TRUE(stages.at("curate").at("edits").at(0).at("reclustering").contains("map"));
    EXPECT_FALSE(stages.at("mixing").at("names").empty());
    expectRoundTrip();
}

TEST_F(SavedWork, KeepsPartitionsOfAnyNumberOfBits) {
    choose("zheng", {{"/kmeans/max_k", 129}, {"/kmeans/min_k", 127}});
    run(&stageNamed(study, "kmeans"));
    const Json fits = savedWork(study)["stages"]["kmeans"]["fits"];
    EXPECT_GT(fits[1]["partition"].get_binary().size(), fits[0]["partition"].get_binary().size());
    const Study back = expectRoundTrip();
    for (const int k : {127, 128, 129}) {
        EXPECT_EQ(back.get<KMeansSweep>().fitAt(k)->partition, study.get<KMeansSweep>().fitAt(k)->partition);
    }
}

TEST_F(SavedWork, KeepsAnUnfinishedStudyAndUsesItsRecords) {
    choose("zheng");
    expectRoundTrip();
    run(&stageNamed(study, "umap"));
    expectRoundTrip();

    Json saved = savedWork(study);
    const float moved = 1234;
    std::memcpy(saved["stages"]["umap"]["positions"].get_binary().data(), &moved, sizeof moved);
    EXPECT_EQ(restored(saved).get<UmapLayout>().map[0], moved);
}

TEST_F(SavedWork, OpensVersion2WithAByteForEachCellAndNoMarkers) {
    choose("standard");
    run();
    study.freeze();
    const Json today = savedWork(study);
    int partitions = 0;
    const std::function<void(Json&)> unpack = [&](Json& part) {
        if (part.is_structured()) std::ranges::for_each(part, unpack);
        if (!part.is_binary() || part.get_binary().subtype() != static_cast<int>(ArrayType::clusters)) return;
        Partition read;
        FieldReader(study, {{"old", part}}, "").partition("old", read);
        const std::vector<int> clusterOf = read.clusterOf.list();
        part = Json::binary({clusterOf.begin(), clusterOf.end()}, static_cast<int>(ArrayType::int8));
        ++partitions;
    };
    Json earlier = today;
    unpack(earlier);
    earlier["version"] = 2;
    earlier["stages"].erase("markers");
    earlier["rerun"].push_back("markers");
    EXPECT_GT(partitions, 40);
    EXPECT_EQ(savedWork(restored(earlier)), today);
}

TEST_F(SavedWork, KeepsTheMarkersOfASketchedStudyAndWorksOutItsScores) {
    choose("standard", {{"/sketch/cells", 200}});
    run();
    expectRoundTrip();
    Json saved = savedWork(study);
    EXPECT_FALSE(saved["stages"]["pca"].contains("scores"));
    const float raised = 1234;
    std::memcpy(saved["stages"]["markers"]["tests"][0]["z"].get_binary().data(), &raised, sizeof raised);
    const Study back = restored(saved);
    EXPECT_EQ(back.get<Space>().points, study.get<Space>().points);
    EXPECT_EQ(back.get<Markers>().tables[0].test.tallies[0][0].z, raised);
}

TEST_F(SavedWork, KeepsTheNeighboursAndStandInsOrFindsThemAgain) {
    choose("standard", {{"/sketch/cells", 200}});
    run();
    const Json saved = savedWork(study);
    Json without = saved;
    for (const char* stage : {"placement", "neighbours", "values", "cycle"})
        EXPECT_EQ(without["stages"].erase(stage), 1);
    for (const Json& work : {saved, without}) {
        const Study back = restored(work);
        EXPECT_TRUE(back.complete());
        EXPECT_EQ(back.get<NeighbourGraph>().ofAllCells(), study.get<NeighbourGraph>().ofAllCells());
    }
    Json damaged = saved;
    std::swap(damaged["stages"]["neighbours"]["lower"], damaged["stages"]["neighbours"]["higher"]);
    EXPECT_NE(refusalOf(damaged).find("neighbours/weights"), std::string::npos);
}

TEST_F(SavedWork, RefusesDamage) {
    choose("zheng");
    run();
    study.freeze();
    const Json good = savedWork(study);
    const auto changed = [&](const std::string& place, const Json& value) {
        Json saved = good;
        saved.at(Json::json_pointer(place)) = value;
        return refusalOf(saved);
    };
    const auto withFirst = [&](const std::string& place, std::int32_t bits) {
        Json array = good.at(Json::json_pointer(place));
        std::memcpy(array.get_binary().data(), &bits, sizeof bits);
        return changed(place, array);
    };
    const auto expectWords = [](const std::string& refusal, const std::string& words) {
        EXPECT_NE(refusal.find(words), std::string::npos) << words << " is not in: " << refusal;
    };
    expectWords(changed("/version", 99), "newer Cellproof");
    expectWords(changed("/key_open", "yes"), "damaged");
    expectWords(changed("/plan/told_k", 3), "“plan”");
    expectWords(changed("/freeze/hash", "0"), "altered");
    expectWords(changed("/stages/pca", 1), "pca/notes");
    expectWords(changed("/stages/pca/scores", good["stages"]["pca"]["loadings"]), "pca/scores");
    expectWords(changed("/stages/kmeans/chosen", 99), "kmeans/chosen");
    expectWords(changed("/stages/kmeans/fits", Json::array()), "kmeans/fits");
    expectWords(withFirst("/stages/genes/genes", 1 << 30), "genes/genes");
    expectWords(withFirst("/stages/kmeans/fits/0/partition", 100), "kmeans/fits/0/partition");
    const auto withFirstCluster = [&](const std::string& place, const Partition& partition, int cluster) {
        std::vector<int> clusterOf = partition.clusterOf.list();
        clusterOf[0] = cluster;
        Json record;
        FieldWriter(study, record).partition("changed", {ClusterNumbers(clusterOf)});
        return changed(place, record["changed"]);
    };
    for (const int cluster : {unassigned, 100}) {
        expectWords(
            withFirstCluster("/stages/kmeans/fits/0/partition", study.get<KMeansSweep>().fits[0].partition, cluster),
            "kmeans/fits/0/partition");
    }
    expectWords(withFirst("/stages/umap/positions", 0x7fc00000), "umap/positions");
    const Partition baseline = *study.partitions().find("baseline_chosen");
    expectWords(withFirstCluster("/stages/baseline/chosen/partition", baseline, baseline.clusterOf[0] == 0 ? 1 : 0),
                "“partitions”");
}

}  // namespace
}  // namespace cellproof
