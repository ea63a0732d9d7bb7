#include "session/plan_history.hpp"

#include <utility>

#include "base/error.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostUndoSteps = 200;

}  // namespace

const PlanHistory::Entry& PlanHistory::target(const std::string& command) const {
    const std::vector<Entry>& entries = command == "undo" ? earlier_ : later_;
    if (entries.empty()) throw InputError("There is nothing to " + command + ".");
    return entries.back();
}

void PlanHistory::record(const Json& command, Entry left) {
    const std::optional<std::string> previous = std::exchange(lastSetting_, std::nullopt);
    if (movesInHistory(command)) {
        const bool undo = command.at("do") == "undo";
        (undo ? earlier_ : later_).pop_back();
        (undo ? later_ : earlier_).push_back(std::move(left));
        return;
    }
    later_.clear();
    if (command.at("do") == "set") {
        // Each item that is added to a list is a step.
        if (const std::string setting = command.at("setting"); !setting.ends_with("/-")) lastSetting_ = setting;
    }
    if (lastSetting_ && lastSetting_ == previous) return;
    if (earlier_.size() == mostUndoSteps) earlier_.erase(earlier_.begin());
    earlier_.push_back(std::move(left));
}

bool movesInHistory(const Json& command) {
    return command.at("do") == "undo" || command.at("do") == "redo";
}

}  // namespace cellproof
