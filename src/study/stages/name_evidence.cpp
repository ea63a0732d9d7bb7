#include "study/stages/name_evidence.hpp"

#include "base/text.hpp"

namespace cellproof {
namespace {

std::string sentenceOf(const Contest& contest, std::span<const CellType> types, bool amongSubtypes) {
    const auto scored = [&](int type, double score) {
        return "“" + types[type].name + "” (" + (contest.byLevel ? "level " : "score ") + decimal(score, 2) + ")";
    };
    const std::string leader = scored(contest.leader, contest.score);
    const std::string runnerUp = contest.runnerUp ? scored(*contest.runnerUp, contest.runnerUpScore) : "";
    const std::string kind = amongSubtypes ? "subtype" : "type";
    if (contest.outcome == Contest::Outcome::NotRaised) return "No " + kind + " stands out from the other cells.";
    if (contest.outcome == Contest::Outcome::NotDetected) {
        return "The best " + kind + " is " + leader + ", but too few of the cells have its genes.";
    }
    if (contest.outcome == Contest::Outcome::TooClose) return leader + " is too close to " + runnerUp + " to choose.";
    return "The " + kind + " is " + leader + (contest.runnerUp ? ", ahead of " + runnerUp : ", with no rival") + ".";
}

}  // namespace

std::string namingReason(const Naming& naming, std::span<const CellType> types) {
    if (naming.contests.empty()) return "No panel gives evidence for a name.";
    std::string reason;
    for (const Contest& contest : naming.contests) {
        reason += (reason.empty() ? "" : " ") + sentenceOf(contest, types, !reason.empty());
    }
    return reason;
}

Json namingEvidence(const Naming& naming, std::span<const CellType> types, std::span<const GeneLevel> levels) {
    Json rows = Json::array();
    const auto add = [&](const CellType& type) {
        for (const PanelGene& gene : type.genes) {
            const GeneLevel& level = levels[gene.position];
            rows.push_back({{"type", type.name},
                            {"gene", gene.name},
                            {"enrichment", level.enrichment},
                            {"mean", level.mean},
                            {"detected", level.detected}});
        }
    };
    for (const Contest& contest : naming.contests) {
        add(types[contest.leader]);
        if (contest.runnerUp) add(types[*contest.runnerUp]);
    }
    return rows;
}

}  // namespace cellproof
