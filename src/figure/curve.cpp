#include "figure/curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "base/csv.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

void drawValueAxis(Canvas& canvas, Box plot, const Axis& axis) {
    for (const Tick& tick : axis.ticks) {
        const float y = std::round(axis.place(tick.value, plot.bottom, plot.top));
        canvas.line(std::array{Spot{plot.left, y}, Spot{plot.right, y}}, canvas.inks().rule, 1);
        canvas.text({plot.left - 6, y}, tick.label, {canvas.inks().muted, Align::Right});
    }
}

void drawFlag(Canvas& canvas, Box plot, Spot spot, const std::string& flag) {
    const float half = canvas.textWidth(flag, true) / 2;
    const float x = std::max(plot.left + half, std::min(spot.x, plot.right - half));
    canvas.text({x, spot.y - 15}, flag, {canvas.inks().text, Align::Centre, true});
}

void drawCurve(Canvas& canvas, Box box, const Curve& curve) {
    if (curve.points.empty()) return;
    const Inks& inks = canvas.inks();
    const auto [lowest, highest] = std::ranges::minmax_element(curve.points, {}, &CurvePoint::value);
    const Axis axis = roundAxis(lowest->value, highest->value, 4);
    float widestTick = 34;
    for (const Tick& tick : axis.ticks) widestTick = std::max(widestTick, canvas.textWidth(tick.label, false));
    const Box plot{box.left + widestTick + 6, box.top + 22, box.right, box.bottom - 2 * Canvas::lineHeight - 4};
    const float pitch = plot.width() / curve.points.size();
    float widestLabel = 0;
    for (const CurvePoint& point : curve.points)
        widestLabel = std::max(widestLabel, canvas.textWidth(point.label, true));
    const int labelEvery = std::ceil((widestLabel + 6) / pitch);

    std::vector<Spot> path;
    for (int i = 0; i < curve.points.size(); ++i) {
        const CurvePoint& point = curve.points[i];
        const Box column{plot.left + i * pitch, plot.top, plot.left + (i + 1) * pitch, plot.bottom + 22};
        const bool selected = curve.selected == i;
        if (canvas.hotspot({column, point.tip, point.action, i}) || selected) {
            canvas.rectangle(column, inks.accent.withAlpha(selected ? .16f : .08f));
        }
        path.push_back({column.centre().x, axis.place(point.value, plot.bottom, plot.top)});
        if (i % labelEvery != 0) continue;
        canvas.text({path.back().x, plot.bottom + 12}, point.label,
                    {selected ? inks.text : inks.muted, Align::Centre, selected});
    }
    drawValueAxis(canvas, plot, axis);
    if (curve.joined) canvas.line(path, inks.accent, 2);
    for (int i = 0; i < path.size(); ++i) {
        canvas.circle(path[i], curve.selected == i ? 5.5f : 3, inks.accent);
        if (curve.selected == i) canvas.circle(path[i], 2.5f, inks.paper);
        if (!curve.points[i].flag.empty()) drawFlag(canvas, plot, path[i], curve.points[i].flag);
    }
    canvas.text({plot.centre().x, box.bottom - Canvas::lineHeight / 2}, curve.axisTitle, {inks.muted, Align::Centre});
}

std::string curveNumbers(const Curve& curve) {
    CsvWriter csv;
    csv.titles({curve.axisTitle, curve.title}).endRow();
    for (const CurvePoint& point : curve.points) csv.text(point.label).number(point.value).endRow();
    return csv.content();
}

}  // namespace

Figure curveFigure(Curve curve) {
    const auto shown = std::make_shared<const Curve>(std::move(curve));
    return {.title = shown->title,
            .height = shown->height,
            .draw = [shown](Canvas& canvas, Box box) { drawCurve(canvas, box, *shown); },
            .numbers = [shown] { return curveNumbers(*shown); }};
}

}  // namespace cellproof
