#include "export/export.hpp"

namespace cellproof {
namespace {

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
@media (max-width:600px){.report{padding:16px}
.report table{display:block;overflow-x:auto;font-size:.8em}.report th,.report td{padding-right:8px}}
@media print{.report{max-width:none;padding:0;font-size:10.5pt}}
</style>
)";

void reportHeader(Report& report, const Study& study, const PlanName& plan) {
    const model::Summary& summary = report.summary;
    Html html, notes;
    html.element("h1", titleOf(study));
    html.element(R"(p class="lead")", "A Cellproof report. Plan " + inQuotes(plan.name()) +
                                          (summary.cells ? ", " + countOf(*summary.cells, "cell") : "") + ".");
    const auto caution = [&](bool applies, const char* text) {
        if (applies) html.element(R"(p class="caution")", text);
    };
    caution(summary.simulated, "Simulated: these cells were made by a program, and are no evidence about biology.");
    caution(study.exploratory(), "Exploratory: the study was changed after its key was opened.");
    caution(!study.complete(), "Unfinished: this shows only the steps that have run.");
    caution(study.seal().closed(), "The key is sealed, so there are no scores yet.");
    report.body.wrap("header", html);
    if (!study.authorNotes.empty()) notes.element(R"(p class="written")", study.authorNotes);
    report.body.section("The author's notes", notes);
}

void reportFindings(Report& report) {
    Html html;
    for (const model::Finding& finding : report.summary.findings) {
        html.element("h3", finding.title);
        html.element("p", finding.text);
    }
    report.body.section("Findings", html);
}

Html bulletsOf(const std::vector<std::string>& texts) {
    Html items, list;
    for (const std::string& text : texts) items.element("li", text);
    list.wrap("ul", items);
    return list;
}

Html reportFreeze(const Study& study) {
    Html html, hash;
    if (!study.frozen()) {
        html.element("p", "The study is not frozen.");
        return html;
    }
    html.element("p", std::string("The SHA-256 of the plan, the counts, the partitions and the names") +
                          (study.exploratory() ? ", as they were before the changes:" : ":"));
    hash.element("code", study.frozen()->record.hash());
    html.wrap("p", hash);
    return html;
}

void reportEnding(Report& report, const Study& study) {
    const MethodsText text = methodsOf(study, report.summary);
    Html methods;
    methods.element("p", text.paragraph);
    methods.wrap(R"(div role="group" aria-label="References")", bulletsOf(text.references));
    report.body.section("Notes on the run", bulletsOf(report.summary.notes));
    report.body.section("Methods", methods);
    report.body.section("Freeze", reportFreeze(study));
}

std::string reportDocument(const Study& study, const Source& /*open*/) {
    Html title;
    title.element("title", titleOf(study) + ": a Cellproof report");
    return R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
)" + title.content() +
           "</head>\n<body><main>\n" + reportFragment(study) + "</main></body></html>\n";
}

}  // namespace

std::string titleOf(const Study& study) {
    const std::string given = fromJson<model::Presentation>(study.presentation).name;
    return given.empty() ? study.source().name() : given;
}

std::string reportFragment(const Study& study) {
    const model::Summary summary = summaryOf(study);
    Report report{summary};
    study.fill(report);
    Html article;
    article.wrap(R"(article class="report")", report.body);
    return reportStyle + article.content();
}

void addReport(Catalogue& catalogue) {
    catalogue.part(0, reportHeader);
    catalogue.part(200, reportFindings);
    catalogue.part(600, reportEnding);
    catalogue.query("report", [](const Study& study, const Source& /*open*/) { return reportFragment(study); });
    catalogue.file({.place = 10, .name = "report.html", .offer = "A report to read or print", .shared = true},
                   reportDocument);
}

}  // namespace cellproof
