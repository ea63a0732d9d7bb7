#include "viewer/engine.hpp"

#include <algorithm>

#include "viewer/host.hpp"

namespace cellproof::viewer {

// Copying and drawing take time from a run. At this rate, a map of 100,000 cells moves once a second.
constexpr std::chrono::microseconds restForValue{5};

void Engine::send(const Record& command) const {
    ++commandsSent_;
    host::send(command.json());
}

void Engine::present(const model::Presentation& presentation) const {
    send(Command("present").encoded("as", jsonText(toJson(presentation))));
}

const Json& Engine::setting(const std::string& pointer) const {
    static const Json none;
    const Json::json_pointer place(pointer);
    return state_.plan.contains(place) ? state_.plan.at(place) : none;
}

const model::SettingRule* Engine::ruleOf(const std::string& pointer) {
    const auto* rules = ask<Named<model::SettingRule>>("settings");
    return rules ? memberOf(*rules, pointer) : nullptr;
}

Answer Engine::query(const std::string& name) {
    if (name.empty()) return {};
    Entry& entry = entries_[name];
    entry.lastUsed = frame_;
    const int revision = state_.revision;
    const bool resting = running() && std::chrono::steady_clock::now() < entry.restsUntil;
    if (entry.revision != revision && !asked_.contains(entry.ticket) && !resting) {
        entry.revision = revision;
        entry.ticket = ++tickets_;
        asked_[entry.ticket] = name;
        host::query(name, entry.ticket);
    }
    return entry.answer;
}

void Engine::receiveProgress(const std::string& json) {
    progress_ = fromJson<model::Progress>(Json::parse(json));
}

void Engine::receiveState(const std::string& json) {
    const Json parsed = Json::parse(json);
    if (parsed.is_null()) return;
    started_ = true;
    auto state = fromJson<model::State>(parsed);
    // A key that is sealed again must vanish at once, not when the next answer comes.
    const bool resealed = keyOpen() && state.key != "open";
    if (resealed || state.epoch != state_.epoch) {
        // The rules of the settings hold for any cells, and a form must not blink while it is being edited.
        std::erase_if(entries_, [](const auto& entry) { return entry.first != "settings"; });
        asked_.clear();
    }
    state_ = std::move(state);
    planned_.clear();
    if (!busy()) progress_ = {};
}

bool Engine::receiveAnswer(int ticket, Answer answer) {
    const auto question = asked_.extract(ticket);
    const auto entry = question ? entries_.find(question.mapped()) : entries_.end();
    if (entry == entries_.end()) return false;
    Answer& old = entry->second.answer;
    if (old.values && answer.values && *old.values == *answer.values) answer.values = old.values;
    if (old.message && answer.message && *old.message == *answer.message) answer.message = old.message;
    const bool changed = !old.arrived || answer.values != old.values || answer.message != old.message;
    if (changed) old = std::move(answer);
    entry->second.restsUntil = std::chrono::steady_clock::now() + restForValue * (old.values ? old.values->size() : 0);
    return changed;
}

void Engine::tidy() {
    constexpr int mostAnswers = 24;
    while (entries_.size() > mostAnswers) {
        const auto oldest = std::ranges::min_element(entries_, {}, [](const auto& e) { return e.second.lastUsed; });
        if (oldest->second.lastUsed == frame_) break;
        entries_.erase(oldest);
    }
    ++frame_;
}

}  // namespace cellproof::viewer
