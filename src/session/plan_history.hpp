#pragma once

#include "study/plan.hpp"

namespace cellproof {

/// The plans that undo and redo lead to.
class PlanHistory {
public:
    struct Entry {
        Plan plan;
        bool ran = false;  // The study was complete, or on its way there.
    };

    bool canUndo() const { return !earlier_.empty(); }
    bool canRedo() const { return !later_.empty(); }

    /// Where the command `undo` or `redo` leads. Throws InputError if nowhere.
    const Entry& target(const std::string& command) const;

    /// Takes note that `command` changed the plan from `left`. Consecutive `set`s of one setting are one step.
    void record(const Json& command, Entry left);

    /// The user has seen the outcome, so the next `set` is a step of its own.
    void endStep() { lastSetting_.reset(); }

private:
    std::vector<Entry> earlier_;
    std::vector<Entry> later_;
    std::optional<std::string> lastSetting_;
};

bool movesInHistory(const Json& command);

}  // namespace cellproof
