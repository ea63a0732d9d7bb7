#include "base/text.hpp"
#include "figure/score_bars.hpp"
#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedShuffles {
    static constexpr auto place = "/scoring";
    int permutations = 0;
};

Estimate estimateOf(const model::Score& score) {
    return {score.ari, score.low, score.high};
}

bool isBaseline(const std::string& partition) {
    return partition.starts_with("baseline");
}

void showScoreBars(App& app, const Scored& scored) {
    const model::Summary& summary = app.engine.state().summary;
    ScoreBars figure{"Agreement with “" + scored.key + "” (adjusted Rand index)"};
    Texts names = distinctPartitions(summary, scored.scores);
    std::erase_if(names, isBaseline);
    figure.selected = placeOnMap(app, names);
    for (const std::string& name : names) {
        const model::Score* baseline = memberOf(scored.scores.partitions, summary.partitions.at(name).baseline);
        figure.bars.push_back({summary.titleOf(name), estimateOf(scored.scores.partitions.at(name)),
                               baseline ? std::optional(estimateOf(*baseline)) : std::nullopt});
    }
    if (const auto clicked = ui::figure(scoreBarsFigure(std::move(figure)))) showScoredPartition(app, names[*clicked]);
    ui::hint(
        "0 is chance and 1 a perfect match; whiskers are 95% intervals. The baseline sees only depth, genes detected "
        "and mitochondrial share.");
}

void showScoreVerdict(const model::Summary& summary, const model::Verdict& verdict) {
    const bool baseline = isBaseline(verdict.against), better = verdict.outcome == "better";
    const std::string claim = baseline ? (better ? "beats its baseline" : "does not beat its baseline")
                              : better ? "is better than the chosen k"
                              : verdict.outcome == "worse" ? "is worse than the chosen k"
                                                           : "does not clearly differ from the chosen k";
    const ui::Tone tone = !baseline ? ui::Tone::Plain : better ? ui::Tone::Good : ui::Tone::Warning;
    ui::note(summary.titleOf(verdict.partition) + " " + claim + ".\n" + verdict.text, tone);
}

void showScoreDetails(const Engine& engine, const Scored& scored) {
    const model::Summary& summary = engine.state().summary;
    const Texts names = distinctPartitions(summary, scored.scores);
    constexpr Align right = Align::Right;
    const auto cell = [&](int row, int column) {
        const model::Score& score = scored.scores.partitions.at(names[row]);
        const std::string cells[] = {summary.titleOf(names[row]),
                                     decimal(score.low, 3) + " to " + decimal(score.high, 3), decimal(score.ami, 3),
                                     decimal(score.largestNull, 3), decimal(score.p, score.p < 5e-4 ? 5 : 3)};
        return cells[column];
    };
    ui::heading("All figures");
    ui::table({{"Clustering"}, {"ARI interval", right}, {"AMI", right}, {"Null", right}, {"p", right}}, names.size(),
              cell, "Scores, " + scored.key);
    ui::hint("AMI is the adjusted mutual information. Null is the highest ARI in " +
             countOf(engine.planned<PlannedShuffles>().permutations, "shuffle") +
             " of the labels, and p the chance that a shuffle scores as high as the clustering.");
    const auto& [observed, expected, passed] = scored.scores.shuffle;
    ui::hint(std::string("Shuffle check ") + (passed ? "passed" : "failed") +
             ": neighbouring rows share a label at a rate of " + decimal(observed, 3) + ", and chance predicts " +
             decimal(expected, 3) + ".");
}

}  // namespace

void scoresPanel(App& app) {
    const auto scored = chooseScoredKey(app);
    if (!scored) return;
    const model::Summary& summary = app.engine.state().summary;
    showScoreBars(app, *scored);
    ui::heading("Verdicts on the planned comparisons");
    for (const model::Verdict& verdict : scored->scores.verdicts) {
        const bool repeats = scored->scores.verdictOn(summary.partitions.at(verdict.partition).sameAs, verdict.against);
        if (!repeats) showScoreVerdict(summary, verdict);
    }
    showScoreDetails(app.engine, *scored);
}

}  // namespace cellproof::viewer
