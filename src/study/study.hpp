#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/input.hpp"
#include "study/exposure.hpp"
#include "study/freezing.hpp"
#include "study/keys.hpp"
#include "study/plan.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// A label table or sample sheet that was given after the matrices.
struct AddedTable {
    InputFile file;
    bool isSheet = false;
};

struct Input {
    std::string name;  // For messages and titles.
    bool simulated = false;
    Survey survey;

    // What it takes to survey the files again.
    std::vector<InputFile> files;
    std::vector<AddedTable> tables;
    Choices choices;
};

/// An input, a plan, and those results that follow from both. A copy is cheap and shares the results, so a
/// stage can run on a copy while the original changes.
class Study {
public:
    bool hasInput() const { return input_ != nullptr; }
    const Input& input() const { return *input_; }
    const Survey& survey() const { return input_->survey; }
    const Plan& plan() const { return plan_; }
    const Keys& keys() const { return *keys_; }

    /// Starts afresh, under the same plan.
    void setInput(Input input);

    /// For the same cells with more annotations. Results stay, unless the samples change.
    void setAnnotatedInput(Input input);

    /// For the same files, read another way. Results go, but a key that was opened stays open.
    void setRereadInput(Input input);

    /// Puts a sentence first among the notes about the input.
    void addNote(std::string note);
    /// Drops the results that no longer hold.
    void setPlan(Plan plan);

    /// A stage's result, possibly unfinished, or null.
    template <typename Result>
    const Result* find() const {
        return static_cast<const Result*>(resultOf(Result::stage));
    }

    /// The result of a stage that the caller needs.
    template <typename Result>
    const Result& get() const {
        return static_cast<const Result&>(*entries_.at(&Result::stage).result);
    }

    const StageResult* resultOf(const Stage& stage) const;
    std::weak_ptr<const StageResult> watch(const Stage& stage) const { return entries_.at(&stage).result; }
    bool done(const Stage& stage) const;
    double secondsOf(const Stage& stage) const;

    /// A number that no other result has had since the engine started.
    int serialOf(const Stage& stage) const { return entries_.at(&stage).serial; }

    /// The unfinished stages that `goal` needs, and itself, in running order. Without a goal, all that are wanted.
    std::vector<const Stage*> missing(const Stage* goal = nullptr) const;

    /// Whether every wanted blind stage is done.
    bool complete() const;

    /// Whether `stage` would give the same result here as in `other`.
    bool sameInputs(const Stage& stage, const Study& other) const;

    void store(const Stage& stage, std::shared_ptr<const StageResult> result, double seconds);

    /// Every partition so far, `recommended` first.
    std::vector<NamedPartition> partitions() const;
    std::vector<NamedPartition> reportedPartitions() const;
    const Partition* partition(std::string_view name) const;

    /// Until the key is open, a change of plan discards the record. Afterwards it stays, and the study is exploratory.
    void freeze();
    void openKey();
    void restoreFreeze(std::optional<Freeze> freeze, bool keyOpen);
    const std::optional<Freeze>& frozen() const { return freeze_; }
    const FreezeRecord* freezeRecord() const { return freeze_ ? &freeze_->record : nullptr; }
    bool keyOpen() const { return keyOpen_; }
    bool sealed() const { return !keyOpen_ && !keys_->sealed.empty(); }
    /// Whether the labels may have shaped the results: they were shown, or the study has changed since the key opened.
    bool exploratory() const;

    Exposure exposure;

    /// What the author wrote for readers. It is no part of the plan, so it never makes a study exploratory.
    std::string authorNotes;

    /// The command that opened the input, with a `serial` that tells this opening from others.
    Json openedBy;

    /// A saved record that this study is being compared with.
    std::optional<Freeze> checkedFreeze;

private:
    /// What a result was computed from.
    struct Inputs {
        Json settings;
        std::vector<std::shared_ptr<const StageResult>> needs;
        bool operator==(const Inputs&) const = default;
    };
    struct Entry {
        std::shared_ptr<const StageResult> result;
        Inputs inputs;
        double seconds = 0;
        int serial = 0;
    };

    void adopt(Input input);
    Inputs inputsOf(const Stage& stage) const;
    void dropOutdated();

    std::shared_ptr<const Input> input_;
    Plan plan_;
    std::shared_ptr<const Keys> keys_ = std::make_shared<Keys>();
    std::map<const Stage*, Entry> entries_;
    std::optional<Freeze> freeze_;
    bool keyOpen_ = false;
    bool departsFromFreeze_ = false;
};

}  // namespace cellproof
