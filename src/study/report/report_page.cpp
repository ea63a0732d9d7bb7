#include "study/report/report_page.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/report/html.hpp"
#include "study/report/methods_text.hpp"
#include "study/report/phrases.hpp"
#include "study/report/report_figures.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/markers.hpp"
#include "study/summary.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using doubts::field;
using doubts::titleOf;

constexpr std::size_t markersInReport = 6;

// Always dark on light, like the paper that it may be printed on.
constexpr const char* reportStyle = R"(<style>
.report{color-scheme:light;box-sizing:border-box;max-width:840px;margin:0 auto;padding:32px 40px 48px;background:#fff;
color:#1b2430;font:16px/1.45 "Source Sans 3",system-ui,sans-serif;overflow-wrap:anywhere}
.report h1{margin:0;font-size:1.9em;line-height:1.2;outline:none}
.report h2{margin:1.7em 0 .5em;padding-bottom:.2em;border-bottom:1px solid #bfc7d1;font-size:1.35em;break-after:avoid}
.report h3{margin:1.1em 0 0;font-size:1em;break-after:avoid}
.report p{margin:.3em 0 .6em}
.report .caution{padding:6px 12px;border-left:3px solid #945a00;background:#fbf3e4}
.report .written{white-space:pre-wrap}
.report table{width:100%;margin:1.2em 0;border-collapse:collapse;font-size:.92em}
.report caption{padding-bottom:.3em;font-weight:600;text-align:left;break-after:avoid}
.report th,.report td{padding:3px 14px 3px 0;border-bottom:1px solid #e2e6eb;font-weight:400;text-align:left;
vertical-align:top;overflow-wrap:break-word}
.report thead th,.report figcaption,.report .lead{color:#586474}
.report .number{text-align:right;font-variant-numeric:tabular-nums;white-space:nowrap}
.report tr,.report figure{break-inside:avoid}
.report figure{margin:1.2em 0}
.report svg{display:block;max-width:100%;height:auto}
.report figcaption,.report ul{font-size:.92em}
@media (max-width:600px){.report{padding:16px}}
@media print{.report{max-width:none;padding:0;font-size:10.5pt}}
</style>
)";

std::string figureText(const Json& value, int places) {
    return value.is_number() ? decimal(value.get<double>(), places) : "none";
}

std::string rangeText(const Json& interval) {
    return figureText(interval.at("low"), 3) + " to " + figureText(interval.at("high"), 3);
}

/// "no_clear_difference" gives "No clear difference".
std::string outcomeText(std::string outcome) {
    std::ranges::replace(outcome, '_', ' ');
    outcome.front() = static_cast<char>(outcome.front() - 'a' + 'A');
    return outcome;
}

Html reportHeader(const Study& study, const Json& summary) {
    Html html;
    html.element("h1", study.input().name);
    std::string lead = "A Cellproof report. Plan " + inQuotes(study.plan().text("/name"));
    if (summary.contains("cells")) lead += ", " + countOf(summary.at("cells").get<int>(), "cell");
    html.element(R"(p class="lead")", lead + ".");
    const auto caution = [&](bool applies, const char* text) {
        if (applies) html.element(R"(p class="caution")", text);
    };
    caution(study.input().simulated,
            "Simulated: these cells were made by a program, and are no evidence about biology.");
    caution(study.exploratory(), "Exploratory: the study was changed after its key was opened.");
    caution(!study.complete(), "Unfinished: this shows only the steps that have run.");
    caution(study.sealed(), "The key is sealed, so there are no scores yet.");
    return html;
}

Html reportFindings(const Json& summary) {
    Html html;
    for (const Json& finding : summary.at("findings")) {
        html.element("h3", finding.at("title").get<std::string>());
        html.element("p", finding.at("text").get<std::string>());
    }
    return html;
}

std::string topMarkersText(const Study& study, const std::string& partition, std::size_t cluster) {
    const auto* markers = study.find<Markers>();
    if (markers == nullptr || !markers->tableOf.contains(partition)) return "";
    const std::vector<Marker>& top = markers->tables[markers->tableOf.at(partition)].top.at(cluster);
    std::string text;
    for (std::size_t rank = 0; rank < std::min(top.size(), markersInReport) && top[rank].z > 0; ++rank)
        text += (rank == 0 ? "" : ", ") + study.survey().genes.symbols[top[rank].gene];
    return text;
}

Html reportClusters(const Study& study, const Json& summary) {
    Html html;
    const std::string name = study.partition(workingPartition(study)) ? workingPartition(study) : "kmeans_chosen";
    const Partition* partition = study.partition(name);
    if (partition == nullptr) return html;
    addMapFigure(html, study, summary, name);
    const Json& names = field(summary, "partitions", name, "names");
    HtmlRows rows;
    const auto addRow = [&](const std::string& cluster, const std::string& called, int size, const std::string& genes) {
        rows.push_back({cluster, called, withCommas(size), shareText(1.0 * size / partition->cells()), genes});
    };
    for (std::size_t cluster = 0; cluster < partition->sizes.size(); ++cluster) {
        addRow(std::to_string(cluster), cluster < names.size() ? names.at(cluster).get<std::string>() : "",
               partition->sizes[cluster], topMarkersText(study, name, cluster));
    }
    if (const auto left = std::ranges::count(partition->clusterOf, unassigned); left > 0)
        addRow("None", "Unassigned", static_cast<int>(left), "");
    html.table("Clusters: " + titleOf(summary, name),
               {{"Cluster"}, {"Name"}, {"Cells", true}, {"Share", true}, {"Top markers"}}, rows);
    return html;
}

void addKeyScores(Html& html, const Json& summary, const std::string& key) {
    const Json& scored = summary.at("scores").at(key);
    addScoreFigure(html, summary, key);
    HtmlRows scores, verdicts;
    for (const auto& item : scored.at("partitions").items()) {
        const Json &score = item.value(), &partition = summary.at("partitions").at(item.key());
        scores.push_back({partition.at("title").get<std::string>(), settingText(partition.at("clusters")),
                          figureText(score.at("ari"), 3), rangeText(score), figureText(score.at("ami"), 3),
                          decimalBeside(score.at("p").get<double>(), 0)});
    }
    html.table("Agreement with " + inQuotes(key) + ": 1 is perfect and 0 is chance",
               {{"Partition"}, {"Clusters", true}, {"ARI", true}, {"95% interval", true}, {"AMI", true}, {"p", true}},
               scores);
    for (const Json& verdict : scored.at("verdicts")) {
        verdicts.push_back({titleOf(summary, verdict.at("partition")), titleOf(summary, verdict.at("against")),
                            outcomeText(verdict.at("outcome")), figureText(verdict.at("difference"), 3),
                            rangeText(verdict)});
    }
    html.table("Verdicts on " + inQuotes(key),
               {{"Partition"}, {"Against"}, {"Verdict"}, {"ARI difference", true}, {"95% interval", true}}, verdicts);
}

Html reportScores(const Json& summary) {
    Html html;
    for (const auto& key : field(summary, "scores").items()) addKeyScores(html, summary, key.key());
    return html;
}

Html reportPredictions(const Json& summary) {
    HtmlRows rows;
    for (const Json& tested : field(summary, "predictions")) {
        rows.push_back({tested.at("text").get<std::string>(), outcomeText(tested.at("outcome")),
                        tested.at("detail").get<std::string>()});
    }
    if (rows.empty()) {
        for (const Json& text : summary.at("planned_predictions"))
            rows.push_back({text.get<std::string>(), "Not tested yet", ""});
    }
    Html html;
    html.table("The plan's predictions", {{"Prediction"}, {"Outcome"}, {"Detail"}}, rows);
    return html;
}

Html reportConditions(const Json& summary) {
    const Json& conditions = field(summary, "conditions");
    Html html;
    if (!conditions.contains("types")) return html;
    HtmlRows rows;
    for (const Json& type : conditions.at("types")) {
        const Json& why = field(type, "why_no_test");
        const std::string reason = why.is_string() ? why.get<std::string>() : "";
        const auto count = [&](const char* name) { return reason.empty() ? settingText(field(type, name)) : ""; };
        rows.push_back({type.at("name").get<std::string>(), count("genes"), count("up"), count("down"), reason});
    }
    html.table("Genes with an adjusted p below 0.05, " + inQuotes(conditions.at("treated")) + " against " +
                   inQuotes(conditions.at("control")),
               {{"Cell type"}, {"Tested", true}, {"Up", true}, {"Down", true}, {"Remark"}}, rows);
    return html;
}

Html reportSweeps(const Json& summary) {
    Html html;
    HtmlRows kmeans, leiden;
    const auto marked = [&](const Json& setting, const char* chosen) {
        return settingText(setting) + (setting == field(summary, chosen) ? " (chosen)" : "");
    };
    for (const Json& fit : field(summary, "sweeps", "kmeans")) {
        kmeans.push_back({marked(fit.at("k"), "chosen_k"), figureText(fit.at("silhouette"), 4),
                          withCommas(std::llround(fit.at("inertia").get<double>()))});
    }
    for (const Json& fit : field(summary, "sweeps", "leiden")) {
        leiden.push_back({marked(fit.at("resolution"), "chosen_resolution"), settingText(fit.at("clusters")),
                          figureText(fit.at("silhouette"), 4), figureText(fit.at("modularity"), 4)});
    }
    addSweepFigure(html, field(summary, "sweeps", "kmeans"), "k-means", "k", field(summary, "chosen_k"));
    html.table("The k-means sweep", {{"k"}, {"Silhouette", true}, {"Inertia", true}}, kmeans);
    addSweepFigure(html, field(summary, "sweeps", "leiden"), "Leiden", "resolution",
                   field(summary, "chosen_resolution"));
    html.table("The Leiden sweep", {{"Resolution"}, {"Clusters", true}, {"Silhouette", true}, {"Modularity", true}},
               leiden);
    return html;
}

Html bulletsOf(const std::vector<std::string>& texts) {
    Html items, list;
    for (const std::string& text : texts) items.element("li", text);
    list.wrap("ul", items);
    return list;
}

Html reportMethods(const Study& study, const Json& summary) {
    const MethodsText methods = describeMethods(study, summary);
    Html html;
    html.element("p", methods.paragraph);
    html.wrap(R"(div role="group" aria-label="References")", bulletsOf(methods.references));
    return html;
}

Html reportFreeze(const Study& study) {
    Html html, hash;
    if (!study.frozen()) {
        html.element("p", "The study is not frozen.");
        return html;
    }
    html.element("p", std::string("The SHA-256 of the plan, the counts, the partitions and the names") +
                          (study.exploratory() ? ", as they were before the changes:" : ":"));
    hash.element("code", study.freezeRecord()->hash());
    html.wrap("p", hash);
    return html;
}

}  // namespace

std::string reportFragment(const Study& study) {
    const Json summary = summaryOf(study);
    Html notes, body, article;
    if (!study.authorNotes.empty()) notes.element(R"(p class="written")", study.authorNotes);
    body.wrap("header", reportHeader(study, summary));
    body.section("The author's notes", notes);
    body.section("Clusters", reportClusters(study, summary));
    body.section("Findings", reportFindings(summary));
    body.section("Scores", reportScores(summary));
    body.section("Predictions", reportPredictions(summary));
    body.section("Conditions", reportConditions(summary));
    body.section("Sweeps", reportSweeps(summary));
    body.section("Notes on the run", bulletsOf(summary.at("notes").get<std::vector<std::string>>()));
    body.section("Methods", reportMethods(study, summary));
    body.section("Freeze", reportFreeze(study));
    article.wrap(R"(article class="report")", body);
    return reportStyle + article.content();
}

std::string reportDocument(const Study& study) {
    Html title;
    title.element("title", study.input().name + ": a Cellproof report");
    return R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
)" + title.content() +
           "</head>\n<body><main>\n" + reportFragment(study) + "</main></body></html>\n";
}

}  // namespace cellproof
