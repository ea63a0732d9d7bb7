#pragma once

#include "io/earlier_work.hpp"
#include "study/fields.hpp"
#include "study/input.hpp"
#include "study/results.hpp"

namespace cellproof {

// What a function can ask for besides results and settings. None of these leads to a sealed column.

class Study;
struct Stage;

/// What a function's parameters make it depend on. See `Catalogue`.
struct Needs {
    enum class Partitions { none, clusters, all };
    Texts settings;
    std::vector<const std::type_info*> results;
    Partitions partitions = Partitions::none;
    bool samples = false, units = false;
};

struct GeneList {
    std::vector<int> genes;  // Each once, in the order given.
    Texts unknown;

    std::vector<int> ascending() const;
    /// Adds a sentence if any name is unknown. `list` completes "2 genes of …".
    void reportUnknown(const std::string& list, Texts& notes) const;
};

/// What the input is called, and its genes.
class Source {
public:
    static Source of(const Study& study, const Stage* asking);
    static void declare(Needs&) {}

    const std::string& name() const { return input_->name; }
    bool simulated() const { return input_->simulated; }
    std::string countOfCells(std::int64_t cells) const;
    int cells() const { return static_cast<int>(input_->survey.cellIds.size()); }
    ValueKind values() const { return input_->survey.values; }
    bool hasCounts() const { return values() == ValueKind::counts || input_->survey.loggedCounts; }
    const Texts& antibodies() const { return input_->survey.antibodies; }
    const Genes& genes() const { return input_->survey.genes; }
    const GeneIndex& index() const;
    const GeneDictionary::Match& inDictionary() const;
    /// A name that leads back to the gene: its symbol, or its id where the symbol leads to another.
    const std::string& geneName(int gene) const;
    /// Whether the gene's symbol or id contains the text.
    bool geneMentions(int gene, const std::string& lowerText) const;
    GeneList findGenes(const Texts& names) const;
    GeneList readGenes(std::string_view pasted) const;

protected:
    const Input* input_ = nullptr;
};

/// The matrices, and how they are read.
class Files : public Source {
public:
    static Files of(const Study& study, const Stage* asking) { return {Source::of(study, asking)}; }
    static void declare(Needs& needs) { needs.settings.insert(needs.settings.end(), {"/read", "/design/sample"}); }

    const std::vector<SampleSurvey>& matrices() const { return input_->survey.samples; }
    const std::vector<Guess>& guesses() const { return input_->survey.guesses; }
    double logBase() const { return input_->survey.logBase; }
    CellValues read(std::span<const int> cells, const Task& task) const {
        return readValues(input_->survey, cells, task);
    }
    /// Each join and guess that was made, as a sentence.
    Texts notes(const Study& study) const;
};

/// The samples, if work may be done on each apart: there are several, and no key follows them.
struct Samples {
    static Samples of(const Study& study, const Stage* asking);
    static void declare(Needs& needs) { needs.samples = true; }

    const Annotation* column = nullptr;

    /// The loaded cells of each sample, or else all as one group.
    std::vector<std::vector<int>> groups(const Loaded& loaded) const;
};

/// The columns that give the finest groups of the design: the sample, and a condition that varies within samples. None
/// is even nearly a key.
struct Units {
    static Units of(const Study& study, const Stage* asking);
    static void declare(Needs& needs) { needs.units = true; }

    std::vector<const Annotation*> columns;

    Texts names() const;
    /// With a value for each combination.
    Annotation crossed() const;
};

/// The maps and clusterings that another program left in the file.
struct FileWork {
    static FileWork of(const Study& study, const Stage* asking);
    static void declare(Needs& needs) { needs.settings.emplace_back("/keys"); }

    struct Clustering {
        std::string name;
        const Annotation* column = nullptr;  // Null for a copy of a key.
        double likenessToKey = 0;
    };
    std::span<const StoredMap> maps;
    std::vector<Clustering> clusterings;
};

/// The further inputs. A stage also asks for the setting that has the digest, and so depends on their content.
class Attachments {
public:
    static Attachments of(const Study& study, const Stage* /*asking*/) { return Attachments(study); }
    static void declare(Needs&) {}

    std::optional<FieldReader> find(const std::string& digest) const;

private:
    explicit Attachments(const Study& study) : study_(&study) {}

    const Study* study_;
};

/// Whether there is a key, sealed or open.
struct HasKey {
    static HasKey of(const Study& study, const Stage* asking);
    static void declare(Needs& needs) { needs.settings.emplace_back("/keys"); }

    bool holds = false;
};

/// For a stage, the partitions of the stages before it that cluster. For any other function, all so far.
struct Partitions {
    static Partitions of(const Study& study, const Stage* asking);
    static void declare(Needs& needs) { needs.partitions = Needs::Partitions::clusters; }

    std::vector<NamedPartition> all;  // The recommended one first.

    std::vector<NamedPartition> reported() const;
    const NamedPartition* named(std::string_view name) const;
    const Partition* find(std::string_view name) const { return named(name) ? named(name)->partition : nullptr; }
    const NamedPartition* withRole(NamedPartition::Role role) const;
    const NamedPartition* recommended() const { return withRole(NamedPartition::Role::recommended); }
    /// The one current clustering: the recommended one with the user's edits. Null until there is one.
    const NamedPartition* current() const;
};

/// Also those that only check others, such as reruns.
struct EveryPartition : Partitions {
    static EveryPartition of(const Study& study, const Stage* asking) { return {Partitions::of(study, asking)}; }
    static void declare(Needs& needs) { needs.partitions = Needs::Partitions::all; }
};

}  // namespace cellproof
