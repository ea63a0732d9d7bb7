#include "base/text.hpp"
#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {
namespace {

void showNamingScore(const std::string& title, const std::string& key, const model::NamingScore& naming) {
    const int clusters = naming.clusters.size();
    const int scored = std::ranges::count(naming.clusters, true, &model::NamingScore::Cluster::scored);
    ui::heading(title + ": " + withCommas(naming.right) + " of " + withCommas(scored) + " right, with " +
                percent(naming.cellShare) + " of the cells");
    const auto cell = [&](int row, int column) {
        const model::NamingScore::Cluster& cluster = naming.clusters[row];
        const char* result = cluster.right ? "right" : "WRONG";
        const std::string cells[] = {std::to_string(row) + "  " + (cluster.name.empty() ? "(no name)" : cluster.name),
                                     cluster.truth, cluster.scored ? result : "not scored"};
        return cells[column];
    };
    ui::table({{"Cluster and cell type"}, {"By the key"}, {"Result"}}, clusters, cell, title + ", against " + key);
    if (scored < clusters) {
        ui::note(countOf(clusters - scored, "name") + " cannot be scored, because “" + key +
                 "” has no such label. Judge by the key's label beside it.");
    }
}

/// For a key in other words than the names, which only a person can compare. Both can be too long for a table.
void showNamesBesideLabels(const Texts& names, const model::Score& score) {
    for (std::size_t cluster = 0; cluster < names.size(); ++cluster) {
        const auto& [label, share] = score.commonest.at(cluster);
        ui::heading(std::to_string(cluster) + "  " + names[cluster]);
        ui::hint(label ? "By the key, " + percent(share) + " “" + *label + "”." : "No cell of it has a label.");
    }
}

}  // namespace

void nameScoresPanel(App& app) {
    const auto scored = chooseScoredKey(app);
    if (!scored) return;
    const model::Summary& summary = app.engine.state().summary;
    const std::string partition = chooseScoredPartition(app, scored->scores);
    const Named<model::NamingScore>& namings = scored->scores.partitions.at(partition).names;
    if (const auto* own = memberOf(namings, "own")) showNamingScore("With your names", scored->key, *own);
    if (const auto* rule = memberOf(namings, "rule")) showNamingScore("The rule's names", scored->key, *rule);
    if (!namings.empty())
        return ui::hint(
            "By the key, a cluster is called after the label of at least half of it, or else “unresolved”.");
    const auto& names = summary.partitions.at(partition).names;
    if (!names) return ui::note("These clusters have no names. Choose others above.");
    ui::note("No name of these clusters is a label of “" + scored->key + "”, so they cannot be scored against it.");
    for (const auto& [key, scores] : *summary.scores) {
        if (!scores.partitions.at(partition).names.empty() && ui::button("Score against “" + key + "”"))
            scoreAgainst(app, key);
    }
    showNamesBesideLabels(*names, scored->scores.partitions.at(partition));
}

}  // namespace cellproof::viewer
