#pragma once

#include <gtest/gtest.h>

#include "session/session.hpp"

namespace cellproof {

/// A session on a small sample of the simulated blood cells, whose commands run to their end.
class DrivenSession : public testing::Test {
protected:
    DrivenSession() {
        send({{"do", "open_sample"}});
        set("/cells", 300);
        set("/kmeans/starts", 3);
    }

    Json send(const Json& command) {
        session.command(jsonText(command));
        while (session.step()) continue;
        Json after = state();
        // A misspelt name, or a fault of the engine, must not pass for the refusal or the default that a test expects.
        for (const char* slip : {"There is no setting", "There is no stage", "no fault of your data"})
            EXPECT_EQ(jsonText(after.at("error")).find(slip), std::string::npos) << command << after.at("error");
        return after;
    }
    Json order(const std::string& name) { return send({{"do", name}}); }
    Json set(const std::string& setting, const Json& value) {
        return send({{"do", "set"}, {"setting", setting}, {"value", value}});
    }

    Json state() const { return parseJson(session.state(), "state"); }
    bool done(const std::string& stage) const {
        EXPECT_EQ(std::ranges::count(wholeCatalogue().stages(), stage, &Stage::name), 1) << stage;
        return state().at("summary").at("seconds").contains(stage);
    }

    /// Waits for a deferred answer.
    Answer ask(const std::string& query) {
        session.query(query);
        while (session.step()) continue;
        return session.query(query);
    }
    bool answers(const std::string& query) {
        const Answer answer = ask(query);
        const auto* none = std::get_if<NoAnswer>(&answer);
        EXPECT_FALSE(none && *none == NoAnswer::unknownQuery) << query;
        return none == nullptr;
    }
    std::string text(const std::string& query) { return std::get<std::string>(ask(query)); }
    std::vector<float> numbers(const std::string& query) { return std::get<std::vector<float>>(ask(query)); }

    std::function<void(const std::string&)> onProgress = [](const std::string&) {};
    Session session{2, {.progress = [this](const std::string& json) { onProgress(json); }}};
};

}  // namespace cellproof
