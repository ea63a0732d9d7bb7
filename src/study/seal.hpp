#pragma once

#include <map>
#include <set>

#include "key/sealed_key.hpp"
#include "model/summary.hpp"
#include "study/input.hpp"
#include "study/plan.hpp"

namespace cellproof {

/// The plan's keys, and the one place that decides who gets which column. Its columns have a value for each cell of
/// the input, and live as long as it does.
class Seal {
public:
    /// Throws InputError if a setting whose rule has `whenSealed` names a copy of a key. `input` may be null.
    Seal(std::shared_ptr<const Input> input, const Plan& plan, bool opened);

    bool hasKeys() const { return !keys_.empty(); }
    bool closed() const { return hasKeys() && !opened_; }
    std::vector<model::Key> keys() const;
    /// Why each other key of the plan does not fit this input.
    const Texts& refusals() const { return refusals_; }
    bool keyIsFromSample() const { return fromSample_; }

    /// How much of a key the column tells. A copy has the key's groups under any name, merges them or splits them, or
    /// gives away the samples that a key follows.
    double likeness(const std::string& column) const { return likeness_.contains(column) ? likeness_.at(column) : 0; }
    static constexpr double copy = 1, nearCopy = 0.8;
    Texts nearCopies() const;

    /// Null if there is no such column, or it is a near copy of a key that is not open yet.
    const Annotation* shown(std::string_view name) const;
    /// The same, but a measurement comes without levels. So it does in `shownColumns`.
    const Annotation* shownAsRead(std::string_view name) const;
    std::vector<const Annotation*> shownColumns() const;
    /// Null if there is one sample, or they are not shown.
    const Annotation* shownSamples() const;
    Texts hiddenColumns() const;
    /// Null if there is no such column, or it is a copy of a key, open or not.
    const Annotation* forClustering(std::string_view name) const;
    /// Null if there is one sample, or a key follows the samples.
    const Annotation* samplesForClustering() const;
    /// Anyone may know the values of any column. Null if there is none of this name.
    const Texts* levelsOf(std::string_view name) const;
    /// The message for a name that no column has. Empty for any other.
    std::string whyMissing(const std::string& name) const;
    bool looksLikeBatch(const Annotation& column) const;

    struct Identity {
        std::string id, sample;
    };
    /// Of a cell of the input. Nothing while the seal is closed, because each could give a label away.
    std::optional<Identity> identity(int cell) const;

private:
    friend struct Unsealed;
    const Annotation* asRead(std::string_view name) const;
    const Annotation* named(std::string_view name) const;

    std::shared_ptr<const Input> input_;
    bool opened_;
    std::vector<SealedKey> keys_;
    Texts refusals_;
    bool fromSample_ = false;
    std::map<std::string, double> likeness_;
};

/// Remembers the columns that were looked at or let out of the seal, because sealing them then makes nobody blind
/// again.
struct Exposure {
    std::set<std::string> onceSealed;
    std::set<std::string> shown;  // Those of them that were open while there were cells to show them on.
    bool keyWasShown = false;

    /// The user was shown each cell's value, while no key was open.
    void see(const std::string& column) {
        onceSealed.insert(column);
        shown.insert(column);
    }
    /// Call after each change while the key is not open.
    void follow(std::span<const std::string> sealedColumns, bool hasCells);
};

}  // namespace cellproof
