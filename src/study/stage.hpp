#pragma once

#include <functional>
#include <variant>

#include "key/freeze.hpp"
#include "study/plan.hpp"
#include "study/views.hpp"

namespace cellproof {

/// The size of a study, as far as it is known before reading.
struct Workload {
    const Plan& plan;
    double cells = 0;
    double entries = 0;      // Of those cells.
    double entriesRead = 0;  // Of all cells, sampled or not.
};

using ResultPointer = std::shared_ptr<const StageResult>;

/// A function from settings and earlier results to a result.
struct Stage {
    enum class Gives { other, clusters, checks };

    int place = 0;  // In the running order. That of reported partitions is part of the freeze.
    std::string name;
    std::string title;
    bool (*wanted)(const Study&) = [](const Study&) { return true; };
    double (*cost)(const Workload&) = [](const Workload& size) { return 1e-6 * size.cells; };  // In rough seconds.
    /// In bytes, where that is more than the few for each cell that the estimate allows all stages together.
    double (*memory)(const Workload&) = [](const Workload&) { return 0.0; };
    Gives partitions = Gives::other;
    bool afterFreeze = false;
    bool canWait = false;  // Runs only just before a stage that needs it, so that the map comes first.
    bool quick = false;    // Though it is saved, a finished study that lacks it gets it as it is reopened.
    /// Whether its settings make use of `Samples` or `Units`. If not, it gets none, and keeps its result when they
    /// become a key.
    bool (*bySample)(const Study&) = [](const Study&) { return true; };

    // The catalogue fills in the rest.
    std::vector<const std::type_info*> types;
    Needs declared;
    std::vector<const Stage*> needs;
    std::function<ResultPointer(const Study&, const Task&)> run;
    std::function<Json(const Study&)> write;  // Null for a stage that is not saved, but runs again.
    std::function<ResultPointer(const Study&, const Json& record, const Task&)> read;
    /// The result as it was, from saved work that is too old to have its record. Null if running the stage gives that.
    std::function<ResultPointer(const Study&, const Json& saved, const Task&)> recover;
};

struct Deferred;

/// Why a query has no answer.
enum class NoAnswer { unknownQuery, notYet, noSuchThing };

using Answer = std::variant<NoAnswer, std::vector<float>, std::string, Deferred, std::vector<std::uint8_t>>;

/// Slow work, which the session runs as a job. It keeps the answer for as long as the result `owner` stands, so the
/// work may use only what that result needs.
struct Deferred {
    int owner = 0;  // Its serial.
    std::function<Answer(const Study&, const Task&)> work;
    bool kept = true;  // If not, the answer is given once.
};

template <typename T>
std::string answerOf(const T& value) {
    return jsonText(toJson(value));
}

}  // namespace cellproof
