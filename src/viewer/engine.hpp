#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/setting_rule.hpp"
#include "model/state.hpp"
#include "viewer/message.hpp"
#include "viewer/record.hpp"

namespace cellproof::viewer {

/// Keeps its address for as long as the numbers stay the same, so comparing pointers tells what changed.
using Values = std::shared_ptr<const std::vector<float>>;

struct Answer {
    bool arrived = false;  // True even if the engine answered null.
    Values values;
    std::shared_ptr<const Message> message;  // Keeps its address in the same way.
};

/// The viewer's picture of the engine.
class Engine {
public:
    /// Whether a state has come yet.
    bool started() const { return started_; }
    const model::State& state() const { return state_; }
    const std::optional<model::Progress>& progress() const { return progress_; }

    /// The plan's part at `Settings::place`, as a plain struct with those of its fields that a step reads.
    template <typename Settings>
    const Settings& planned() const {
        std::shared_ptr<void>& part = planned_[typeid(Settings)];
        if (!part) part = std::make_shared<Settings>(partOfPlan<Settings>());
        return *static_cast<const Settings*>(part.get());
    }

    /// For the editor of any setting: its value in the plan, and its rule once that has arrived.
    const Json& setting(const std::string& pointer) const;
    const model::SettingRule* ruleOf(const std::string& pointer);

    bool running() const { return state_.activity == "running"; }
    bool busy() const { return state_.activity != "idle"; }
    bool surveying() const { return state_.activity == "surveying"; }
    bool complete() const { return state_.complete; }
    bool stageDone(const std::string& name) const { return memberOf(state_.summary.seconds, name) != nullptr; }
    bool keyOpen() const { return state_.key == "open"; }

    void send(const Record& command) const;
    /// The study then runs, unless it has a sealed key and still waits for predictions.
    void sendAndRun(Record command) const { send(command.text("run", "auto")); }
    int commandsSent() const { return commandsSent_; }
    /// Changes how the study is shown. That reruns nothing, and leaves a freeze as it is.
    void present(const model::Presentation& presentation) const;

    /// The latest answer, for a panel to ask for in every frame. An outdated one stands until its successor arrives,
    /// unless the epoch has changed. During a run, a long array is renewed less often.
    Answer query(const std::string& name);
    /// That answer as a struct of src/model/, or null. It keeps its address while it stays the same.
    template <typename T>
    const T* ask(const std::string& name) {
        const Answer answer = query(name);
        return answer.message ? answer.message->as<T>() : nullptr;
    }
    bool waiting() const { return !asked_.empty(); }

    void receiveState(const std::string& json);
    void receiveProgress(const std::string& json);
    /// Returns whether it differs from the answer before it.
    bool receiveAnswer(int ticket, Answer answer);

    /// Call between frames: forgets the answers that have gone unused longest.
    void tidy();

private:
    struct Entry {
        Answer answer;
        int revision = -1;  // The one last asked at.
        int ticket = 0;
        int lastUsed = 0;
        std::chrono::steady_clock::time_point restsUntil;
    };

    template <typename Settings>
    Settings partOfPlan() const {
        const Json& part = setting(Settings::place);
        return part.is_null() ? Settings() : fromJson<Settings>(part);
    }

    bool started_ = false;
    model::State state_;
    mutable std::map<std::type_index, std::shared_ptr<void>> planned_;
    std::optional<model::Progress> progress_;
    std::map<std::string, Entry> entries_;
    std::map<int, std::string> asked_;
    mutable int commandsSent_ = 0;
    int tickets_ = 0;
    int frame_ = 0;
};

}  // namespace cellproof::viewer
