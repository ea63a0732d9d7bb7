#include <algorithm>

#include "base/text.hpp"
#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::string_view supportedByCounts = "supported:medium";

struct PlannedDetail {
    static constexpr auto place = "";
    std::string recommended;
};

struct DetailLevel {
    std::string partition;
    int clusters = 0;
};

/// By ascending number of clusters: the supported levels, and those of the Leiden sweep that are far from them.
std::vector<DetailLevel> detailLevels(const model::Summary& summary) {
    std::vector<DetailLevel> levels;
    if (summary.supported) {
        for (const model::Supported::Level& level : summary.supported->levels) {
            if (!levels.empty() && levels.back().clusters == level.clusters) {
                if (level.partition == supportedByCounts) levels.back().partition = level.partition;
            } else {
                levels.push_back({level.partition, level.clusters});
            }
        }
    }
    const std::vector<DetailLevel> supported = levels;
    for (const model::Sweeps::LeidenFit& fit : summary.sweeps.leiden) {
        const bool alike = std::ranges::any_of(supported, [&](const DetailLevel& level) {
            return 3 * std::max(level.clusters, fit.clusters) < 4 * std::min(level.clusters, fit.clusters);
        });
        if (!alike && fit.clusters > 1 && std::ranges::count(levels, fit.clusters, &DetailLevel::clusters) == 0)
            levels.push_back({fit.partition, fit.clusters});
    }
    std::ranges::sort(levels, {}, &DetailLevel::clusters);
    return levels;
}

std::string detailInWords(const model::Summary& summary, const std::string& partition) {
    if (partition == supportedByCounts) return "As many as the counts support.";
    if (partition == "supported:coarse") return "Only the firmest splits: related types may be pooled.";
    if (partition == "supported:fine") return "Weaker splits too, which may be states of one type.";
    if (partition.starts_with("leiden:"))
        return "Leiden at resolution " + partition.substr(7) + ", which does not test whether its splits hold.";
    return memberOf(summary.partitions, "recommended") ? summary.titleOf("recommended") + "." : "";
}

}  // namespace

void chooseClusterDetail(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    const model::Clustering* recommended = memberOf(summary.partitions, "recommended");
    const std::vector<DetailLevel> levels = detailLevels(summary);
    const DetailLevel *coarser = nullptr, *finer = nullptr;
    for (const DetailLevel& level : levels) {
        if (recommended == nullptr) break;
        if (level.clusters < recommended->clusters) coarser = &level;
        if (level.clusters > recommended->clusters && finer == nullptr) finer = &level;
    }
    const auto use = [&](std::string_view partition) {
        changeAndRun(app, setCommand("/recommended").text("value", partition));
    };
    const std::string& planned = app.engine.planned<PlannedDetail>().recommended;
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    const float buttons = ui::buttonWidth("Coarser") + ui::buttonWidth("Finer") + ui::buttonWidth("Reset") + 26;
    ui::drawText(ui::reserve(std::max(20.f, ui::availableWidth() - buttons), ui::controlHeight),
                 clusters ? countOf(clusters->count(), "cluster") : "Clustering…", ui::Font::Strong, ui::theme().text);
    ui::sameLine();
    if (ui::button("Coarser", coarser != nullptr)) use(coarser->partition);
    ui::sameLine();
    if (ui::button("Finer", finer != nullptr)) use(finer->partition);
    ui::sameLine();
    if (ui::button("Reset", planned != supportedByCounts)) use(supportedByCounts);
    ui::gap(-4);
    ui::hint(detailInWords(summary, planned) + (summary.edits.empty() ? "" : " Your edits apply on top."));
}

}  // namespace cellproof::viewer
