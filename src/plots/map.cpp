#include "plots/map.hpp"

#include <algorithm>
#include <cmath>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/ramp.hpp"
#include "plots/genes.hpp"

namespace cellproof::plots {
namespace {

using MapScale = MapColouring::Scale;

// Few enough for the cells of one shade to share a path in the file.
constexpr int mapRampShades = 32;

int cellsOn(const CellMap& map) {
    return map.positions->size() / 2;
}

float valueOfCell(const MapColouring& colouring, int cell) {
    return colouring.values && cell < std::ssize(*colouring.values) ? (*colouring.values)[cell] : NAN;
}

int groupOfCell(const MapColouring& colouring, int cell) {
    const float value = valueOfCell(colouring, cell);
    return value >= 0 && value < colouring.groups.size() ? int(value) : MapPanel::faint;
}

MapPanel panelOfMeasure(const MapColouring& measure, int cells) {
    const bool expression = measure.scale == MapScale::Expression;
    const std::span<const float> values = measure.values ? *measure.values : std::span<const float>();
    const RampEnds ends =
        expression ? expressionEnds(values) : rampEnds(values, measure.scale == MapScale::Logarithmic);
    MapPanel panel{.italic = expression, .ramp = ends, .highInFront = expression};
    for (int shade = 0; shade < mapRampShades; ++shade)
        panel.palette.push_back((expression ? expressionColour : measureColour)(shade / (mapRampShades - 1.f)));
    panel.shades.resize(cells);
    for (int cell = 0; cell < cells; ++cell) {
        const float value = valueOfCell(measure, cell);
        panel.shades[cell] =
            std::isnan(value) ? MapPanel::faint : std::lround(ends.shareOf(value) * (mapRampShades - 1));
    }
    return panel;
}

MapPanel panelOfColouring(const MapColouring& colouring, int cells) {
    if (colouring.groups.empty()) return panelOfMeasure(colouring, cells);
    MapPanel panel;
    for (const MapKeyEntry& group : colouring.groups) panel.palette.push_back(group.colour);
    panel.shades.resize(cells);
    for (int cell = 0; cell < cells; ++cell) panel.shades[cell] = groupOfCell(colouring, cell);
    return panel;
}

std::string unitOfColouring(const MapColouring& colouring) {
    return colouring.scale == MapScale::Expression    ? std::string("Expression, ") + expressionUnit
           : colouring.scale == MapScale::Logarithmic ? colouring.title + " (log scale)"
                                                      : colouring.title;
}

std::string captionOfMap(const MapPanel& panel, bool perPanel = false) {
    std::string caption = countOf(panel.shades.size(), "cell") + ".";
    if (const auto faint = std::ranges::count(panel.shades, MapPanel::faint); faint > 0 && !perPanel)
        caption += " Grey: " + withCommas(faint) + (panel.ramp ? " without a value." : " in no group shown.");
    if (panel.highInFront) caption += " Cells with higher expression are drawn in front.";
    return caption;
}

std::string numbersOfMap(const CellMap& map, const std::vector<MapColouring>& columns) {
    CsvWriter csv;
    csv.text(lowerCase(map.kind) + "_1").text(lowerCase(map.kind) + "_2");
    for (const MapColouring& column : columns) csv.text(column.title);
    csv.endRow();
    for (int cell = 0; cell < cellsOn(map); ++cell) {
        csv.number((*map.positions)[2 * cell]).number((*map.positions)[2 * cell + 1]);
        for (const MapColouring& column : columns) {
            const int group = groupOfCell(column, cell);
            if (column.groups.empty())
                csv.number(valueOfCell(column, cell));
            else
                csv.text(group >= 0 ? column.groups[group].name : "");
        }
        csv.endRow();
    }
    return csv.content();
}

/// `columns` are the numbers behind it. The first gives the key or the unit.
Figure figureOfPanels(const CellMap& map, std::vector<MapPanel> panels, const std::string& title, std::string caption,
                      std::vector<MapColouring> columns, bool named) {
    MapPlot plot{.positions = map.positions,
                 .axis = map.kind == "PCA" ? "PC" : map.kind,
                 .window = map.window,
                 .panels = std::move(panels)};
    if (!columns.empty()) {
        plot.key = columns.front().groups;
        plot.unit = unitOfColouring(columns.front());
        plot.named = named;
    }
    Figure figure = mapFigure(std::move(plot));
    figure.title = title;
    figure.name = map.kind + ", " + title;
    figure.caption = std::move(caption) + (map.window ? " Only a part of the map is shown." : "");
    figure.numbers = [map, columns = std::move(columns)] { return numbersOfMap(map, columns); };
    return figure;
}

}  // namespace

MapColouring colouringOf(const Groups& groups, bool namedOnMap) {
    MapColouring colouring{.title = groups.kind == "cell type" ? "Cell types"
                                    : groups.kind == "cluster" ? "Clusters"
                                                               : groups.kind,
                           .values = std::make_shared<std::vector<float>>(groups.groupOf.begin(), groups.groupOf.end()),
                           .namedOnMap = namedOnMap};
    for (int group = 0; group < groups.count(); ++group)
        colouring.groups.push_back({groups.names[group], groups.colours[group]});
    return colouring;
}

std::string mapKind(std::string_view query) {
    const auto mentions = [&](std::string_view word) { return lowerCase(query).find(word) != std::string::npos; };
    return mentions("umap") || query == "map/uncorrected" ? "UMAP"
           : mentions("tsne")                             ? "t-SNE"
           : mentions("pca")                              ? "PCA"
                                                          : "Map";
}

Figure mapOf(const CellMap& map, const MapColouring& colouring) {
    const MapPanel panel = panelOfColouring(colouring, cellsOn(map));
    Figure figure =
        figureOfPanels(map, {panel}, colouring.title, captionOfMap(panel), {colouring}, colouring.namedOnMap);
    figure.italicTitle = panel.italic;
    return figure;
}

Figure mapGridOf(const CellMap& map, const std::string& subject, const std::vector<MapColouring>& measures) {
    if (measures.size() == 1) return mapOf(map, measures.front());
    std::vector<MapPanel> panels;
    for (const MapColouring& measure : measures)
        panels.emplace_back(panelOfColouring(measure, cellsOn(map))).title = measure.title;
    std::string caption = panels.empty() ? "" : captionOfMap(panels.front(), true);
    return figureOfPanels(map, std::move(panels), subject, std::move(caption), measures, false);
}

Figure splitMapOf(const CellMap& map, const MapColouring& colouring, const MapColouring& split) {
    const MapPanel whole = panelOfColouring(colouring, cellsOn(map));
    std::vector<MapPanel> panels;
    int left = cellsOn(map);
    for (int group = 0; group < std::ssize(split.groups); ++group) {
        MapPanel panel = whole;
        int members = 0;
        for (int cell = 0; cell < cellsOn(map); ++cell) {
            if (groupOfCell(split, cell) == group)
                ++members;
            else
                panel.shades[cell] = MapPanel::hidden;
        }
        panel.title = split.groups[group].name + " (" + countOf(members, "cell") + ")";
        panel.italic = false;
        left -= members;
        if (members > 0) panels.push_back(std::move(panel));
    }
    std::string caption = captionOfMap(whole);
    if (left > 0) caption += " Left out: " + withCommas(left) + " without a value for " + split.title + ".";
    return figureOfPanels(map, std::move(panels), colouring.title + " by " + split.title, std::move(caption),
                          {colouring, split}, false);
}

}  // namespace cellproof::plots
