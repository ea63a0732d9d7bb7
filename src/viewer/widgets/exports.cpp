#include "viewer/widgets/exports.hpp"

#include <algorithm>

#include "figure/pdf.hpp"
#include "figure/svg.hpp"
#include "plots/files.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {
namespace {

const model::State* studyForDownloads = nullptr;

struct DownloadChoice {
    std::string format;
    int millimetres = 0;
};

bool downloadOption(const std::string& label, std::string_view text, Box box) {
    const Touch touch = control(label, box);
    fill(box, mix(theme().field, theme().accent, touch.hovered ? .16f : 0), 4);
    outline(box, touch.hovered ? theme().accent : theme().border, 4);
    drawText(box, text, Font::Body, theme().text, Align::Centre);
    return touch.pressed;
}

/// A row for each format, and a column for each width.
std::optional<DownloadChoice> downloadOptions(bool hasNumbers) {
    std::optional<DownloadChoice> chosen;
    drawText(reserve(0, 18), "Width on paper, with text of 7 pt", Font::Small, theme().muted);
    for (const std::string format : {"PDF", "SVG", "PNG"}) {
        const Box row = reserve(0, 30);
        drawText(row, format == "PNG" ? "PNG, 300 dpi" : format, Font::Strong, theme().text);
        Box option{row.right - 3 * 74 + 4, row.top, row.right - 2 * 74, row.bottom};
        for (const int millimetres : {oneColumn, columnAndAHalf, twoColumns}) {
            const std::string width = std::to_string(millimetres) + " mm";
            if (downloadOption(format + ", " + width, width, option)) chosen = {format, millimetres};
            option = option.moved({74, 0});
        }
        moveTo({row.left, row.bottom + 4});
    }
    const std::string numbers = "Its numbers as CSV";
    if (hasNumbers && downloadOption(numbers, numbers, reserve(0, 30))) chosen = {"CSV"};
    reserve(0, 0);
    return chosen;
}

std::optional<DownloadChoice> downloadMenu(Box button, bool hasNumbers) {
    constexpr float width = 340;
    if (!ImGui::IsPopupOpen("download")) return {};
    const bool upwards = button.bottom + 210 > ImGui::GetIO().DisplaySize.y;
    ImGui::SetNextWindowPos({std::max(button.right - width, 8.f), upwards ? button.top - 4 : button.bottom + 4},
                            ImGuiCond_Always, {0, upwards ? 1.f : 0.f});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 8});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 4});
    std::optional<DownloadChoice> chosen;
    if (ImGui::BeginPopup("download", ImGuiWindowFlags_NoMove)) {
        chosen = downloadOptions(hasNumbers);
        if (chosen) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    return chosen;
}

/// The page takes only text, so each byte becomes the character of its number.
std::string bytesAsCharacters(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
        text += static_cast<char>(byte & (byte >= 0x80 ? 0xBF : 0xFF));
    }
    return text;
}

}  // namespace

void setShownStudy(const model::State& state) {
    studyForDownloads = &state;
}

const model::State& shownStudy() {
    return *studyForDownloads;
}

Box downloadPlace(Box line) {
    const float right = std::min(line.right + 8, ImGui::GetWindowDrawList()->GetClipRectMax().x);
    return {right - downloadSize, line.centre().y - downloadSize / 2, right, line.centre().y + downloadSize / 2};
}

bool downloadButton(std::string_view label, Box box, std::string_view tip) {
    const Touch touch = control(label, box);
    const bool lit = touch.hovered || touch.focused;
    if (lit) fill(box, theme().accent.withAlpha(.12f), 4);
    if (touch.hovered) tooltip(tip);
    const ImU32 ink = packed(lit ? theme().accent : theme().muted);
    const float x = int(box.centre().x) + .5f, y = int(box.centre().y) + .5f;
    const ImVec2 shaft[] = {{x, y - 6}, {x, y + 1}};
    const ImVec2 head[] = {{x - 3, y - 2}, {x, y + 1}, {x + 3, y - 2}};
    const ImVec2 tray[] = {{x - 5, y + 1}, {x - 5, y + 4}, {x + 5, y + 4}, {x + 5, y + 1}};
    for (const std::span<const ImVec2> path : std::initializer_list<std::span<const ImVec2>>{shaft, head, tray})
        ImGui::GetWindowDrawList()->AddPolyline(path.data(), path.size(), ink, 0, 1.2f);
    return touch.pressed;
}

void saveTable(std::string_view name, const std::string& csv) {
    // Without the byte order mark, Excel garbles accents.
    host::saveText(plots::downloadStem(shownStudy(), name) + ".csv", "\uFEFF" + csv);
}

void offerFigure(Box button, const std::function<Figure()>& make, bool hasNumbers) {
    if (downloadButton("Download figure", button, "Download this figure")) ImGui::OpenPopup("download");
    const std::optional<DownloadChoice> chosen = downloadMenu(button, hasNumbers);
    if (!chosen) return;
    const Figure figure = plots::forFile(make(), shownStudy().summary, shownStudy().presentation);
    const std::string stem = plots::downloadStem(shownStudy(), figure.name);
    const float width = chosen->millimetres;
    if (chosen->format == "SVG") host::saveText(stem + ".svg", printedSvg(figure, width));
    if (chosen->format == "PNG")
        host::call("save_png", Record().text("name", stem + ".png").text("svg", printedSvg(figure, width)));
    if (chosen->format == "PDF")
        host::call("save_bytes",
                   Record().text("name", stem + ".pdf").text("bytes", bytesAsCharacters(printedPdf(figure, width))));
    if (chosen->format == "CSV" && figure.numbers) saveTable(figure.name, figure.numbers());
}

}  // namespace cellproof::viewer::ui
