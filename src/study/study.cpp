#include "study/study.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "study/design.hpp"
#include "study/stages/cells.hpp"

namespace cellproof {

void Study::setInput(Input input) {
    Study fresh;
    fresh.plan_ = plan_;
    fresh.adopt(std::move(input));
    *this = std::move(fresh);
}

void Study::setAnnotatedInput(Input input) {
    const Annotation samples = survey().sampleOf;
    adopt(std::move(input));
    if (survey().sampleOf != samples) entries_.clear();
    dropOutdated();
}

void Study::setRereadInput(Input input) {
    adopt(std::move(input));
    entries_.clear();
}

void Study::addNote(std::string note) {
    Input input = *input_;
    input.survey.notes.insert(input.survey.notes.begin(), std::move(note));
    input_ = std::make_shared<const Input>(std::move(input));
}

void Study::adopt(Input input) {
    input.survey.sampleOf = samplesOfCells(input.survey, plan_);
    keys_ = std::make_shared<const Keys>(sealKeys(input.survey, plan_));
    input_ = std::make_shared<const Input>(std::move(input));
}

void Study::setPlan(Plan plan) {
    if (plan.json() == plan_.json()) return;
    const Plan old = std::exchange(plan_, std::move(plan));
    const auto changes = [&](const char* setting) { return hasInput() && plan_.at(setting) != old.at(setting); };
    if (changes("/design")) {
        adopt(*input_);
    } else if (changes("/keys") || changes("/batches")) {
        // Sealing also refuses a batch that would give the key away.
        keys_ = std::make_shared<const Keys>(sealKeys(survey(), plan_));
    }
    if (!keyOpen_) freeze_.reset();
    dropOutdated();
}

const StageResult* Study::resultOf(const Stage& stage) const {
    const auto found = entries_.find(&stage);
    return found == entries_.end() ? nullptr : found->second.result.get();
}

bool Study::done(const Stage& stage) const {
    return entries_.contains(&stage) && resultOf(stage)->share >= 1;
}

double Study::secondsOf(const Stage& stage) const {
    return entries_.contains(&stage) ? entries_.at(&stage).seconds : 0;
}

std::vector<const Stage*> Study::missing(const Stage* goal) const {
    std::set<const Stage*> needed{goal};
    std::vector<const Stage*> stages;
    for (const Stage* stage : allStages() | std::views::reverse) {
        if ((goal != nullptr && !needed.contains(stage)) || !stage->wanted(*this) || done(*stage)) continue;
        needed.insert(stage->needs.begin(), stage->needs.end());
        stages.insert(stages.begin(), stage);
    }
    return stages;
}

bool Study::complete() const {
    return hasInput() && std::ranges::all_of(blindStages(),
                                             [&](const Stage* stage) { return !stage->wanted(*this) || done(*stage); });
}

Study::Inputs Study::inputsOf(const Stage& stage) const {
    Inputs inputs;
    for (const std::string_view setting : stage.settings) inputs.settings.push_back(plan_.at(setting));
    for (const Stage* need : stage.needs) {
        if (need->wanted(*this)) inputs.needs.push_back(entries_.contains(need) ? entries_.at(need).result : nullptr);
    }
    return inputs;
}

bool Study::sameInputs(const Stage& stage, const Study& other) const {
    return input_ == other.input_ && stage.wanted(*this) && inputsOf(stage) == other.inputsOf(stage);
}

void Study::store(const Stage& stage, std::shared_ptr<const StageResult> result, double seconds) {
    static std::atomic<int> stored = 0;
    entries_[&stage] = {std::move(result), inputsOf(stage), secondsOf(stage) + seconds, ++stored};
    dropOutdated();
}

void Study::dropOutdated() {
    for (const Stage* stage : allStages()) {
        const auto found = entries_.find(stage);
        if (found != entries_.end() && !(stage->wanted(*this) && found->second.inputs == inputsOf(*stage))) {
            entries_.erase(found);
        }
    }
    if (keyOpen_) {
        departsFromFreeze_ = departsFrom(freeze_->record, *this);
    } else {
        exposure.follow(keys_->sealedColumns, find<Cells>() != nullptr);
    }
}

std::vector<NamedPartition> Study::partitions() const {
    std::vector<NamedPartition> all;
    for (const Stage* stage : allStages()) {
        if (const StageResult* result = resultOf(*stage)) {
            std::ranges::move(result->partitions(), std::back_inserter(all));
        }
    }
    std::ranges::stable_partition(all, [](const NamedPartition& named) { return named.name == "recommended"; });
    return all;
}

std::vector<NamedPartition> Study::reportedPartitions() const {
    std::vector<NamedPartition> reported = partitions();
    std::erase_if(reported, [](const NamedPartition& named) { return !named.reported(); });
    return reported;
}

const Partition* Study::partition(std::string_view name) const {
    const std::vector<NamedPartition> all = partitions();
    const auto found = std::ranges::find(all, name, &NamedPartition::name);
    return found == all.end() ? nullptr : found->partition;
}

void Study::freeze() {
    if (freeze_) return;
    if (!complete()) throw InputError("Only a finished study can be frozen. Run it first.");
    freeze_ = freezeOf(*this);
}

void Study::openKey() {
    if (keys_->sealed.empty()) throw InputError("There is no key to open. Add labels, or choose a column as the key.");
    freeze();
    keyOpen_ = true;
}

void Study::restoreFreeze(std::optional<Freeze> freeze, bool keyOpen) {
    freeze_ = std::move(freeze);
    keyOpen_ = keyOpen;
    dropOutdated();
}

bool Study::exploratory() const {
    return exposure.keyWasShown || (keyOpen_ && (departsFromFreeze_ || plan_.json() != freeze_->plan.json()));
}

}  // namespace cellproof
