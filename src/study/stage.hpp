#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"
#include "study/json.hpp"

namespace cellproof {

class Study;
struct Stage;

struct Deferred;

/// What a query gives: nothing, numbers, a text, bytes, or slow work that leads to one of those.
using Answer = std::variant<std::monostate, std::vector<float>, std::string, Deferred, std::vector<std::uint8_t>>;

/// The session runs this as a job, and answers that it is pending meanwhile. It keeps the answer for as long as the
/// result that deferred it stands, so the work may use only what that result's stage needs.
struct Deferred {
    std::function<Answer(const Study&, const Task&)> work;
    const Stage* stage = nullptr;  // `answerQuery` fills this in.
};

struct NamedPartition {
    std::string name;
    std::string title;
    const Partition* partition = nullptr;
    std::string baseline;  // The name of the technical partition that it is compared with, if any.

    /// Whether it is scored, frozen and exported. The other settings of a sweep, such as "kmeans:7", are not.
    bool reported() const { return name.find(':') == std::string::npos; }
};

/// The outcome of one stage. It never changes once the stage has returned it.
struct StageResult {
    std::vector<std::string> notes;  // Each setting that was clamped and each cell set aside, as sentences.
    double share = 1;                // Below 1, this is shown as it is, and the stage is called again to go on from it.

    virtual ~StageResult() = default;

    /// Adds this stage's part of summary.json, with its findings and map colourings.
    virtual void describe(const Study& /*study*/, Json& /*summary*/) const {}

    virtual std::vector<NamedPartition> partitions() const { return {}; }

    /// Answers the queries that are this stage's.
    virtual Answer answer(const Study& /*study*/, std::string_view /*query*/) const { return {}; }
};

/// The size of a study, as far as it is known before reading.
struct Workload {
    double cells = 0;
    double entries = 0;      // Of those cells.
    double entriesRead = 0;  // Of all cells, sampled or not.
    bool plainKMeans = false;
};

/// A function from settings and earlier results to a result. Each result type has one, as `Type::stage`.
struct Stage {
    std::string_view name;
    std::string_view title;
    std::vector<std::string_view> settings;  // A change to one of these drops the result.
    std::vector<const Stage*> needs;         // So does a change to one of these. Those that are not wanted are skipped.
    bool (*wanted)(const Study&) = [](const Study&) { return true; };
    double (*cost)(const Workload&) = [](const Workload& size) { return 1e-6 * size.cells; };  // In rough seconds.
    std::shared_ptr<const StageResult> (*run)(const Study&, const Task&) = nullptr;
};

/// Adds a plain-language finding, which the page shows in the panel that asks for `step`.
void addFinding(Json& summary, const std::string& step, const std::string& title, const std::string& text);

/// Offers a query with a number for each cell as a map colour. `scale` is "linear" or "log".
void addColouring(Json& summary, const std::string& query, const std::string& title, const std::string& scale);

/// In running order.
const std::vector<const Stage*>& allStages();

/// Those that give the reported partitions, for a stage that needs them all.
std::vector<const Stage*> clusteringStages();

/// Those of `allStages` that may not see the key.
const std::vector<const Stage*>& blindStages();

}  // namespace cellproof
