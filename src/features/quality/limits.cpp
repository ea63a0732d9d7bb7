#include "features/quality/quality.hpp"
#include "prep/quality_limits.hpp"
#include "refine/doublet_scores.hpp"

namespace cellproof {

struct DoubletSettings {
    static constexpr auto place = "/doublets";
    Setting<bool> score{true, "Score doublets", "Compares each cell with sums of two cells. This alone removes none."};
    Setting<double> expectedPercent{
        5, "Expected doublets (%)", "Scales the scores, and leaves their order as it is.", {.min = 0.1, .max = 50}};
};

namespace {

/// A smaller sample has no reliable median, and takes the limits of all cells.
constexpr int fewestForOwnLimits = 50;
constexpr int fewestForDoublets = 100;

std::vector<double> valuesOfMeasure(const CellMeasures& measures, std::string_view measure) {
    if (measure == "genes") return {measures.detected.begin(), measures.detected.end()};
    return measure == "total" ? measures.total : measures.mitochondrialPercent;
}

std::string reasonToFail(const Quality::Outcome& rule) {
    const bool share = rule.measure == "mitochondrial";
    const auto text = [&](double limit) {
        return limit == std::floor(limit) ? withCommas(std::llround(limit)) : jsonText(limit);
    };
    const auto [low, high] = std::ranges::minmax(rule.limits);
    const std::string noun = share ? "% mitochondrial counts" : rule.measure == "genes" ? " genes" : " counts";
    return (rule.upper ? "more than " : "fewer than ") +
           (low == high ? text(low) + noun : text(low) + " to " + text(high) + noun + " (by sample)");
}

/// Overturns the verdicts of limits from the data where a cell's own type speaks against them.
LimitExceptions allowForTypes(const Loaded& loaded, std::span<const int> genes,
                              const std::vector<std::vector<int>>& groups, Quality::Outcome& outcome, Seed seed,
                              const Task& task) {
    const auto count = static_cast<double>(groups.size());
    LimitExceptions all;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const LimitExceptions found = judgeAmongSimilarCells(loaded.counts, loaded.measures, groups[group], genes,
                                                             {.limit = outcome.limits[group], .seed = seed},
                                                             task.part(group / count, (group + 1) / count));
        appendAll(all.healthy, found.healthy);
        appendAll(all.dying, found.dying);
    }
    std::ranges::sort(all.healthy);
    std::erase_if(outcome.failing, [&](int cell) { return std::ranges::binary_search(all.healthy, cell); });
    appendAll(outcome.failing, all.dying);
    if (!all.dying.empty()) outcome.reason += " or a far higher share than similar cells";
    return all;
}

bool takesLimitsFromData(const Study& study) {
    const auto given = study.settings<QualitySettings>();
    return !given.minGenes() || !given.minCounts() || !given.maxMitochondrial();
}

Quality judgeQuality(const Source& source, const QualitySettings& given, const MitochondrialChoice& mitochondrial,
                     const Seeds& seeds, const Samples& samples, const Loaded& loaded, const Task& task) {
    const std::vector<std::vector<int>> groups = samples.groups(loaded);
    const QualityLimits pooled = suggestLimits(loaded.measures, allPlaces(loaded.counts.cells()));
    std::vector<QualityLimits> suggestions;
    for (const std::vector<int>& cells : groups) {
        suggestions.push_back(std::ssize(cells) < fewestForOwnLimits ? pooled : suggestLimits(loaded.measures, cells));
        // The total of normalised values says nothing of depth.
        if (!source.hasCounts()) suggestions.back().minCounts = 0;
    }
    Quality quality;
    // Without a setting or a suggestion there is no limit.
    const auto judge = [&](Quality::Outcome outcome, std::optional<double> setting, double QualityLimits::* suggested) {
        const std::vector<double> values = valuesOfMeasure(loaded.measures, outcome.measure);
        for (std::size_t group = 0; group < groups.size() && (setting || suggested); ++group) {
            const double limit = outcome.limits.emplace_back(setting ? *setting : suggestions[group].*suggested);
            std::ranges::copy_if(groups[group], std::back_inserter(outcome.failing),
                                 [&](int cell) { return outcome.upper ? values[cell] > limit : values[cell] < limit; });
        }
        if (!outcome.limits.empty()) outcome.reason = reasonToFail(outcome);
        quality.outcomes.push_back(std::move(outcome));
    };
    const bool hasShares = loaded.measures.mitochondrialGenes > 0;
    judge({"/filter/min_genes", "genes"}, given.minGenes(), &QualityLimits::minGenes);
    judge({"/filter/min_counts", "total"}, given.minCounts(), &QualityLimits::minCounts);
    judge({"/filter/max_genes", "genes", true}, given.maxGenes(), nullptr);
    judge({"/filter/max_counts", "total", true}, given.maxCounts(), nullptr);
    judge({"/filter/max_mitochondrial", "mitochondrial", true}, hasShares ? given.maxMitochondrial() : std::nullopt,
          hasShares ? &QualityLimits::maxMitochondrial : nullptr);
    if (hasShares && !given.maxMitochondrial())
        quality.exceptions = allowForTypes(loaded, mitochondrial.find(source).genes, groups, quality.outcomes.back(),
                                           seeds.of("similar cells"), task);
    for (Quality::Outcome& outcome : quality.outcomes) std::ranges::sort(outcome.failing);
    return quality;
}

Doublets scoreDoublets(const Source& source, const DoubletSettings& settings, const Seeds& seeds,
                       const Samples& samples, const Loaded& loaded, const Task& task) {
    Doublets doublets;
    if (!source.hasCounts()) {
        doublets.notes.emplace_back("Doublets were not scored: that takes raw counts, which can be added up.");
        return doublets;
    }
    const CountMatrix& counts = loaded.counts;
    const DoubletOptions options{.expectedRate = settings.expectedPercent() / 100, .seed = seeds.of("doublets")};
    double done = 0;
    std::int64_t skipped = 0;
    for (std::vector<int>& cells : samples.groups(loaded)) {
        const double from = done;
        done += static_cast<double>(cells.size()) / counts.cells();
        std::erase_if(cells, [&](int cell) { return counts.detected(cell) == 0; });
        const std::vector<float> scores =
            std::ssize(cells) < fewestForDoublets
                ? std::vector<float>()
                : doubletScores(counts.selectCells(cells).inReadingOrder(task.quiet()), options, task.part(from, done));
        if (scores.empty()) {
            skipped += std::ssize(cells);
            continue;
        }
        doublets.scores.resize(counts.cells());
        for (std::size_t i = 0; i < cells.size(); ++i) doublets.scores[cells[i]] = scores[i];
    }
    if (skipped > 0) {
        doublets.notes.push_back("Doublets were not scored" +
                                 (doublets.scores.empty() ? "" : " for " + countOf(skipped, "cell") + ", shown as 0") +
                                 ": that takes a sample of " + withCommas(fewestForDoublets) + " different cells.");
    }
    return doublets;
}

/// `quality/MEASURE` and `quality/MEASURE/SAMPLE`: the ascending values of those loaded cells.
Answer sortedMeasure(std::string_view request, const Samples& samples, const Loaded& loaded, const Doublets* doublets) {
    const std::string_view measure = request.substr(0, request.find('/'));
    std::vector<float> values;
    if (measure == "doublet" && doublets != nullptr) values = doublets->scores;
    if (measure == "genes" || measure == "total" || measure == "mitochondrial")
        values = asFloats(valuesOfMeasure(loaded.measures, measure));
    if (values.empty()) return NoAnswer::noSuchThing;
    if (measure != request) {
        const Texts names = samples.column ? samples.column->levels : Texts();
        const auto sample = std::ranges::find(names, request.substr(measure.size() + 1));
        if (sample == names.end()) return NoAnswer::noSuchThing;
        values = selectFrom(values, samples.groups(loaded)[sample - names.begin()]);
    }
    std::ranges::sort(values);
    return values;
}

}  // namespace

