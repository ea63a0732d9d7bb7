#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "figure/limit_histogram.hpp"
#include "viewer/steps/quality/quality.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr double noUpperLimit = std::numeric_limits<double>::infinity();

struct QualityPlot {
    const char* measure;
    const char* title;
    const char* axis;
    const char* unit;   // Follows a number.
    const char* lower;  // The settings of its limits.
    const char* upper;
    double steps = 0;  // A drag moves by 1 / steps. 0 for whole numbers on a logarithmic axis.
    double leastSpan = 0;
    double greatest = 0;
};

constexpr QualityPlot genesPlot{"genes",  "Genes detected",    "Genes per cell",
                                " genes", "/filter/min_genes", "/filter/max_genes"};
constexpr QualityPlot countsPlot{"total",   "Total counts",       "Counts per cell",
                                 " counts", "/filter/min_counts", "/filter/max_counts"};
constexpr QualityPlot mitochondrialPlot{"mitochondrial",
                                        "Mitochondrial counts",
                                        "Share of a cell's counts (%)",
                                        "%",
                                        nullptr,
                                        "/filter/max_mitochondrial",
                                        10,
                                        20,
                                        100};
constexpr QualityPlot doubletPlot{
    "doublet", "Doublet scores", "Doublet score (0 to 1)", "", nullptr, "/filter/max_doublet_score", 100, 0.5, 1};

/// The place of the plotted sample, or -1 for all.
int plottedSample(const QualityView& view) {
    const Texts& samples = view.quality->samples;
    const auto found = std::ranges::find(samples, view.sample);
    return found == samples.end() ? -1 : static_cast<int>(found - samples.begin());
}

/// One, or one for each sample, or none.
std::vector<double> limitsInForce(const App& app, const std::string& setting) {
    const QualityView& view = app.view.of<QualityView>();
    if (view.dragged == setting && view.draggedAt == app.engine.state().revision) return {view.draggedTo};
    if (const auto given = fromJson<std::optional<double>>(app.engine.setting(setting))) return {*given};
    const model::Quality::Rule* rule = memberOf(view.quality->rules, setting);
    if (rule == nullptr) return {};
    const int sample = plottedSample(view);
    return sample >= 0 && rule->limits.size() > 1 ? std::vector{rule->limits[sample]} : rule->limits;
}

LimitHistogram::Limit shownLimit(const App& app, const QualityPlot& plot, const LimitHistogram& histogram, bool upper) {
    const std::string setting = upper ? plot.upper : plot.lower;
    const std::vector<double> limits = limitsInForce(app, setting);
    if (limits.empty() || limits[0] == noUpperLimit) return {upper ? noUpperLimit : 0, upper};
    const auto [low, high] = std::ranges::minmax(limits);
    if (!upper && high == 0) return {0, upper};

    const auto text = [](double value) {
        return value >= 1000 ? withCommas(std::llround(value)) : numberText(std::round(value * 1000) / 1000);
    };
    LimitHistogram::Limit limit{upper ? high : low, upper, (upper ? "Above " : "Below ") + text(low)};
    limit.label += low == high ? plot.unit : " to " + text(high) + plot.unit + ", by sample";
    const int cells =
        low == high ? histogram.cellsBeyond(limit) : app.view.of<QualityView>().quality->rules.at(setting).fail;
    limit.label += ": " + countOf(cells, "cell");
    return limit;
}

/// At the outer end of the axis a limit removes nothing.
double draggedValue(const QualityPlot& plot, const LimitHistogram& histogram, bool upper, double share) {
    if (!upper && share <= 0) return 0;
    if (upper && share >= 1) return &plot == &mitochondrialPlot ? plot.greatest : noUpperLimit;
    const double value = histogram.valueAt(std::clamp(share, 0.0, 1.0));
    if (plot.steps > 0) return std::round(value * plot.steps) / plot.steps;
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(value)) - 1));
    return std::round(value / unit) * unit;
}

/// The handle is no part of the figure, so that a download lacks it.
void dragLimit(App& app, const QualityPlot& plot, const LimitHistogram& histogram, const LimitHistogram::Limit& limit,
               Box area) {
    QualityView& view = app.view.of<QualityView>();
    const std::string setting = limit.upper ? plot.upper : plot.lower;
    const float x = std::round(area.left + static_cast<float>(histogram.shareOf(limit.value)) * area.width());
    if (limit.label.empty()) ui::fill({x - .5F, area.top, x + .5F, area.bottom}, ui::theme().border);
    ui::drawDot({x, area.centre().y}, 7, limit.label.empty() ? ui::theme().muted : ui::theme().text);
    ui::drawDot({x, area.centre().y}, 4.5F, ui::theme().paper);
    const ui::Touch touch = ui::control(std::string(plot.title) + (limit.upper ? ": upper limit" : ": lower limit"),
                                        {x - 9, area.top, x + 9, area.bottom});
    if (touch.hovered || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    // A mere click must not turn a limit from the data into a fixed one.
    const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (!(ImGui::IsItemActive() || released) || ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2).x == 0) return;
    view.dragged = setting;
    view.draggedTo = draggedValue(plot, histogram, limit.upper, (ImGui::GetMousePos().x - area.left) / area.width());
    view.draggedAt = app.engine.state().revision;
    if (!released) return;
    app.engine.sendAndRun(view.draggedTo == noUpperLimit ? setCommand(setting).null("value")
                                                         : setCommand(setting).number("value", view.draggedTo));
}

