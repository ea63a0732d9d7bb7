#include "study/stages/quality.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/select.hpp"
#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/mitochondrial_choice.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

/// A smaller sample has no reliable median, and takes the limits of all cells.
constexpr int fewestForOwnLimits = 50;

constexpr std::string_view farAboveSimilar = " or a far higher share than similar cells";

bool limitsFollowSamples(const Study& study) {
    return worksPerSample(study) && std::ranges::any_of(qualityRules, [&](const QualityRule& rule) {
               return rule.suggested != nullptr && study.plan().at(rule.setting).is_null();
           });
}

/// Never runs. Being needed only while it is wanted, it drops the result when that changes.
const Stage limitsPerSample{.name = "limits_per_sample", .wanted = limitsFollowSamples};

std::vector<int> everyLoadedCell(const Study& study) {
    std::vector<int> cells(study.get<Loaded>().origin.size());
    std::iota(cells.begin(), cells.end(), 0);
    return cells;
}

std::vector<double> valuesOfMeasure(const CellMeasures& measures, std::string_view measure) {
    if (measure == "genes") return {measures.detected.begin(), measures.detected.end()};
    return measure == "total" ? measures.total : measures.mitochondrialPercent;
}

std::string reasonToFail(const QualityRule& rule, const std::vector<double>& limits) {
    const bool share = rule.measure == "mitochondrial";
    const auto text = [&](double limit) {
        return limit == std::floor(limit) ? withCommas(std::llround(limit)) : jsonText(limit);
    };
    const auto [low, high] = std::ranges::minmax(limits);
    const std::string noun = share ? "% mitochondrial counts" : rule.measure == "genes" ? " genes" : " counts";
    return (rule.upper ? "more than " : "fewer than ") +
           (low == high ? text(low) + noun : text(low) + " to " + text(high) + noun + " (by sample)");
}

/// Overturns the verdicts of limits from the data where a cell's own type speaks against them.
void allowForTypes(const Study& study, const std::vector<std::vector<int>>& groups, Quality::Outcome& outcome,
                   const Task& task) {
    const Loaded& loaded = study.get<Loaded>();
    const std::vector<int> genes = mitochondrialGenesOf(study).genes;
    const auto count = static_cast<double>(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const LimitExceptions exceptions =
            judgeAmongSimilarCells(loaded.counts, loaded.measures, groups[group], genes,
                                   {.limit = outcome.limits[group], .seed = study.plan().seed("similar cells")},
                                   task.part(group / count, (group + 1) / count));
        for (const int cell : exceptions.healthy) outcome.fails[cell] = 0;
        for (const int cell : exceptions.dying) outcome.fails[cell] = 1;
        if (!exceptions.dying.empty() && !outcome.reason.ends_with(farAboveSimilar)) outcome.reason += farAboveSimilar;
    }
}

std::shared_ptr<const StageResult> judgeQuality(const Study& study, const Task& task) {
    const CellMeasures& measures = study.get<Loaded>().measures;
    auto quality = std::make_shared<Quality>();
    const std::vector<int> all = everyLoadedCell(study);
    quality->groups = limitsFollowSamples(study) ? cellsBySample(study) : std::vector<std::vector<int>>{all};

    const QualityLimits pooled = suggestLimits(measures, all);
    std::vector<QualityLimits> suggestions;
    for (const std::vector<int>& cells : quality->groups) {
        suggestions.push_back(std::ssize(cells) < fewestForOwnLimits ? pooled : suggestLimits(measures, cells));
        // The total of normalised values says nothing of depth.
        if (study.survey().values != ValueKind::counts) suggestions.back().minCounts = 0;
    }
    for (std::size_t place = 0; place < qualityRules.size(); ++place) {
        const QualityRule& rule = qualityRules[place];
        const Json& given = study.plan().at(rule.setting);
        if (given.is_null() && rule.suggested == nullptr) continue;
        if (place == mitochondrialRule && measures.mitochondrialGenes == 0) continue;
        const std::vector<double> values = valuesOfMeasure(measures, rule.measure);
        Quality::Outcome& outcome = quality->outcomes[place];
        outcome.fails.resize(values.size());
        for (std::size_t group = 0; group < suggestions.size(); ++group) {
            const double limit = given.is_null() ? suggestions[group].*rule.suggested : given.get<double>();
            outcome.limits.push_back(limit);
            for (const int cell : quality->groups[group])
                outcome.fails[cell] = static_cast<char>(rule.upper ? values[cell] > limit : values[cell] < limit);
        }
        outcome.reason = reasonToFail(rule, outcome.limits);
        if (place == mitochondrialRule && given.is_null()) allowForTypes(study, quality->groups, outcome, task);
    }
    return quality;
}

}  // namespace

