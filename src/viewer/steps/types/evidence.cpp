#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "viewer/steps/types/types.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

const model::EvidenceCard* cardOfCluster(const Engine& engine, const CurrentClusters& clusters, int cluster) {
    const auto& cards = engine.state().summary.evidence;
    return std::ssize(cards) == clusters.count() ? &cards[cluster] : nullptr;
}

void compareCardLevels(const model::EvidenceCard& card, const std::string& cluster) {
    struct Measure {
        const char *name, *title;
        int decimals;
    };
    std::vector<std::array<std::string, 3>> rows;
    for (const auto& [name, title, decimals] : {Measure{"counts", "Counts, median", 0},
                                                {"genes", "Genes, median", 0},
                                                {"mitochondrial", "Mitochondrial counts (%), median", 1},
                                                {"spike_ins", "Spike-ins (%), median", 1},
                                                {"doublet", "Doublet score, median", 2},
                                                {"stress", "Stress genes, mean", 2},
                                                {"cell_cycle", "Cell-cycle genes, mean", 2}}) {
        const auto text = [&](double value) {
            return decimals == 0 ? withCommas(std::llround(value)) : decimal(value, decimals);
        };
        if (const model::EvidenceCard::Level* level = memberOf(card.levels, name))
            rows.push_back({title, text(level->own), level->nearest ? text(*level->nearest) : "–"});
    }
    ui::table(
        {{"Measure"}, {"This one", Align::Right}, {"Nearest", Align::Right}}, rows.size(),
        [&](int row, int column) { return rows[row][column]; }, "Evidence, " + cluster);
}

void showEvidenceCard(App& app, const CurrentClusters& clusters, int cluster, const model::EvidenceCard& card) {
    ui::finding(verdictOnCluster(app.engine, clusters, cluster), card.reason);
    if (card.nearest) ui::paragraph("Its nearest is " + clusters.title(*card.nearest) + ".");
    geneChips("Higher here", card.genes, app.view.colouring);
    compareCardLevels(card, clusters.title(cluster));
    std::string text;
    if (card.recurs)
        text = "In reruns from other starts, its best match overlaps it by " + percent(*card.recurs) + ". ";
    if (card.bySample.size() > 1) {
        const auto present = std::ranges::count_if(card.bySample, [](int cells) { return cells > 0; });
        text += "It has cells from " + withCommas(present) + " of " + countOf(card.bySample.size(), "sample") +
                ", and one gives " + percent(1.0 * std::ranges::max(card.bySample) / card.cells) + ".";
    }
    ui::paragraph(text);
}

void showGenesOfTypes(App& app, const model::Names::Cluster& naming, const std::string& cluster) {
    ui::heading("Why this name");
    ui::paragraph(naming.reason);
    const auto& genes = naming.evidence;
    if (genes.empty()) return;
    const auto cell = [&](int row, int column) -> std::string {
        const model::Names::Evidence& gene = genes[row];
        if (column == 0) return gene.type;
        if (column == 1) return gene.gene;
        if (column == 2) return percent(gene.detected);
        return gene.speaksFor.value_or(gene.enrichment > 0) ? "for" : "against";
    };
    const int shown =
        std::ranges::find(genes, app.view.colouring, [](const auto& gene) { return "gene/" + gene.gene; }) -
        genes.begin();
    const ui::IdScope scope("genes");
    if (const auto clicked =
            ui::choiceTable({{"Type"}, {"Gene"}, {"In it", Align::Right}, {"Speaks"}}, genes.size(), cell,
                            {[&](int row) { return genes[row].gene; }, shown}, "Genes of the name, " + cluster))
        app.view.colouring = "gene/" + genes[*clicked].gene;
}

}  // namespace

std::string verdictOnCluster(const Engine& engine, const CurrentClusters& clusters, int cluster) {
    const model::EvidenceCard* card = cardOfCluster(engine, clusters, cluster);
    if (card == nullptr) return "";
    if (card->verdict == "state") return "Likely a state of " + clusters.title(*card->nearest);
    if (card->verdict == "one_sample") return "Mostly from one sample";
    if (card->verdict == "poor") return "Likely cells of poor quality";
    return card->verdict == "doublets" ? "Likely doublets" : "A distinct population";
}

void showClusterEvidence(App& app, const CurrentClusters& clusters, int cluster) {
    if (const model::EvidenceCard* card = cardOfCluster(app.engine, clusters, cluster)) {
        showEvidenceCard(app, clusters, cluster, *card);
    } else {
        ui::hint(app.engine.busy() ? "Weighing the evidence…" : "Finish the study to see this cluster's evidence.");
    }
    if (const model::Names::Cluster* naming = namingOf(app.engine, clusters, cluster))
        showGenesOfTypes(app, *naming, clusters.title(cluster));
}

}  // namespace cellproof::viewer
