#include "study/study.hpp"

#include <emscripten/heap.h>
#include <ranges>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "study/design.hpp"

namespace cellproof {

Study::Study(const Catalogue& catalogue)
    : catalogue_(&catalogue), plan_(catalogue.rules()), entries_(catalogue.stages().size()) {
    reseal();
    dropOutdated();
}

void Study::setInput(Input input) {
    Study fresh(*catalogue_);
    fresh.plan_ = plan_;
    fresh.setRereadInput(std::move(input));
    *this = std::move(fresh);
}

void Study::setAnnotatedInput(Input input) {
    const Annotation samples = input_->survey.sampleOf;
    adopt(std::move(input));
    if (input_->survey.sampleOf != samples) std::ranges::fill(entries_, Entry());
    dropOutdated();
}

void Study::setRereadInput(Input input) {
    adopt(std::move(input));
    std::ranges::fill(entries_, Entry());
    dropOutdated();
}

void Study::addNote(std::string note) {
    Input input = *input_;
    input.survey.notes.insert(input.survey.notes.begin(), std::move(note));
    adopt(std::move(input));
}

void Study::adopt(Input input) {
    input.survey.sampleOf = samplesOfCells(input.survey, plan_);
    input_ = std::make_shared<const Input>(std::move(input));
    reseal();
}

void Study::reseal() {
    seal_ = std::make_shared<const Seal>(input_, plan_, keyOpen_);
}

void Study::setPlan(Plan plan) {
    if (plan.json() == plan_.json()) return;
    const Plan old = std::exchange(plan_, std::move(plan));
    bool sealChanges = plan_.at("/keys") != old.at("/keys");
    for (const auto& [setting, rule] : plan_.rules().items())
        sealChanges |= rule.contains("when_sealed") && plan_.at(setting) != old.at(setting);
    if (hasInput() && plan_.at("/design") != old.at("/design")) {
        adopt(*input_);
    } else if (sealChanges) {
        reseal();
    }
    if (freeze_ && !keyOpen_) discardedFreeze_ = std::exchange(freeze_, std::nullopt)->record.hash();
    dropOutdated();
}

std::vector<const StageResult*> Study::resultsOfType(const std::type_info& type) const {
    std::vector<const StageResult*> results;
    for (const Stage* stage : catalogue_->stagesGiving(type)) {
        if (resultOf(*stage) != nullptr) results.push_back(resultOf(*stage));
    }
    return results;
}

bool Study::stillHas(int serial) const {
    return std::ranges::any_of(entries_,
                               [&](const Entry& entry) { return entry.result && entry.result->serial == serial; });
}

std::vector<const Stage*> Study::missing(const Stage* goal) const {
    std::set<const Stage*> needed{goal};
    std::vector<const Stage*> stages;
    for (const Stage& stage : catalogue_->stages() | std::views::reverse) {
        const bool leadsToGoal = goal == nullptr || needed.contains(&stage) || (stage.canWait && &stage < goal);
        if (!leadsToGoal || !wants(stage) || done(stage)) continue;
        needed.insert(stage.needs.begin(), stage.needs.end());
        const auto cannotPass = [&](const Stage* later) {
            return !stage.canWait || later == goal || std::ranges::count(later->needs, &stage) > 0;
        };
        stages.insert(std::ranges::find_if(stages, cannotPass), &stage);
    }
    return stages;
}

bool Study::complete() const {
    return hasInput() && std::ranges::all_of(missing(), &Stage::afterFreeze);
}

Json Study::inputsOf(const Stage& stage) const {
    Json inputs = Json::array({stage.declared.samples && Samples::of(*this, &stage).column != nullptr});
    if (stage.declared.units) inputs.push_back(Units::of(*this, &stage).names());
    for (const std::string& setting : stage.declared.settings) {
        const Json& value = plan_.at(setting);
        inputs.push_back(value);
        // A column that becomes a key must not stay in a result.
        if (value.is_string() && plan_.rules().at(setting).contains("shapes_clusters"))
            inputs.push_back(seal_->forClustering(value.get<std::string>()) != nullptr);
    }
    for (const Stage* need : stage.needs) {
        if (wants(*need)) inputs.push_back(resultOf(*need) ? resultOf(*need)->serial : 0);
    }
    return inputs;
}

bool Study::sameInputs(const Stage& stage, const Study& other) const {
    return input_ == other.input_ && wants(stage) && inputsOf(stage) == other.inputsOf(stage);
}

void Study::store(const Stage& stage, ResultPointer result, double seconds) {
    entries_[&stage - catalogue_->stages().data()] = {true, std::move(result), inputsOf(stage),
                                                      secondsOf(stage) + seconds};
    dropOutdated();
}

void Study::finish(const Stage& stage, const Task& task) {
    while (!done(stage)) store(stage, stage.run(*this, task));
}

void Study::takeResults(const Study& other) {
    for (const Stage& stage : catalogue_->stages()) {
        if (other.resultOf(stage) != nullptr) store(stage, other.entryOf(stage).result, other.secondsOf(stage));
    }
}

void Study::dropOutdated() {
    for (const Stage& stage : catalogue_->stages()) {
        Entry& entry = entries_[&stage - catalogue_->stages().data()];
        entry.wanted = (keyOpen_ || !stage.afterFreeze) && stage.wanted(*this);
        if (entry.result && (!entry.wanted || entry.inputs != inputsOf(stage))) entry = {entry.wanted};
    }
    if (keyOpen_) {
        departsFromFreeze_ = departsFrom(freeze_->record, *this);
    } else {
        exposure.follow(seal_->nearCopies(), find<Cells>() != nullptr);
    }
}

void Study::freeze() {
    if (freeze_) return;
    if (!complete()) throw InputError("Only a finished study can be frozen. Run it first.");
    freeze_ = freezeOf(*this);
    discardedFreeze_.clear();
}

void Study::openKey() {
    if (!seal_->hasKeys()) throw InputError("There is no key to open. Add labels, or choose a column as the key.");
    freeze();
    restoreFreeze(freeze_, true);
}

void Study::restoreFreeze(std::optional<Freeze> freeze, bool keyOpen) {
    freeze_ = std::move(freeze);
    if (std::exchange(keyOpen_, keyOpen) != keyOpen) reseal();
    dropOutdated();
}

bool Study::exploratory() const {
    return exposure.keyWasShown || (keyOpen_ && (departsFromFreeze_ || plan_.json() != freeze_->plan.json()));
}

const Stage& stageNamed(const Study& study, const std::string& name) {
    if (const Stage* stage = itemWith(study.catalogue().stages(), &Stage::name, name)) return *stage;
    throw InputError("There is no stage “" + name + "”.");
}

std::vector<float> numbersOf(const Study& study, std::string_view query, int perCell) {
    Answer answer = study.answer(query);
    auto* numbers = std::get_if<std::vector<float>>(&answer);
    if (numbers == nullptr || std::ssize(*numbers) != perCell * study.get<Cells>().count())
        throw InputError("There is no “" + std::string(query) +
                         "” to select by. Check the name, or run the study first.");
    return std::move(*numbers);
}

model::Summary summaryOf(const Study& study) {
    const Seal& seal = study.seal();
    model::Summary summary{study.source().name(), study.source().simulated(), study.exploratory(), seal.keys(),
                           seal.refusals()};
    summary.keyFromSample = seal.keyIsFromSample();
    summary.plan = study.plan().json();
    if (study.exposure.keyWasShown)
        summary.notes.emplace_back("The labels could be seen before the analysis was final, so it is exploratory.");
    if (study.frozen()) summary.freeze = study.frozen()->record.hash();
    summary.discardedFreeze = study.discardedFreeze();
    if (study.checkedFreeze) summary.freezeCheck = compareFreeze(*study.checkedFreeze, study);
    for (const NamedPartition& named : study.partitions().reported())
        summary.partitions[named.name] = {named.title, named.partition->clusters(), named.partition->sizes,
                                          named.baseline};
    study.fill(summary);
    // The heap never shrinks, so its size is its peak.
    summary.peakHeapMb = static_cast<int>(emscripten_get_heap_size() >> 20);
    return summary;
}

}  // namespace cellproof
