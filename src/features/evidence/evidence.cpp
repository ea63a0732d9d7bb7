#include "features/evidence/evidence.hpp"

#include "refine/suspect_clusters.hpp"

namespace cellproof {
namespace {

/// Columns can be sealed at any time, so this is worked out afresh.
void addSamplesToCards(std::vector<model::EvidenceCard>& cards, const Annotation& samples, const Partition& partition) {
    std::vector counts(cards.size(), std::vector<int>(samples.levels.size()));
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (partition.clusterOf[cell] != unassigned) ++counts[partition.clusterOf[cell]][samples.levelOf[cell]];
    }
    for (std::size_t cluster = 0; cluster < cards.size(); ++cluster) cards[cluster].bySample = counts[cluster];
    for (const SuspectCluster& suspect : oneSampleClusters(partition, samples.levelOf)) {
        model::EvidenceCard& card = cards[suspect.cluster];
        if (card.verdict == "poor" || card.verdict == "doublets") continue;
        card.verdict = "one_sample";
        card.reason = "One sample has " + shareText(suspect.value) + " of its cells, but " + shareText(suspect.usual) +
                      " of all cells. " + card.reason;
    }
}

std::string verdictInWords(const model::EvidenceCard& card) {
    static const Mapping words{{"distinct", "is a distinct population"},
                               {"one_sample", "is one sample's"},
                               {"poor", "is poor cells"},
                               {"doublets", "is doublets"}};
    return card.verdict == "state" ? "is a state of cluster " + std::to_string(*card.nearest) : words.at(card.verdict);
}

void describeEvidence(model::Summary& summary, const Study& study, const Cells& cells, const Evidence& evidence,
                      const Partitions& partitions) {
    std::vector<model::EvidenceCard> cards = evidence.cards;
    if (const Annotation* samples = study.seal().shownSamples())
        addSamplesToCards(cards, samples->selectWithAllLevels(cells.origin), *partitions.find(evidence.partition));
    const model::Stability* reruns = memberOf(summary.stability, evidence.partition);
    if (reruns == nullptr) reruns = memberOf(summary.stability, summary.partitions.at(evidence.partition).sameAs);

    std::vector<model::Finding> doubtful;
    for (std::size_t cluster = 0; cluster < cards.size(); ++cluster) {
        model::EvidenceCard& card = cards[cluster];
        if (reruns != nullptr) card.recurs = reruns->clusters.at(cluster).overlap;
        if (card.verdict != "distinct")
            doubtful.push_back(
                {"evidence", "Cluster " + std::to_string(cluster) + " " + verdictInWords(card), card.reason});
    }
    if (cards.size() > 1) {
        const auto passed = std::ssize(cards) - std::ssize(doubtful);
        summary.findings.push_back({"evidence",
                                    withCommas(passed) + " of " + countOf(std::ssize(cards), "cluster") +
                                        (passed == 1 ? " is a distinct population" : " are distinct populations"),
                                    "A distinct population has genes of its own that its nearest cluster lacks, and is "
                                    "not set apart by poor quality, doublets, stress, the cell cycle or its sample."});
        appendAll(summary.findings, doubtful);
    }
    summary.evidence = std::move(cards);
}

}  // namespace

void addEvidence(Catalogue& catalogue) {
    catalogue.stage({.place = 385, .name = "evidence", .title = "Weighing the evidence", .wanted = reachesEnd},
                    weighEvidence);
    catalogue.part(385, describeEvidence);
    catalogue.part(385, [](PageContents& page, const Source& source, const Evidence& evidence) {
        for (const model::EvidenceCard& card : evidence.cards)
            appendAll(page.furtherGenes, source.findGenes(card.genes).genes);
    });
}

}  // namespace cellproof
