#include "features/blind/blind.hpp"
#include "figure/score_bars.hpp"
#include "figure/svg.hpp"

namespace cellproof {
namespace {

void describeScores(model::Summary& summary, const Predictions& planned, const Scores* scores) {
    summary.plannedPredictions = listFrom(planned.predictions(), &Prediction::text);
    if (scores == nullptr) return;
    for (auto& [name, partition] : summary.partitions) {
        if (const Named<double>* ari = memberOf(scores->allAri, name)) partition.ari = *ari;
    }
    summary.allAri = scores->allAri;
    summary.scores = scores->byKey;
    summary.predictions = scores->predictions;
}

std::string scoreTable(const Study& study, const Partitions& partitions, const Scores& scores) {
    CsvWriter csv;
    csv.titles({"key", "partition", "clusters", "ari", "low", "high", "ami", "p", "largest_null", "against_baseline",
                "against_chosen_k", "exploratory"})
        .endRow();
    for (const auto& [key, scored] : scores.byKey) {
        for (const NamedPartition& named : partitions.all) {
            csv.text(key)
                .text(named.name)
                .number(named.partition->clusters())
                .number(scores.allAri.at(named.name).at(key));
            const model::Score* score = memberOf(scored.partitions, named.name);
            for (const auto measure : {&model::Score::low, &model::Score::high, &model::Score::ami, &model::Score::p,
                                       &model::Score::largestNull})
                csv.number(score ? score->*measure : NAN);
            for (const std::string& against : {named.baseline, std::string("kmeans_chosen")}) {
                const model::Verdict* verdict = scored.verdictOn(named.name, against);
                csv.text(verdict ? verdict->outcome : "");
            }
            csv.text(study.exploratory() ? "true" : "false").endRow();
        }
    }
    return csv.content();
}

void sayScoring(MethodsText& text, const ScoringSettings& settings, const Cells& cells, const Scores& scores) {
    const Texts keys = listFrom(scores.keys, [](const Annotation& key) { return inQuotes(key.name); });
    if (keys.empty()) return;
    text.say("The labels (" + listOf(keys, keys.size()) + ") were withheld from every step above");
    text.say("Agreement with them is the adjusted Rand index (" +
             text.cite("Hubert and Arabie 1985", "Comparing partitions. J Classif 2:193.") + "), with p-values from " +
             countOf(settings.permutations(), "label permutation") + " and 95% intervals from " +
             countOf(settings.resamples(), "bootstrap resample") + " of the cells");
    text.say(std::string("The technical baseline is k-means on log total counts") +
             (cells.measures.mitochondrialGenes > 0 ? ", log genes detected and mitochondrial share"
                                                    : " and log genes detected"));
}

/// "no_clear_difference" gives "No clear difference".
std::string outcomeText(std::string outcome) {
    std::ranges::replace(outcome, '_', ' ');
    outcome.front() = static_cast<char>(outcome.front() - 'a' + 'A');
    return outcome;
}

/// Each partition's agreement with a key, above that of its baseline.
void addScoreFigure(Html& html, const model::Summary& summary, const std::string& key,
                    const Named<model::Score>& scores) {
    ScoreBars figure{"Agreement with " + inQuotes(key) + " (adjusted Rand index)"};
    std::string alternative = figure.title + ".";
    for (const auto& [name, score] : scores) {
        const model::Clustering& partition = summary.partitions.at(name);
        if (name.starts_with("baseline") || memberOf(scores, partition.sameAs)) continue;
        ScoreBar& bar = figure.bars.emplace_back(partition.title, Estimate{score.ari, score.low, score.high});
        alternative += " " + bar.name + ": " + decimal(score.ari, 2);
        if (const model::Score* baseline = memberOf(scores, partition.baseline)) {
            bar.baseline = Estimate{baseline->ari, baseline->low, baseline->high};
            alternative += ", and its baseline " + decimal(baseline->ari, 2);
        }
        alternative += ".";
    }
    html.figure(figureSvg(scoreBarsFigure(std::move(figure)), Report::figureWidth), alternative,
                "With 95% intervals. A baseline clusters on sequencing depth and mitochondrial share alone.");
}

void reportScores(Report& report, const Scores& all) {
    const model::Summary& summary = report.summary;
    const auto range = [](const auto& interval) {
        return decimal(interval.low, 3) + " to " + decimal(interval.high, 3);
    };
    Html html;
    for (const auto& [key, scored] : all.byKey) {
        addScoreFigure(html, summary, key, scored.partitions);
        HtmlRows scores, verdicts;
        for (const auto& [name, score] : scored.partitions) {
            const model::Clustering& partition = summary.partitions.at(name);
            scores.push_back({partition.title, std::to_string(partition.clusters), decimal(score.ari, 3), range(score),
                              decimal(score.ami, 3), decimalBeside(score.p, 0)});
        }
        for (const model::Verdict& verdict : scored.verdicts)
            verdicts.push_back({summary.titleOf(verdict.partition), summary.titleOf(verdict.against),
                                outcomeText(verdict.outcome), decimal(verdict.difference, 3), range(verdict)});
        html.table(
            "Agreement with " + inQuotes(key) + ": 1 is perfect and 0 is chance",
            {{"Partition"}, {"Clusters", true}, {"ARI", true}, {"95% interval", true}, {"AMI", true}, {"p", true}},
            scores);
        html.table("Verdicts on " + inQuotes(key),
                   {{"Partition"}, {"Against"}, {"Verdict"}, {"ARI difference", true}, {"95% interval", true}},
                   verdicts);
    }
    report.body.section("Scores", html);
}

void reportPredictions(Report& report, const Scores* scores) {
    HtmlRows rows;
    for (const std::string& text : report.summary.plannedPredictions) {
        const model::TestedPrediction* tested = scores ? &scores->predictions[rows.size()] : nullptr;
        rows.push_back({text, tested ? outcomeText(tested->outcome) : "Not tested yet", tested ? tested->detail : ""});
    }
    Html html;
    html.table("The plan's predictions", {{"Prediction"}, {"Outcome"}, {"Detail"}}, rows);
    report.body.section("Predictions", html);
}

void shareScores(PageContents& page) {
    for (const model::Key& key : page.summary.keys) {
        page.byKey.push_back("key/" + key.name);
        for (const auto& [name, partition] : page.summary.partitions)
            page.byKey.push_back("table/" + name + "/" + key.name);
    }
}

}  // namespace

void addScoreTexts(Catalogue& catalogue) {
    catalogue.file({.place = 60, .name = "scores.csv", .offer = "The scores against each key", .shared = true},
                   scoreTable);
    catalogue.part(500, describeScores);
    catalogue.part(190, sayScoring);
    catalogue.part(300, reportScores);
    catalogue.part(310, reportPredictions);
    catalogue.part(500, shareScores);
}

}  // namespace cellproof
