#include <imgui_internal.h>

#include <cmath>

#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {
namespace {

Font figureFont(bool bold) {
    return bold ? Font::SmallStrong : Font::Small;
}

class ScreenCanvas : public Canvas {
public:
    std::optional<int> clicked;

    const Inks& inks() const override { return theme(); }

    void line(std::span<const Spot> path, Colour colour, float thickness) override {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        // The half pixel puts thin lines on pixels, not between them.
        const float shift = thickness == 1 ? .5f : 0;
        for (const Spot spot : path) list.PathLineTo({spot.x + shift, spot.y + shift});
        list.PathStroke(packed(colour), 0, thickness);
    }

    void rectangle(Box box, Colour colour) override {
        if (ImGui::IsRectVisible({box.left, box.top}, {box.right, box.bottom})) fill(box, colour);
    }

    void band(std::span<const Spot> one, std::span<const Spot> other, Colour colour) override {
        const auto point = [](Spot spot) { return ImVec2{spot.x, spot.y}; };
        ImRect bounds(point(one.front()), point(one.front()));
        for (const Spot spot : {one.back(), other.front(), other.back()}) bounds.Add(point(spot));
        bounds.Expand(60);
        if (!ImGui::IsRectVisible(bounds.Min, bounds.Max)) return;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
        for (std::size_t i = 1; i < one.size(); ++i) {
            list.PrimReserve(6, 4);
            list.PrimQuadUV(point(one[i - 1]), point(one[i]), point(other[i]), point(other[i - 1]), white, white, white,
                            white, packed(colour));
        }
        // Only lines have smooth edges.
        for (const std::span<const Spot> side : {one, other}) {
            for (const Spot spot : side) list.PathLineTo(point(spot));
            list.PathStroke(packed(colour), 0, 1);
        }
    }

    void circle(Spot centre, float radius, Colour colour) override { drawDot(centre, radius, colour); }

    void text(Spot anchor, std::string_view text, Lettering lettering) override {
        const float width = textWidth(text, lettering.bold);
        const float left = anchor.x - (lettering.align == Align::Left     ? 0
                                       : lettering.align == Align::Centre ? width / 2
                                                                          : width);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const int first = list.VtxBuffer.Size;
        // ImGui drops letters outside the clip before they are turned, so only that test gets a wider one.
        const ImVec4 clip = list._CmdHeader.ClipRect;
        if (lettering.upright) list._CmdHeader.ClipRect = {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
        drawText({left, anchor.y, left + width, anchor.y}, text, figureFont(lettering.bold), lettering.colour);
        list._CmdHeader.ClipRect = clip;
        if (!lettering.upright) return;
        const ImVec2 pivot{std::round(anchor.x), std::round(anchor.y)};
        for (int i = first; i < list.VtxBuffer.Size; ++i) {
            ImVec2& place = list.VtxBuffer[i].pos;
            place = {pivot.x + place.y - pivot.y, pivot.y - place.x + pivot.x};
        }
    }

    float textWidth(std::string_view text, bool bold) const override { return ui::textWidth(text, figureFont(bold)); }

    bool hotspot(const Hotspot& hotspot) override {
        bool active = pointerIn(hotspot.box);
        if (!hotspot.action.empty()) {
            const IdScope scope(hotspot.value);
            const Touch touch = control(hotspot.action, hotspot.box);
            if (touch.pressed) clicked = hotspot.value;
            active = touch.hovered || touch.focused;
        }
        if (active) tooltip(hotspot.tip);
        return active;
    }
};

std::optional<int> titledFigure(const Figure& figure, const std::function<Figure()>& make) {
    const IdScope scope(figure.title);
    const std::string* own = memberOf(shownStudy().presentation.titles, figure.fileName());
    const std::string& title = own != nullptr ? *own : figure.title;
    gap();
    const Box button = downloadPlace(nextBox(0, font(Font::Strong)->FontSize));
    const float width = button.left - nextBox(0, 0).left - 2;
    const Box heading = reserve(0, wrappedHeight(title, Font::Strong, width));
    drawWrapped({heading.left, heading.top}, width, title, Font::Strong, theme().text);
    offerFigure(button, make, figure.numbers != nullptr);
    gap(-5);
    ScreenCanvas canvas;
    const OneTabStop oneStop;
    figure.draw(canvas, reserve(0, figure.heightAt(availableWidth())));
    if (!figure.caption.empty()) hint(figure.caption);
    return canvas.clicked;
}

}  // namespace

std::optional<int> figure(const Figure& figure) {
    return titledFigure(figure, [&] { return figure; });
}

void paint(const std::function<void(Canvas&)>& draw) {
    ScreenCanvas canvas;
    draw(canvas);
}

void screenFigure(const Figure& shown, const std::function<Figure()>& make) {
    titledFigure(shown, make);
}

}  // namespace cellproof::viewer::ui