void showQualityPlot(App& app, const QualityPlot& plot, float height, const Texts& notes = {}) {
    QualityView& view = app.view.of<QualityView>();
    const bool ofAll = plottedSample(view) < 0;
    Values& values = view.values[plot.measure];
    if (const Values fresh =
            app.engine.query("quality/" + std::string(plot.measure) + (ofAll ? "" : "/" + view.sample)).values)
        values = fresh;
    if (!values || values->empty()) return;

    LimitHistogram histogram{.title = plot.title + (ofAll ? "" : ", " + view.sample),
                             .axis = plot.axis,
                             .sorted = values,
                             .logarithmic = plot.steps == 0};
    if (histogram.logarithmic) {
        histogram.low = std::max(1.0, values->front() / 3.0);
        histogram.high = std::max(10.0, values->back() * 1.3);
    } else {
        histogram.high = std::clamp(values->back() * 1.1, plot.leastSpan, plot.greatest);
    }
    if (plot.lower != nullptr) histogram.limits.push_back(shownLimit(app, plot, histogram, false));
    histogram.limits.push_back(shownLimit(app, plot, histogram, true));

    Figure figure = limitFigure(histogram, height);
    // The notes count the cells of all samples.
    for (const std::string& note : notes) figure.caption += (ofAll ? " " : " In all samples: ") + note;
    const auto drawnIn = std::make_shared<Box>();
    figure.draw = [drawnIn, draw = figure.draw](Canvas& canvas, Box box) { draw(canvas, *drawnIn = box); };
    ui::figure(figure);
    if (app.engine.state().shared) return;
    for (const LimitHistogram::Limit& limit : histogram.limits)
        dragLimit(app, plot, histogram, limit, LimitHistogram::plotIn(*drawnIn));
}

void choosePlottedSample(QualityView& view, bool keyFromSample) {
    if (keyFromSample) return ui::hint("The samples are the key, so all cells are judged together.");
    ui::Texts options = view.quality->samples;
    if (options.empty()) return;
    options.insert(options.begin(), "All samples");
    if (const auto chosen = ui::dropdown("Sample to plot", options, plottedSample(view) + 1, 260))
        view.sample = *chosen == 0 ? "" : options[*chosen];
    ui::hint("Limits from the data are set for each sample. One that you drag or type holds for all.");
}

void showDoubletPlot(App& app, float height) {
    const auto& doublets = app.engine.state().summary.doublets;
    if (doublets && doublets->scored > 0) return showQualityPlot(app, doubletPlot, height, doublets->notes);
    ui::heading(doubletPlot.title);
    if (doublets) {
        for (const std::string& note : doublets->notes) ui::note(note);
    } else if (fromJson<bool>(app.engine.setting("/doublets/score"))) {
        ui::note("They appear here once the cells are checked.");
    } else if (app.engine.state().shared) {
        ui::note("This study scored no doublets.");
    } else {
        ui::note("This plan scores no doublets. Turn on “Score doublets” to see them.");
    }
}

}  // namespace

void qualityCentre(App& app) {
    QualityView& view = app.view.of<QualityView>();
    const model::Summary& summary = app.engine.state().summary;
    if (!app.engine.stageDone("read")) {
        view.quality.reset();
        view.values.clear();
    }
    if (summary.quality) view.quality.emplace(*summary.quality);
    if (!view.quality) return ui::note("The plots appear here once the cells are read.");

    // In a shared page, a sample's values could tell which cells are its own.
    if (!app.engine.state().shared) choosePlottedSample(view, summary.keyFromSample);
    constexpr float titleAndCaption = 110;
    const float height = std::clamp(ImGui::GetContentRegionAvail().y / 2 - titleAndCaption, 140.F, 280.F);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {12, 6});
    if (ImGui::BeginTable("histograms", ui::availableWidth() < 520 ? 1 : 2, ImGuiTableFlags_NoClip)) {
        for (const QualityPlot* plot : {&genesPlot, &countsPlot}) {
            ImGui::TableNextColumn();
            showQualityPlot(app, *plot, height);
        }
        ImGui::TableNextColumn();
        if (view.quality->mitochondrialGenes > 0) {
            showQualityPlot(app, mitochondrialPlot, height, view.quality->notes);
        } else {
            ui::heading(mitochondrialPlot.title);
            ui::note(
                "No mitochondrial gene was found, so no cell is judged by them. Name them under “Mitochondrial "
                "genes”.");
        }
        ImGui::TableNextColumn();
        showDoubletPlot(app, height);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

}  // namespace cellproof::viewer
