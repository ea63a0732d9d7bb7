#include "figure/violins.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/axis.hpp"
#include "figure/middle_cut.hpp"

namespace cellproof {
namespace {

constexpr float violinAxisHeight = 22;

float violinPitch(std::size_t rows) {
    return rows <= 6 ? 40 : rows <= 10 ? 28 : 22;
}

std::string violinTip(const Violins::Row& row) {
    const auto text = [&](double value) {
        return row.quartiles[4] >= 100 ? withCommas(std::llround(value)) : decimal(value, 2);
    };
    return row.name + ": " + countOf(row.cells, "cell") + "\nMedian " + text(row.quartiles[2]) + ", mean " +
           text(row.mean) + "\nMiddle half " + text(row.quartiles[1]) + " to " + text(row.quartiles[3]) + "\nRange " +
           text(row.quartiles[0]) + " to " + text(row.quartiles[4]);
}

void drawViolin(Canvas& canvas, Box box, const Axis& axis, const Violins::Row& row) {
    const auto quartileAt = [&](int quarter) { return axis.place(row.quartiles[quarter], box.left, box.right); };
    const float y = box.centre().y, half = box.height() / 2 - 2;
    const float from = std::round(quartileAt(0));
    const int slices = std::max(1, static_cast<int>(std::round(quartileAt(4)) - from));
    const int last = static_cast<int>(row.density.size()) - 1;
    for (int slice = 0; slice < slices; ++slice) {
        const double place = (slice + .5) / slices * last;
        const int below = static_cast<int>(place);
        const double density = last < 1 ? 1 : std::lerp(row.density[below], row.density[below + 1], place - below);
        const float reach = std::max<float>(.5f, half * density);
        canvas.rectangle({from + slice, y - reach, from + slice + 1, y + reach}, row.colour);
    }
    canvas.rectangle({quartileAt(1), y - 1.5f, quartileAt(3), y + 1.5f}, canvas.inks().text);
    canvas.circle({quartileAt(2), y}, 3.5f, canvas.inks().text);
    canvas.circle({quartileAt(2), y}, 2, canvas.inks().paper);
}

void drawViolins(Canvas& canvas, Box box, const Violins& plot) {
    if (plot.rows.empty()) return;
    const Inks& inks = canvas.inks();
    float nameWidth = 0;
    double low = INFINITY, high = -INFINITY;
    for (const Violins::Row& row : plot.rows) {
        nameWidth = std::max(nameWidth, canvas.textWidth(row.name, false));
        low = std::min(low, row.quartiles[0]);
        high = std::max(high, row.quartiles[4]);
    }
    nameWidth = std::min(nameWidth, box.width() * .36f);
    const Axis axis = roundAxis(low, high, 4);
    const float left = box.left + nameWidth + 12, top = box.top + violinAxisHeight;
    const float right = box.right - canvas.textWidth(axis.ticks.back().label, false) / 2 - 2;
    for (const Tick& tick : axis.ticks) {
        const float x = std::round(axis.place(tick.value, left, right));
        canvas.rectangle({x, top, x + 1, box.bottom}, inks.rule);
        canvas.text({x, box.top + Canvas::lineHeight / 2}, tick.label, {inks.muted, Align::Centre});
    }
    const float pitch = violinPitch(plot.rows.size());
    float y = top;
    for (const Violins::Row& row : plot.rows) {
        const Box line{box.left, y, box.right, y + pitch};
        if (canvas.hotspot({line, violinTip(row)})) canvas.rectangle(line, inks.accent.withAlpha(.08f));
        canvas.text({left - 12, line.centre().y}, cutInMiddle(row.name, nameWidth, canvas), {inks.text, Align::Right});
        drawViolin(canvas, {left, line.top, right, line.bottom}, axis, row);
        y += pitch;
    }
}

}  // namespace

Figure violinsFigure(Violins plot) {
    return {plot.title, violinAxisHeight + plot.rows.size() * violinPitch(plot.rows.size()),
            [plot = std::move(plot)](Canvas& canvas, Box box) { drawViolins(canvas, box, plot); }};
}

}  // namespace cellproof
