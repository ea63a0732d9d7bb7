#include "study/stages/tsne_layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "embed/correlation_rows.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

// A fraction of a second's work, in cells × iterations.
constexpr int tsneWorkInStep = 500'000;

// Cells × genes up to which correlations are taken in full.
constexpr double mostCorrelatedValues = 8e6;

// The part of the stage's time that goes on affinities.
constexpr double startShare = 0.2;

Points correlationPoints(const Study& study, std::vector<std::string>& notes, const Task& task) {
    const Features& features = study.get<GeneChoice>().features;
    const LoggedCounts logged(study.get<Cells>().counts, features);
    const LoggedRows rows{logged.cells(), logged.genes(), [&](int index) { return logged.block(index); }};
    if (static_cast<double>(logged.cells()) * logged.genes() <= mostCorrelatedValues) {
        return correlationRows(rows, task);
    }
    const Points& loadings = study.get<Components>().pca.loadings;
    notes.push_back("The t-SNE approximates correlations on " + countOf(loadings.dimensions(), "principal component") +
                    ", because " + countOf(logged.cells(), "cell") + " × " + countOf(logged.genes(), "gene") +
                    " are too many to compare in full.");
    return projectedCorrelationRows(rows, loadings, features.scale, task);
}

std::shared_ptr<const StageResult> startLayout(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    const Points& scores = study.get<Components>().pca.scores;
    const double perplexity = plan.number("/tsne/perplexity");
    auto layout = std::make_shared<TsneLayout>();
    TsneOptions& options = layout->options;
    options.perplexity = std::min(perplexity, std::max(1.0, (scores.count() - 1) / 3.0));
    options.iterations = plan.integer("/tsne/iterations");
    options.exaggeration = plan.number("/tsne/exaggeration");
    if (!plan.at("/tsne/learning_rate").is_null()) options.learningRate = plan.number("/tsne/learning_rate");
    options.seed = plan.seed("tsne");
    if (options.perplexity < perplexity) {
        layout->notes.push_back("The t-SNE's perplexity is " + decimal(options.perplexity, 1) + " instead of " +
                                decimal(perplexity, 1) + ", because there are only " + countOf(scores.count(), "cell") +
                                ".");
    }

    const Task start = task.part(0, startShare);
    layout->affinities = std::make_shared<Graph>(
        plan.text("/tsne/distance") == "correlation"
            ? tsneAffinities(correlationPoints(study, layout->notes, start.quiet()), options, start)
            : tsneAffinities(scores, options, start));
    static_cast<Tsne&>(*layout) = startTsne(scores, options.seed);
    layout->share = startShare;
    return layout;
}

std::shared_ptr<const StageResult> improveTsne(const Study& study, const Task& task) {
    const auto* earlier = study.find<TsneLayout>();
    if (!earlier) return startLayout(study, task);

    const TsneOptions& options = earlier->options;
    const Graph& affinities = *earlier->affinities;
    const int left = options.iterations - earlier->iterationsDone;
    const int steps = std::min(left, std::clamp(tsneWorkInStep / affinities.nodes(), 1, options.iterations / 10));
    auto layout = std::make_shared<TsneLayout>(*earlier);
    layout->share = 1 - (1 - startShare) * (left - steps) / options.iterations;
    static_cast<Tsne&>(*layout) =
        continueTsne(affinities, *earlier, steps, options, task.part(earlier->share, layout->share));
    if (steps == left) {
        layout->divergence = tsneDivergence(affinities, *layout, options, task.quiet());
        layout->affinities.reset();
    }
    return layout;
}

}  // namespace

const Stage TsneLayout::stage{
    .name = "tsne",
    .title = "Drawing the t-SNE",
    .settings = {"/tsne"},
    .needs = {&Components::stage},
    .wanted = [](const Study& study) { return study.plan().at("/tsne/run").get<bool>(); },
    .cost = [](const Workload& size) { return 0.1 + 5e-4 * size.cells; },
    .run = improveTsne,
};

void TsneLayout::describe(const Study& study, Json& summary) const {
    summary["tsne"] = {{"distance", study.plan().text("/tsne/distance")},
                       {"perplexity", options.perplexity},
                       {"exact", std::ssize(positions) / 2 <= options.exactUpTo},
                       {"iterations", options.iterations},
                       {"iterations_done", iterationsDone},
                       {"kl_divergence", divergence ? Json(*divergence) : Json()}};
    Json& maps = summary["maps"];
    maps.push_back({{"query", "map/tsne"},
                    {"title", "t-SNE"},
                    {"caption", "on a t-SNE: gaps and island sizes measure nothing"},
                    {"share", share}});
    std::rotate(maps.begin(), maps.end() - 1, maps.end());
}

Answer TsneLayout::answer(const Study& /*study*/, std::string_view query) const {
    if (query == "map/tsne") return positions;
    return {};
}

}  // namespace cellproof
