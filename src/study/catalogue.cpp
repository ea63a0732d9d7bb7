#include "study/catalogue.hpp"

#include <atomic>

#include "study/feature.hpp"

namespace cellproof {

int nextSerial() {
    static std::atomic<int> serial = 0;
    return ++serial;
}

void Catalogue::addSettings(int place, const std::string& parent, const Json& rules) {
    for (const auto& rule : rules.items()) placedRules_.insert({place, {parent + "/" + rule.key(), rule.value()}});
}

void Catalogue::addStage(Stage stage) {
    const auto report = [name = stage.name](const Study& study, void* out) {
        const Stage& own = stageNamed(study, name);
        if (study.resultOf(own) == nullptr) return;
        auto& summary = *static_cast<model::Summary*>(out);
        std::ranges::copy(study.resultOf(own)->notes, std::back_inserter(summary.notes));
        summary.seconds[name] = std::round(1000 * study.secondsOf(own)) / 1000;
    };
    parts_[typeid(model::Summary)].emplace(stage.place, report);
    stages_.push_back(std::move(stage));
}

void Catalogue::complete() {
    settings<PlanName>(10);
    settings<Seeds>(11);
    settings<SampleSize>(12);
    settings<ReadingChoices>(20);
    settings<SampleColumn>(21);
    settings<PlannedKeys>(300);
    for (const auto& [place, setting] : placedRules_) rules_[setting.first] = setting.second;
    std::ranges::stable_sort(files_, {}, &File::place);
    std::ranges::stable_sort(stages_, {}, &Stage::place);
    for (Stage& stage : stages_) {
        for (const std::type_info* type : stage.declared.results) {
            if (*type == *stage.types.front()) continue;
            if (stagesGiving(*type).empty())
                throw std::logic_error(stage.name + " needs a result that no earlier stage gives");
            std::ranges::copy(stagesGiving(*type), std::back_inserter(stage.needs));
        }
        for (const Stage& earlier : std::span(stages_.data(), &stage)) {
            const auto least =
                earlier.partitions == Stage::Gives::clusters ? Needs::Partitions::clusters : Needs::Partitions::all;
            if (earlier.partitions != Stage::Gives::other && stage.declared.partitions >= least)
                stage.needs.push_back(&earlier);
        }
        for (const std::type_info* type : stage.types) givers_[*type].push_back(&stage);
    }
}

std::span<const Stage* const> Catalogue::stagesGiving(const std::type_info& type) const {
    const auto found = givers_.find(type);
    return found == givers_.end() ? std::span<const Stage* const>() : found->second;
}

Answer Catalogue::answer(const Study& study, std::string_view query) const {
    for (std::size_t length = query.size(); length > 0; --length) {
        if (length < query.size() && query[length - 1] != '/' && query[length - 1] != '-') continue;
        const auto found = queries_.find(query.substr(0, length));
        if (found == queries_.end()) continue;
        try {
            return found->second(study, query.substr(length));
        } catch (const InputError&) {
            // A query cannot refuse. The summary gives the reason, or the command does.
            return NoAnswer::noSuchThing;
        } catch (const Json::exception&) {
            return NoAnswer::noSuchThing;
        }
    }
    return NoAnswer::unknownQuery;
}

void Catalogue::fill(const Study& study, const std::type_info& kind, void* out) const {
    if (!parts_.contains(kind)) return;
    for (const auto& [place, add] : parts_.at(kind)) add(study, out);
}

}  // namespace cellproof
