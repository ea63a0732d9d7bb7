#pragma once

#include "study/catalogue.hpp"
#include "study/freezing.hpp"
#include "study/seal.hpp"

namespace cellproof {

/// An input, a plan, and those results that follow from both. A copy is cheap and shares the results, so a
/// stage can run on a copy while the original changes.
class Study {
public:
    explicit Study(const Catalogue& catalogue);

    const Catalogue& catalogue() const { return *catalogue_; }
    bool hasInput() const { return input_ != nullptr; }
    Source source() const { return Source::of(*this, nullptr); }
    const Plan& plan() const { return plan_; }
    const Seal& seal() const { return *seal_; }

    /// With the columns that they name, as far as the seal allows.
    template <SettingsStruct T>
    T settings() const {
        T settings = plan_.get<T>();
        boost::pfr::for_each_field(settings, [&](auto& field) {
            if constexpr (requires { field.column; }) {
                const std::optional<std::string> name = field.value;
                if (!name) return;
                field.column = field.rule.shapesClusters ? seal_->forClustering(*name) : seal_->shown(*name);
                field.whyMissing = seal_->whyMissing(*name);
            }
        });
        return settings;
    }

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

    /// A result of this type, possibly unfinished, or null.
    template <typename Result>
    const Result* find() const {
        const auto results = resultsOfType(typeid(Result));
        return results.empty() ? nullptr : static_cast<const Result*>(results.front());
    }
    /// One that the caller knows to be there.
    template <typename Result>
    const Result& get() const {
        return static_cast<const Result&>(*resultsOfType(typeid(Result)).at(0));
    }
    std::vector<const StageResult*> resultsOfType(const std::type_info& type) const;
    const StageResult* resultOf(const Stage& stage) const { return entryOf(stage).result.get(); }
    bool stillHas(int serial) const;
    bool wants(const Stage& stage) const { return entryOf(stage).wanted; }
    bool done(const Stage& stage) const { return resultOf(stage) != nullptr && resultOf(stage)->share >= 1; }
    double secondsOf(const Stage& stage) const { return entryOf(stage).seconds; }
    Partitions partitions() const { return Partitions::of(*this, nullptr); }

    /// The unfinished stages that `goal` needs, and itself, in running order. Without a goal, all that are wanted.
    std::vector<const Stage*> missing(const Stage* goal = nullptr) const;
    /// Whether every wanted stage before the freeze is done.
    bool complete() const;
    /// Whether `stage` would give the same result here as in `other`.
    bool sameInputs(const Stage& stage, const Study& other) const;
    void store(const Stage& stage, ResultPointer result, double seconds = 0);
    /// Runs the stage to its end. What it needs is there.
    void finish(const Stage& stage, const Task& task);
    /// For a study of the same counts under a plan that gives the same results.
    void takeResults(const Study& other);

    Answer answer(std::string_view query) const { return catalogue_->answer(*this, query); }
    /// Lets every feature add its part to `out`.
    template <typename Out>
    void fill(Out& out) const {
        catalogue_->fill(*this, typeid(Out), &out);
    }

    /// Until the key is open, a change of plan discards the record. Afterwards it stays, and the study is exploratory.
    void freeze();
    void openKey();
    void restoreFreeze(std::optional<Freeze> freeze, bool keyOpen);
    const std::optional<Freeze>& frozen() const { return freeze_; }
    /// The hash of the record that was discarded, until the next freeze.
    const std::string& discardedFreeze() const { return discardedFreeze_; }
    bool keyOpen() const { return keyOpen_; }
    /// Whether the labels may have shaped the results: they were shown, or the study has changed since the key opened.
    bool exploratory() const;

    Exposure exposure;

    /// What the author wrote for readers. It is no part of the plan, so it never makes a study exploratory.
    std::string authorNotes;
    /// A model::Presentation, which is no part of the plan either.
    Json presentation = Json::object();

    /// By digest. Those that the plan no longer names stay, for undo.
    std::map<std::string, Attachment> attachments;

    /// The command that opened the input, with a `serial` that tells this opening from others.
    Json openedBy;

    /// A saved record that this study is being compared with.
    std::optional<Freeze> checkedFreeze;

private:
    friend struct Unsealed;

    struct Entry {
        bool wanted = false;
        ResultPointer result;
        Json inputs;  // What the result was computed from.
        double seconds = 0;
    };

    const Entry& entryOf(const Stage& stage) const { return entries_[&stage - catalogue_->stages().data()]; }
    Json inputsOf(const Stage& stage) const;
    void adopt(Input input);
    void reseal();
    void dropOutdated();

    const Catalogue* catalogue_;
    std::shared_ptr<const Input> input_;
    Plan plan_;
    std::shared_ptr<const Seal> seal_;
    std::vector<Entry> entries_;  // By stage.
    std::optional<Freeze> freeze_;
    std::string discardedFreeze_;
    bool keyOpen_ = false;
    bool departsFromFreeze_ = false;
};

/// Throws InputError if there is none.
const Stage& stageNamed(const Study& study, const std::string& name);

/// The answer to a query that gives `perCell` numbers for each kept cell. Throws InputError for any other.
std::vector<float> numbersOf(const Study& study, std::string_view query, int perCell = 1);

/// The content of summary.json, for the stages that have run. The study has an input.
model::Summary summaryOf(const Study& study);

}  // namespace cellproof
