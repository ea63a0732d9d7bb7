#include <filesystem>
#include <thread>

#include "driven_session.hpp"

namespace cellproof {
namespace {

class SharedPage : public DrivenSession {
protected:
    SharedPage() {
        set("/until", "kmeans");
        order("run");
    }

    /// The line of JSON that starts a recording.
    static std::string coverOf(const Answer& answer) {
        const auto& bytes = std::get<std::vector<std::uint8_t>>(answer);
        return {bytes.begin(), std::ranges::find(bytes, '\n')};
    }

    const std::string recording = R"(share/recording/{"budget": 1000000})";
};

TEST_F(SharedPage, IsAJobOnTheStudyAsItWasAskedFor) {
    ASSERT_TRUE(std::holds_alternative<Deferred>(session.query(recording)));
    order("open_key");
    constexpr auto ofOpenKey = "Each cell's label, and the scores.";
    EXPECT_EQ(coverOf(session.query(recording)).find(ofOpenKey), std::string::npos);
    EXPECT_NE(coverOf(ask(recording)).find(ofOpenKey), std::string::npos);
}

TEST_F(SharedPage, RepeatsNoProgressOfTheRunBefore) {
    onProgress = [](const std::string& json) { ADD_FAILURE() << json; };
    std::this_thread::sleep_for(std::chrono::milliseconds(150));  // Past the pause between two reports.
    EXPECT_FALSE(coverOf(ask(recording)).empty());
}

TEST_F(SharedPage, WaitsForADownloadThatLeavesTheStudyAsItIs) {
    const Json edition = state().at("edition");
    const std::string path = testing::TempDir() + "shared_page_cells.csv";
    session.query(recording);
    session.command(jsonText({{"do", "write_cells"}, {"file", {{"path", path}, {"name", "cells.csv"}}}}));
    session.step();
    EXPECT_TRUE(std::filesystem::remove(path));
    EXPECT_EQ(state().at("activity"), "idle");
    EXPECT_EQ(state().at("error"), Json());
    EXPECT_TRUE(std::holds_alternative<Deferred>(session.query(recording)));
    session.step();
    EXPECT_FALSE(coverOf(session.query(recording)).empty());
    EXPECT_EQ(state().at("edition"), edition);
    EXPECT_NE(send({{"do", "set_notes"}, {"text", "Read this."}}).at("edition"), edition);
}

}  // namespace
}  // namespace cellproof
