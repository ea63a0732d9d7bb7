#include "base/text.hpp"
#include "figure/score_bars.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/blind/key_tabs.hpp"

namespace cellproof::viewer {
namespace {

Estimate estimateOf(const Json& score) {
    return {score["ari"].number(), score["low"].number(), score["high"].number()};
}

/// The partitions that were scored, without the recommended one if it repeats another.
ui::Texts distinctPartitions(const Json& partitions) {
    ui::Texts names;
    for (const auto& [name, partition] : partitions.members()) {
        if (!partitions[partition["same_as"].text()].exists()) names.push_back(name);
    }
    return names;
}

void showBars(App& app, const Json& scores) {
    const Json partitions = app.engine.summary()["partitions"];
    ScoreBars figure{"Agreement with the key (adjusted Rand index)"};
    ui::Texts names = distinctPartitions(partitions);
    std::erase_if(names, [](const std::string& name) { return name.starts_with("baseline"); });
    for (const std::string& name : names) {
        const Json baseline = scores[partitions[name]["baseline"].text()];
        if (partitionOnMap(app) == name) figure.selected = figure.bars.size();
        figure.bars.push_back({partitions[name]["title"].text(), estimateOf(scores[name]),
                               baseline.exists() ? std::optional(estimateOf(baseline)) : std::nullopt});
    }
    if (const auto clicked = ui::figure(scoreBarsFigure(std::move(figure)))) showScoredPartition(app, names[*clicked]);
    ui::hint(
        "0 is chance and 1 a perfect match; whiskers are 95% intervals. The baseline sees only depth, genes detected "
        "and mitochondrial share.");
}

void showVerdict(const Json& partitions, const Json& verdict) {
    const std::string outcome = verdict["outcome"].text(), against = verdict["against"].text();
    const bool baseline = against.starts_with("baseline"), better = outcome == "better";
    const std::string claim = baseline             ? (better ? "beats its baseline" : "does not beat its baseline")
                              : better             ? "is better than the chosen k"
                              : outcome == "worse" ? "is worse than the chosen k"
                                                   : "does not clearly differ from the chosen k";
    const ui::Tone tone = !baseline ? ui::Tone::Plain : better ? ui::Tone::Good : ui::Tone::Warning;
    ui::note(partitions[verdict["partition"].text()]["title"].text() + " " + claim + ".\n" + verdict["text"].text(),
             tone);
}

void showDetails(const App& app, const Json& scores) {
    const Json partitions = app.engine.summary()["partitions"];
    const ui::Texts names = distinctPartitions(partitions);
    constexpr Align right = Align::Right;
    ui::heading("All figures");
    ui::table({{"Partition"}, {"ARI interval", right}, {"AMI", right}, {"Null", right}, {"p", right}}, names.size(),
              [&](int row, int column) {
                  const Json score = scores["partitions"][names[row]];
                  const auto text = [&](const char* field) { return decimal(score[field].number(), 3); };
                  const double p = score["p"].number();
                  const std::string cells[] = {partitions[names[row]]["title"].text(),
                                               text("low") + " to " + text("high"), text("ami"), text("largest_null"),
                                               decimal(p, p < 5e-4 ? 5 : 3)};
                  return cells[column];
              });
    ui::hint("AMI is the adjusted mutual information. Null is the highest ARI in " +
             countOf(app.engine.plan().at("/scoring/permutations").integer(), "shuffle") +
             " of the labels, and p the chance that a shuffle scores as high as the partition.");
    const Json shuffle = scores["shuffle"];
    ui::hint(std::string("Shuffle check ") + (shuffle["passed"].flag() ? "passed" : "failed") +
             ": neighbouring rows share a label at a rate of " + decimal(shuffle["observed"].number(), 3) +
             ", and chance predicts " + decimal(shuffle["expected"].number(), 3) + ".");
}

}  // namespace

void scoresTab(App& app, const std::string& key) {
    const Json scores = app.engine.summary()["scores"][key];
    showBars(app, scores["partitions"]);
    ui::heading("Verdicts on the planned comparisons");
    for (const Json& verdict : scores["verdicts"].items()) showVerdict(app.engine.summary()["partitions"], verdict);
    showDetails(app, scores);
}

void predictionsTab(App& app, const std::string& /*key*/) {
    const std::vector<Json> predictions = app.engine.summary()["predictions"].items();
    if (predictions.empty()) return ui::note("The plan has no predictions. Any that you add now count as exploratory.");
    std::string lastScope;
    for (const Json& prediction : predictions) {
        const std::string outcome = prediction["outcome"].text(), partition = prediction["partition"].text();
        const Json title = app.engine.query("partitions").json[partition]["title"];
        const std::string scope = title.exists() ? title.text() + ", against “" + prediction["key"].text() + "”" : "";
        if (scope != lastScope) ui::hint(scope.empty() ? "Without a partition or key" : scope);
        lastScope = scope;
        const auto [word, tone] = outcome == "passed"   ? std::pair{"Passed. ", ui::Tone::Good}
                                  : outcome == "failed" ? std::pair{"Failed. ", ui::Tone::Danger}
                                                        : std::pair{"Not testable. ", ui::Tone::Warning};
        ui::note(prediction["text"].text() + "\n" + word + prediction["detail"].text(), tone);
    }
}

}  // namespace cellproof::viewer
