#include "figure/agreement_grid.hpp"

#include <algorithm>
#include <memory>

#include "base/csv.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr float agreementRowHeight = 22;

void drawAgreement(Canvas& canvas, Box box, const AgreementGrid& grid) {
    const Inks& inks = canvas.inks();
    const int count = grid.methods.size();
    const float left = box.left + std::min(132.f, box.width() * .34f);
    const float pitch = (box.right - left) / count;
    for (int row = 0; row < count; ++row) {
        const std::string number = std::to_string(row + 1), &name = grid.methods[row];
        const bool chosen = row == grid.chosen;
        const float top = box.top + (row + 1) * agreementRowHeight;
        const Box label{box.left, top, left - 4, top + agreementRowHeight};
        const bool pointedAt = canvas.hotspot({label, "", "Agreement of " + name, row});
        const Colour ink = chosen || pointedAt ? inks.accent : inks.text;
        canvas.text({left + (row + .5f) * pitch, top - (row + .5f) * agreementRowHeight}, number,
                    {ink, Align::Centre, chosen});
        canvas.text({label.left, label.centre().y}, shortened(number + "  " + name, label.width(), canvas, chosen),
                    {ink, Align::Left, chosen});
        for (int column = 0; column < count; ++column) {
            if (column == row) continue;
            const Box cell{left + column * pitch, top, left + (column + 1) * pitch - 1, label.bottom - 1};
            const double ari = grid.ari[row][column];
            const Colour shade = mix(inks.paper, inks.accent, .05f + .95f * std::max(ari, 0.0));
            canvas.hotspot({cell, name + " and " + grid.methods[column] + "\nARI " + decimal(ari, 3)});
            canvas.rectangle(cell, shade);
            canvas.text(cell.centre(), decimal(ari, pitch < 32 ? 1 : 2), {inkOn(shade), Align::Centre});
        }
    }
}

std::string agreementNumbers(const AgreementGrid& grid) {
    CsvWriter csv;
    csv.titles({"method", "other_method", "ari"}).endRow();
    for (std::size_t row = 0; row < grid.methods.size(); ++row) {
        for (std::size_t column = 0; column < row; ++column)
            csv.text(grid.methods[row]).text(grid.methods[column]).number(grid.ari[row][column]).endRow();
    }
    return csv.content();
}

}  // namespace

Figure agreementFigure(AgreementGrid grid) {
    const auto shown = std::make_shared<const AgreementGrid>(std::move(grid));
    return {.title = "Agreement of the methods (ARI)",
            .height = (shown->methods.size() + 1) * agreementRowHeight,
            .draw = [shown](Canvas& canvas, Box box) { drawAgreement(canvas, box, *shown); },
            .numbers = [shown] { return agreementNumbers(*shown); }};
}

}  // namespace cellproof
