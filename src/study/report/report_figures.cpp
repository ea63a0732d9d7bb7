#include "study/report/report_figures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "figure/curve.hpp"
#include "figure/map_figure.hpp"
#include "figure/matched_colours.hpp"
#include "figure/score_bars.hpp"
#include "figure/svg.hpp"
#include "study/doubts/doubts.hpp"
#include "study/queries.hpp"
#include "study/report/phrases.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using doubts::field;

constexpr float reportWidth = 760;
constexpr Colour unassignedInReport = rgb(0x9AA3AF).withAlpha(.5f);

std::vector<float> numbersOfQuery(const Study& study, const std::string& query) {
    return std::get<std::vector<float>>(answerQuery(study, query));
}

/// The median on each axis, which a few stray cells do not move.
Spot middleOfCluster(const std::vector<float>& positions, const Partition& partition, int cluster) {
    const auto middle = [&](int axis) {
        std::vector<float> values;
        for (int cell = 0; cell < partition.cells(); ++cell) {
            if (partition.clusterOf[cell] == cluster) values.push_back(positions[2 * cell + axis]);
        }
        std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
        return values[values.size() / 2];
    };
    return {middle(0), middle(1)};
}

Json mapForReport(const Json& summary) {
    for (const Json& map : field(summary, "maps")) {
        if (map.value("share", 1.0) >= 1) return map;
    }
    return {{"query", "map/pca"}, {"title", "Principal components"}, {"caption", "on the first two components"}};
}

Estimate estimateInReport(const Json& score) {
    return {score.at("ari").get<double>(), score.at("low").get<double>(), score.at("high").get<double>()};
}

}  // namespace

void addMapFigure(Html& html, const Study& study, const Json& summary, const std::string& name) {
    const Json map = mapForReport(summary), &names = field(summary, "partitions", name, "names");
    const Partition& partition = *study.partition(name);
    const std::vector<int> categories =
        matchedColours(numbersOfQuery(study, "partition/" + name),
                       numbersOfQuery(study, "partition/" + (study.partition("recommended") ? "recommended" : name)));
    MapPlot plot{.title = map.at("title").get<std::string>(),
                 .positions = numbersOfQuery(study, map.at("query").get<std::string>()),
                 .aspect = .62f};
    for (const int cluster : partition.clusterOf)
        plot.colours.push_back(cluster == unassigned ? unassignedInReport : categoryColour(categories[cluster]));
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const std::string number = std::to_string(cluster);
        const bool named = cluster < std::ssize(names);
        plot.legend.push_back({named ? number + " " + names.at(cluster).get<std::string>() : number,
                               categoryColour(categories[cluster])});
        plot.tags.push_back({number, middleOfCluster(plot.positions, partition, cluster)});
    }
    const std::string cells = countOf(partition.cells(), study.input().simulated ? "simulated cell" : "cell");
    html.figure(
        figureSvg(mapFigure(std::move(plot), reportWidth), reportWidth),
        "A map of " + cells + " in " + countOf(partition.clusters(), "cluster") + ", which the next table lists.",
        cells + " " + map.at("caption").get<std::string>() + ".");
}

void addSweepFigure(Html& html, const Json& sweep, const std::string& method, const std::string& setting,
                    const Json& chosen) {
    Curve curve{.title = "Silhouette of " + method, .axisTitle = setting};
    for (const Json& fit : sweep) {
        if (fit.at("silhouette").is_null()) continue;
        if (fit.at(setting) == chosen) curve.selected = static_cast<int>(curve.points.size());
        curve.points.push_back({.label = settingText(fit.at(setting)),
                                .value = fit.at("silhouette").get<double>(),
                                .flag = fit.at(setting) == chosen ? "chosen" : ""});
    }
    if (curve.points.size() < 2 || !curve.selected) return;
    const CurvePoint& best = curve.points[*curve.selected];
    const std::string alternative = "The silhouette of " + method + " from " + setting + " " +
                                    curve.points.front().label + " to " + curve.points.back().label + ". It peaks at " +
                                    setting + " " + best.label + ", with " + decimal(best.value, 2) + ".";
    html.figure(figureSvg(curveFigure(std::move(curve)), reportWidth), alternative,
                "A higher silhouette means wider gaps between the clusters.");
}

void addScoreFigure(Html& html, const Json& summary, const std::string& key) {
    const Json& scores = summary.at("scores").at(key).at("partitions");
    ScoreBars figure{"Agreement with " + inQuotes(key) + " (adjusted Rand index)"};
    std::string alternative = figure.title + ".";
    for (const auto& item : scores.items()) {
        const Json& partition = summary.at("partitions").at(item.key());
        if (item.key().starts_with("baseline") || scores.contains(partition.value("same_as", ""))) continue;
        ScoreBar bar{partition.at("title").get<std::string>(), estimateInReport(item.value())};
        alternative += " " + bar.name + ": " + decimal(bar.estimate.score, 2);
        if (const Json& baseline = field(scores, partition.value("baseline", "")); !baseline.is_null()) {
            bar.baseline = estimateInReport(baseline);
            alternative += ", and its baseline " + decimal(bar.baseline->score, 2);
        }
        alternative += ".";
        figure.bars.push_back(std::move(bar));
    }
    html.figure(figureSvg(scoreBarsFigure(std::move(figure)), reportWidth), alternative,
                "With 95% intervals. A baseline clusters on sequencing depth and mitochondrial share alone.");
}

}  // namespace cellproof
