#include "study/stages/doublets.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "refine/doublet_scores.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/quality.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int fewestForDoublets = 100;

/// Never runs. Being needed only while it is wanted, it drops the result when that changes.
const Stage doubletsPerSample{.name = "doublets_per_sample", .wanted = worksPerSample};

std::shared_ptr<const StageResult> scoreDoublets(const Study& study, const Task& task) {
    auto doublets = std::make_shared<Doublets>();
    if (study.survey().values != ValueKind::counts) {
        doublets->notes.emplace_back("Doublets were not scored: that takes raw counts, which can be added up.");
        return doublets;
    }
    const CountMatrix& counts = study.get<Loaded>().counts;
    const DoubletOptions options{.expectedRate = study.plan().number("/doublets/expected_percent") / 100,
                                 .seed = study.plan().seed("doublets")};
    double done = 0;
    std::int64_t skipped = 0;
    for (std::vector<int>& cells : cellsBySample(study)) {
        const double from = done;
        done += static_cast<double>(cells.size()) / counts.cells();
        std::erase_if(cells, [&](int cell) { return counts.detected(cell) == 0; });
        const std::vector<float> scores =
            std::ssize(cells) < fewestForDoublets
                ? std::vector<float>()
                : doubletScores(counts.selectCells(cells), options, task.part(from, done));
        if (scores.empty()) {
            skipped += std::ssize(cells);
            continue;
        }
        doublets->scores.resize(counts.cells());
        for (std::size_t i = 0; i < cells.size(); ++i) doublets->scores[cells[i]] = scores[i];
    }
    if (skipped > 0) {
        doublets->notes.push_back(
            "Doublets were not scored" +
            (doublets->scores.empty() ? "" : " for " + countOf(skipped, "cell") + ", shown as 0") +
            ": that takes a sample of " + withCommas(fewestForDoublets) + " different cells.");
    }
    return doublets;
}

}  // namespace

const Stage Doublets::stage{
    .name = "doublets",
    .title = "Scoring doublets",
    .settings = {"/doublets"},
    .needs = {&Loaded::stage, &doubletsPerSample},
    .wanted =
        [](const Study& study) {
            return study.plan().at("/doublets/score") == true ||
                   !study.plan().at("/filter/max_doublet_score").is_null();
        },
    .cost = [](const Workload& size) { return 0.2 + 3e-5 * size.cells; },
    .run = scoreDoublets,
};

void Doublets::describe(const Study& /*study*/, Json& summary) const {
    summary["doublets"] = {{"scored", std::ssize(scores) - std::ranges::count(scores, 0.F)}, {"notes", notes}};
}

Answer Doublets::answer(const Study& study, std::string_view query) const {
    if (scores.empty() || !query.starts_with("quality/doublet")) return {};
    return sortedMeasure(study, query, "doublet", {scores.begin(), scores.end()});
}

}  // namespace cellproof