LimitExceptions Quality::mitochondrialExceptions(const Study& study) const {
    const Outcome& outcome = outcomes[mitochondrialRule];
    const std::vector<double>& shares = study.get<Loaded>().measures.mitochondrialPercent;
    LimitExceptions exceptions;
    for (std::size_t group = 0; group < outcome.limits.size(); ++group) {
        for (const int cell : groups[group]) {
            const bool above = shares[cell] > outcome.limits[group];
            if (above != (outcome.fails[cell] != 0)) (above ? exceptions.healthy : exceptions.dying).push_back(cell);
        }
    }
    return exceptions;
}

bool worksPerSample(const Study& study) {
    return study.hasInput() && !study.keys().fromSample && study.survey().sampleOf.levels.size() > 1;
}

std::vector<std::vector<int>> cellsBySample(const Study& study) {
    if (!worksPerSample(study)) return {everyLoadedCell(study)};
    const Annotation& samples = study.survey().sampleOf;
    const std::vector<int>& origin = study.get<Loaded>().origin;
    std::vector<std::vector<int>> groups(samples.levels.size());
    for (int cell = 0; cell < std::ssize(origin); ++cell) groups.at(samples.levelOf[origin[cell]]).push_back(cell);
    return groups;
}

const Stage Quality::stage{
    .name = "quality",
    .title = "Checking quality",
    .settings = {"/filter/min_genes", "/filter/min_counts", "/filter/max_genes", "/filter/max_counts",
                 "/filter/max_mitochondrial"},
    .needs = {&Loaded::stage, &limitsPerSample},
    .cost = [](const Workload& size) { return 5e-6 * size.cells; },
    .run = judgeQuality,
};

void Quality::describe(const Study& study, Json& summary) const {
    Json& quality = summary["quality"];
    quality["mitochondrial_genes"] = study.get<Loaded>().measures.mitochondrialGenes;
    quality["samples"] = worksPerSample(study) ? Json(study.survey().sampleOf.levels) : Json::array();
    for (std::size_t place = 0; place < qualityRules.size(); ++place) {
        quality["rules"][std::string(qualityRules[place].setting)] = {
            {"limits", outcomes[place].limits}, {"fail", std::ranges::count(outcomes[place].fails, 1)}};
    }
    const auto [healthy, dying] = mitochondrialExceptions(study);
    quality["rich_cells_kept"] = healthy.size();
    quality["notes"] = Json::array();
    if (!healthy.empty()) {
        const std::string title = countOf(std::ssize(healthy), "cell") + " kept above the mitochondrial limit";
        const std::string text =
            "Similar cells have as high a share, and their other counts are not depleted, as in a healthy type that is "
            "rich in mitochondria. A limit that you set holds for every cell.";
        addFinding(summary, "quality", title, text);
    }
    if (!healthy.empty() || !dying.empty()) {
        summary["quality"]["notes"].push_back("Judged against similar cells, " + withCommas(std::ssize(healthy)) +
                                              " above the line stay and " + withCommas(std::ssize(dying)) +
                                              " below it go.");
    }
}

Answer sortedMeasure(const Study& study, std::string_view query, std::string_view measure,
                     const std::vector<double>& values) {
    const std::string name = "quality/" + std::string(measure);
    std::vector<float> sorted;
    if (query == name) {
        sorted = asFloats(values);
    } else if (const auto sample = after(name + "/", query); sample && worksPerSample(study)) {
        const std::vector<std::string>& names = study.survey().sampleOf.levels;
        const auto found = std::ranges::find(names, *sample);
        if (found == names.end()) return {};
        sorted = asFloats(selectFrom(values, cellsBySample(study)[found - names.begin()]));
    } else {
        return {};
    }
    std::ranges::sort(sorted);
    return sorted;
}

Answer Quality::answer(const Study& study, std::string_view query) const {
    const std::string_view rest = after("quality/", query).value_or("");
    for (const std::string_view measure : {"genes", "total", "mitochondrial"}) {
        if (rest.starts_with(measure))
            return sortedMeasure(study, query, measure, valuesOfMeasure(study.get<Loaded>().measures, measure));
    }
    return {};
}

}  // namespace cellproof
