#pragma once

#include <functional>
#include <mutex>

#include "session/deferred_answers.hpp"
#include "session/features.hpp"
#include "session/plan_history.hpp"
#include "session/run_progress.hpp"

namespace cellproof {

/// One study and the work on it. One thread calls `step` until it returns
/// false, while another, or the same between steps, sends commands and queries.
class Session {
public:
    struct Listener {
        std::function<void()> changed = [] {};
        std::function<void(const std::string& json)> progress = [](const std::string&) {};
    };

    explicit Session(int threads, Listener listener);

    /// Returns at once. Slow work is left for `step`.
    void command(std::string_view json);

    /// Does the next piece of work, if there is one.
    bool step();

    std::string state() const;

    /// Leaves slow work for `step`, and gives an empty Deferred until it is done.
    Answer query(std::string_view name);

private:
    /// Why something was not done, and what the user can do about it.
    struct Failure {
        std::string message;
        std::optional<Guess> question;
        bool outOfMemory = false;
    };

    static Failure failureOf(const std::function<void()>& work);
    void fail(Failure failure);
    void answerQuestion(const Json& command);
    void queueFiles(const Json& command);
    void apply(const Json& command);
    void attempt(const Json& command);
    void accept(Study changed, const Json& command);
    void startRun(const Stage* goal);
    void stop();
    void readFiles(std::unique_lock<std::mutex>& lock);
    void runNextStage(std::unique_lock<std::mutex>& lock);
    void answerRequest(DeferredAnswers::Request& request, std::unique_lock<std::mutex>& lock);
    void replaceStudy(Study study);

    Listener listener_;
    Task task_;
    RunProgress progress_;  // Only the work in hand touches it.

    mutable std::mutex mutex_;  // Guards all that follows.
    Study study_{wholeCatalogue()};
    PlanHistory history_;
    DeferredAnswers deferred_;
    std::optional<Json> fileCommand_;
    bool running_ = false;
    bool runPaused_ = false;  // For `fileCommand_`, after which it goes on.
    bool newRun_ = false;
    const Stage* goal_ = nullptr;
    const Stage* stageInHand_ = nullptr;
    int stops_ = 0;
    Failure failure_;
    Json askingCommand_;               // The one that led to the question in `failure_`.
    std::optional<int> cellsThatFit_;  // Set when memory ran out, or would.
    int revision_ = 0;
    int edition_ = 0;
    int epoch_ = 0;
};

}  // namespace cellproof
