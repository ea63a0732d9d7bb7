#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "figure/limit_histogram.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/quality/quality.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr double noUpperLimit = std::numeric_limits<double>::infinity();

struct QualityPlot {
    const char* measure;
    const char* title;
    const char* lower;  // The settings of its limits.
    const char* upper;
    double steps = 0;  // A drag moves by 1 / steps. 0 for whole numbers on a logarithmic axis.
    double leastSpan = 0;
    double greatest = 0;
};

constexpr QualityPlot genesPlot{"genes", "Genes detected", "/filter/min_genes", "/filter/max_genes"};
constexpr QualityPlot countsPlot{"total", "Total counts", "/filter/min_counts", "/filter/max_counts"};
constexpr QualityPlot mitochondrialPlot{
    "mitochondrial", "Mitochondrial counts (%)", nullptr, "/filter/max_mitochondrial", 10, 20, 100};
constexpr QualityPlot doubletPlot{"doublet", "Doublet score", nullptr, "/filter/max_doublet_score", 100, 0.5, 1};

/// The place of the plotted sample, or -1 for all.
int plottedSample(const QualityView& view) {
    const ui::Texts samples = view.quality["samples"].texts();
    const auto found = std::ranges::find(samples, view.sample);
    return found == samples.end() ? -1 : static_cast<int>(found - samples.begin());
}

LimitHistogram::Limit shownLimit(const App& app, const LimitHistogram& histogram, const std::string& setting,
                                 bool upper) {
    const QualityView& view = app.view.of<QualityView>();
    const Json rule = view.quality["rules"][setting], given = app.engine.plan().at(setting);
    std::vector<double> limits;
    if (view.dragged == setting && view.draggedAt == app.engine.state().revision) {
        limits = {view.draggedTo};
    } else if (given.exists()) {
        limits = {given.number()};
    } else if (const int sample = plottedSample(view); sample >= 0 && rule["limits"].size() > 1) {
        limits = {rule["limits"][sample].number()};
    } else {
        for (const Json& limit : rule["limits"].items()) limits.push_back(limit.number());
    }
    if (limits.empty() || limits[0] == noUpperLimit) return {upper ? noUpperLimit : 0, upper, "No upper limit"};

    const auto [low, high] = std::ranges::minmax(limits);
    const auto text = [](double value) { return value >= 1000 ? withCommas(std::llround(value)) : numberText(value); };
    LimitHistogram::Limit limit{upper ? high : low, upper, (upper ? "Above " : "Below ") + text(low)};
    if (low != high) limit.label += " to " + text(high) + ", by sample";
    limit.label += ": " + countOf(low == high ? histogram.cellsBeyond(limit) : rule["fail"].integer(), "cell");
    if (!upper && high == 0) limit.label = "No lower limit";
    return limit;
}

/// At the outer end of the axis a limit removes nothing.
double draggedValue(const QualityPlot& plot, const LimitHistogram& histogram, bool upper, double share) {
    if (!upper && share <= 0) return 0;
    if (upper && share >= 1) return plot.upper == mitochondrialPlot.upper ? plot.greatest : noUpperLimit;
    const double value = histogram.valueAt(std::clamp(share, 0.0, 1.0));
    if (plot.steps > 0) return std::round(value * plot.steps) / plot.steps;
    const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(value)) - 1));
    return std::round(value / unit) * unit;
}

void dragLimit(App& app, const QualityPlot& plot, const LimitHistogram& histogram, const LimitHistogram::Limit& limit,
               Box area) {
    QualityView& view = app.view.of<QualityView>();
    const std::string setting = limit.upper ? plot.upper : plot.lower;
    const float x = area.left + static_cast<float>(histogram.shareOf(limit.value)) * area.width();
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
    app.engine.send(view.draggedTo == noUpperLimit ? setCommand(setting).null("value")
                                                   : setCommand(setting).number("value", view.draggedTo));
}

void showQualityPlot(App& app, const QualityPlot& plot, float height) {
    QualityView& view = app.view.of<QualityView>();
    const std::string query =
        "quality/" + std::string(plot.measure) + (plottedSample(view) < 0 ? "" : "/" + view.sample);
    Values& values = view.values[plot.measure];
    if (const Values fresh = app.engine.query(query).values) values = fresh;
    if (!values || values->empty()) return;

    LimitHistogram histogram{.title = plot.title, .sorted = values, .logarithmic = plot.steps == 0};
    if (histogram.logarithmic) {
        histogram.low = std::max(1.0, values->front() / 3.0);
        histogram.high = std::max(10.0, values->back() * 1.3);
    } else {
        histogram.high = std::clamp(values->back() * 1.1, plot.leastSpan, plot.greatest);
    }
    if (plot.lower != nullptr) histogram.limits.push_back(shownLimit(app, histogram, plot.lower, false));
    histogram.limits.push_back(shownLimit(app, histogram, plot.upper, true));
    ui::figure(limitFigure(histogram, height));
    const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    for (const LimitHistogram::Limit& limit : histogram.limits)
        dragLimit(app, plot, histogram, limit, LimitHistogram::plotIn({from.x, from.y, to.x, to.y}));
}

void choosePlottedSample(QualityView& view) {
    ui::Texts options = view.quality["samples"].texts();
    if (options.empty()) return;
    options.insert(options.begin(), "All samples");
    if (const auto chosen = ui::dropdown("Sample to plot", options, plottedSample(view) + 1, 260))
        view.sample = *chosen == 0 ? "" : options[*chosen];
}

}  // namespace

void qualityCentre(App& app) {
    QualityView& view = app.view.of<QualityView>();
    const Json summary = app.engine.summary();
    if (!app.engine.stageDone("read")) {
        view.quality = {};
        view.values.clear();
    }
    if (summary["quality"].exists()) view.quality = summary["quality"];
    if (!view.quality.exists()) return ui::note("The plots appear here once the cells are read.");

    choosePlottedSample(view);
    constexpr float headingHeight = 44, hintHeight = 24;
    const float height = std::clamp((ImGui::GetContentRegionAvail().y - hintHeight) / 4 - headingHeight, 84.F, 200.F);
    showQualityPlot(app, genesPlot, height);
    showQualityPlot(app, countsPlot, height);
    if (view.quality["mitochondrial_genes"].integer() > 0) {
        showQualityPlot(app, mitochondrialPlot, height);
        showNotes(view.quality["notes"], ui::Tone::Plain);
    } else {
        ui::note(
            "No mitochondrial gene was found, so no cell is judged by them. Name them under “Mitochondrial genes”.");
    }
    if (summary["doublets"]["scored"].integer() > 0) {
        showQualityPlot(app, doubletPlot, height);
    } else if (!summary["doublets"].exists()) {
        ui::note(app.engine.plan()["doublets"]["score"].flag()
                     ? "Doublet scores appear here once the cells are checked."
                     : "This plan scores no doublets. Turn on “Score doublets” to see them.");
    }
    showNotes(summary["doublets"]["notes"], ui::Tone::Plain);
    ui::hint("Shaded cells are set aside. Heights are square roots, so that a few cells still show.");
}

}  // namespace cellproof::viewer
