#include "plots/composition.hpp"

#include <algorithm>
#include <numeric>

#include "base/csv.hpp"
#include "figure/composition_bars.hpp"
#include "plots/titles.hpp"

namespace cellproof::plots {

std::string composedColumn(const model::Summary& summary, const model::Presentation& presentation) {
    for (const std::string& query : {presentation.composedBy, std::string("column/sample")}) {
        for (const model::Column& column : summary.annotations) {
            if ("column/" + column.name == query) return column.name;
        }
    }
    return summary.annotations.empty() ? "" : summary.annotations.front().name;
}

Figure composition(const Groups& types, const Groups& column, const model::Presentation& presentation) {
    const Groups &bars = presentation.typesAsBars ? types : column, &parts = presentation.typesAsBars ? column : types;
    Composition plot{{parts.names, parts.colours}};
    for (const std::string& name : bars.names) plot.bars.push_back({name, std::vector<int>(parts.count())});
    for (std::size_t cell = 0; cell < bars.groupOf.size(); ++cell) {
        if (bars.groupOf[cell] >= 0 && parts.groupOf[cell] >= 0)
            ++plot.bars[bars.groupOf[cell]].cells[parts.groupOf[cell]];
    }
    Figure figure = compositionFigure(plot);
    figure.title = "Composition of each " + bars.kind + " by " + parts.kind;
    figure.caption = types.leftOut() + column.leftOut() + "Each bar adds up to 100%.";
    figure.numbers = [plot = std::move(plot), barTitle = bars.columnTitle(), partTitle = parts.columnTitle()] {
        CsvWriter csv;
        csv.titles({barTitle, partTitle, "cells", "share"}).endRow();
        for (const Composition::Bar& bar : plot.bars) {
            const double total = std::max(1, std::accumulate(bar.cells.begin(), bar.cells.end(), 0));
            for (std::size_t part = 0; part < bar.cells.size(); ++part)
                csv.text(bar.name)
                    .text(plot.parts.names[part])
                    .number(bar.cells[part])
                    .number(bar.cells[part] / total)
                    .endRow();
        }
        return csv.content();
    };
    return withUsersTitle(std::move(figure), presentation);
}

}  // namespace cellproof::plots