void addLimits(Catalogue& catalogue) {
    catalogue.settings<QualitySettings>(30);
    catalogue.settings<DoubletSettings>(40);
    catalogue
        .stage({.place = 110,
                .name = "quality",
                .title = "Checking quality",
                .cost = [](const Workload& size) { return 5e-6 * size.cells; },
                .bySample = takesLimitsFromData},
               judgeQuality)
        .saved([](auto fields, auto& quality) {
            fields.list("rules", quality.outcomes, [](auto own, auto& outcome) {
                own.value("setting", outcome.setting);
                own.value("measure", outcome.measure);
                own.value("upper", outcome.upper);
                own.value("reason", outcome.reason);
                own.numbers("limits", outcome.limits, anySize);
                own.places("failing", outcome.failing, own.loadedCells());
            });
            fields.places("healthy", quality.exceptions.healthy, fields.loadedCells());
            fields.places("dying", quality.exceptions.dying, fields.loadedCells());
        });
    catalogue
        .stage({.place = 120,
                .name = "doublets",
                .title = "Scoring doublets",
                .wanted =
                    [](const Study& study) {
                        return study.settings<DoubletSettings>().score() ||
                               study.settings<FilterSettings>().maxDoubletScore();
                    },
                .cost = [](const Workload& size) { return 0.2 + 3e-5 * size.cells; },
                .canWait = true},
               scoreDoublets)
        .saved([](auto fields, auto& doublets) {
            if (fields.has("scores", !doublets.scores.empty()))
                fields.numbers("scores", doublets.scores, fields.loadedCells());
        });
    catalogue.query("quality/", sortedMeasure);
}

}  // namespace cellproof
