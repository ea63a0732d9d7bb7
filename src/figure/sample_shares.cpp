#include "figure/sample_shares.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/axis.hpp"
#include "figure/volcano.hpp"

namespace cellproof {
namespace {

constexpr float shareRowHeight = 44;
constexpr float shareHeaderHeight = 50;

/// The colours are the volcano's. Controls are rings, so that colour is not the only difference.
void drawSampleDot(Canvas& canvas, Spot spot, bool treated) {
    canvas.circle(spot, 4.5f, sideColour(treated));
    if (!treated) canvas.circle(spot, 2.8f, canvas.inks().paper);
}

double shareInSample(const SampleShares& shares, const SampleShares::Row& row, int sample) {
    return 100.0 * row.cells[sample] / shares.samples[sample].cells;
}

void drawShareRow(Canvas& canvas, Box box, const Axis& axis, const SampleShares& shares, const SampleShares::Row& row) {
    const auto& samples = shares.samples;
    const auto spotOf = [&](int sample) {
        return Spot{axis.place(shareInSample(shares, row, sample), box.left, box.right),
                    box.centre().y + (samples[sample].treated ? 9 : -9)};
    };
    for (int i = 0; shares.paired && i < samples.size(); ++i) {
        const int first = std::ranges::find(samples, samples[i].name, &SampleShares::Sample::name) - samples.begin();
        if (first < i) canvas.line(std::array{spotOf(first), spotOf(i)}, canvas.inks().muted.withAlpha(.5f), 1);
    }
    for (int i = 0; i < samples.size(); ++i) {
        const Spot spot = spotOf(i);
        drawSampleDot(canvas, spot, samples[i].treated);
        canvas.hotspot({{spot.x - 5, spot.y - 5, spot.x + 5, spot.y + 5},
                        samples[i].name + " (" + (samples[i].treated ? shares.treated : shares.control) + ")\n" +
                            withCommas(row.cells[i]) + " of " + countOf(samples[i].cells, "cell") + ", " +
                            decimal(shareInSample(shares, row, i), 1) + "%"});
    }
}

void drawSampleShares(Canvas& canvas, Box box, const SampleShares& shares) {
    const Inks& inks = canvas.inks();
    double most = 0;
    for (const SampleShares::Row& row : shares.rows) {
        for (int i = 0; i < shares.samples.size(); ++i) most = std::max(most, shareInSample(shares, row, i));
    }
    const Axis axis = roundAxis(0, most, 4);
    const Box plot{box.left + box.width() * .28f, box.top + shareHeaderHeight, box.right - 84, box.bottom};
    Spot legend{box.left + 10, box.top + 12};
    for (const bool treated : {false, true}) {
        const std::string name = shortened(treated ? shares.treated : shares.control, box.width() * .4f, canvas);
        drawSampleDot(canvas, legend, treated);
        canvas.text({legend.x + 10, legend.y}, name, {inks.text});
        legend.x += canvas.textWidth(name, false) + 32;
    }
    for (const Tick& tick : axis.ticks) {
        const float x = std::round(axis.place(tick.value, plot.left, plot.right));
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, inks.rule, 1);
        canvas.text({x, plot.top - 11}, tick.label + "%", {inks.muted, Align::Centre});
    }
    canvas.text({box.right - 6, plot.top - 11}, shares.resultTitle, {inks.muted, Align::Right});
    for (int i = 0; i < shares.rows.size(); ++i) {
        const SampleShares::Row& row = shares.rows[i];
        const float top = plot.top + i * shareRowHeight, bottom = top + shareRowHeight, y = (top + bottom) / 2;
        const bool selected = shares.selected == i;
        if (canvas.hotspot({{box.left, top, plot.left - 8, bottom}, row.name, row.name, i}) || selected) {
            canvas.rectangle({box.left, top, box.right, bottom}, inks.accent.withAlpha(selected ? .1f : .06f));
        }
        canvas.line(std::array{Spot{box.left, bottom}, Spot{box.right, bottom}}, inks.rule, 1);
        canvas.text({box.left + 6, y}, shortened(row.name, plot.left - box.left - 16, canvas), {inks.text});
        canvas.text({box.right - 6, y}, row.result, {inks.text, Align::Right});
        drawShareRow(canvas, {plot.left, top, plot.right, bottom}, axis, shares, row);
    }
}

}  // namespace

Figure sampleSharesFigure(SampleShares shares) {
    return {"Share of each sample's cells", shareHeaderHeight + shares.rows.size() * shareRowHeight + 1,
            [shares = std::move(shares)](Canvas& canvas, Box box) { drawSampleShares(canvas, box, shares); }};
}

}  // namespace cellproof
