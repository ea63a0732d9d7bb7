#include "markers/atlas_naming.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace cellproof {
namespace {

constexpr float noScore = -9;

bool isFoundIn(const Atlas::Type& type, const std::string& tissue) {
    return std::ranges::count(type.tissues, tissue) > 0;
}

float bestScore(std::span<const float> scores, std::span<const int> types) {
    float best = noScore;
    for (const int type : types) best = std::max(best, scores[type]);
    return best;
}

/// Shuffled or foreign genes correlate with no profile beyond chance.
bool isLikeACell(const ClusterProfile& cluster, int genes) {
    return cluster.plausibility > std::max(0.2F, 4 / std::sqrt(static_cast<float>(genes)));
}

}  // namespace

float AtlasStep::firmness() const {
    return std::min(score + AtlasNaming::leastLead, runnerUp ? score - runnerUpScore : 1);
}

float AtlasName::confidence() const {
    float least = type == Atlas::root ? 0 : 1;
    for (const AtlasStep& step : steps) {
        if (step.outcome == AtlasStep::Outcome::won) least = std::min(least, 2 * step.firmness());
    }
    return least;
}

std::vector<int> AtlasName::firmLineage(const Atlas& atlas, float firmness) const {
    std::vector<int> lineage;
    for (const AtlasStep& step : steps) {
        if (step.outcome != AtlasStep::Outcome::won || step.firmness() < firmness) break;
        lineage.push_back(step.leader);
        if (atlas.types[step.leader].graded) break;
    }
    return lineage;
}

AtlasNaming::AtlasNaming(const AtlasView& view, std::vector<ClusterProfile> clusters,
                         std::optional<std::vector<std::string>> tissues)
    : view_(view), atlas_(view.atlas()), clusters_(std::move(clusters)), strayLevel_(atlas_.genes.size()) {
    constexpr float strayShare = 0.05F;  // Of a gene's highest cluster.
    for (const ClusterProfile& cluster : clusters_)
        std::ranges::transform(strayLevel_, cluster.level, strayLevel_.begin(), std::ranges::max);
    for (float& level : strayLevel_) level = std::log2(1 + strayShare * (std::exp2(level) - 1));
    for (int cluster = 0; cluster < std::ssize(clusters_); ++cluster) fits_.push_back(fitsOf(cluster));
    tissues_ = tissues ? std::move(*tissues) : guessTissues();
}

float AtlasNaming::presence(int cluster, const Atlas::Marker& marker) const {
    // Half of the usual level is enough, provided that it is four times that of cells without the gene.
    const float absent = std::max({marker.off, strayLevel_[marker.gene], 0.5F});
    const float present = std::max(marker.on - 1, absent + 2);
    const ClusterProfile& profile = clusters_[cluster];
    // A minority of the cells can raise the mean, but must not name the cluster.
    return std::clamp((profile.level[marker.gene] - absent) / (present - absent), 0.F, 1.F) *
           std::clamp((profile.spread(marker.gene) - 0.15F) / 0.45F, 0.F, 1.F);
}

std::vector<AtlasNaming::Fit> AtlasNaming::fitsOf(int cluster) const {
    constexpr float profileWeight = 3, doubt = 1, withoutProfile = 0.3F;
    std::vector<float> likeness(atlas_.types.size(), noScore);
    for (int profile = 0; profile < std::ssize(atlas_.profiles); ++profile) {
        float& ofType = likeness[atlas_.profiles[profile].type];
        ofType = std::max(ofType, clusters_[cluster].likeness[profile]);
    }
    for (int type = static_cast<int>(likeness.size()); --type > Atlas::root;)
        likeness[atlas_.types[type].parent] = std::max(likeness[atlas_.types[type].parent], likeness[type]);
    const float best = likeness[Atlas::root], chance = 1 / std::sqrt(static_cast<float>(view_.comparedGenes()));
    const float trust = std::clamp((best - std::max(0.1F, 3 * chance)) / 0.35F, 0.F, 1.F);
    const float noise = std::max(0.07F, 1.5F * chance);
    // A file with nearly all genes leaves one out because no cell has it. A short list may just not have measured it.
    const float unlistedWeight = 0.7F * view_.coverage() * view_.coverage();

    std::vector<Fit> fits(atlas_.types.size());
    for (int type = Atlas::root + 1; type < std::ssize(fits); ++type) {
        Fit& fit = fits[type];
        float weight = 0, unlisted = 0, weightAgainst = 0;
        for (const Atlas::Marker& marker : atlas_.types[type].markers[int(view_.species())]) {
            fit.grouping &= marker.weight < 0;
            if (view_.dataGene(marker.gene) < 0) {
                unlisted += unlistedWeight * std::max(marker.weight, 0.F);
            } else if (marker.weight > 0) {
                fit.markers += marker.weight * (presence(cluster, marker) - neededShare);
                weight += marker.weight;
            } else {
                fit.against -= marker.weight * presence(cluster, marker);
                weightAgainst -= marker.weight;
            }
        }
        const float byProfile =
            likeness[type] == noScore ? withoutProfile : trust * std::exp((likeness[type] - best) / noise);
        fit.listed = weight > 0;
        fit.against /= 2 * (weightAgainst + doubt);
        fit.own = (fit.markers - neededShare * unlisted + profileWeight * (byProfile - neededShare)) /
                      (weight + unlisted + profileWeight + doubt) -
                  fit.against;
        // Markers cannot outweigh a profile that is far off.
        if (likeness[type] != noScore) fit.own -= std::max(best - likeness[type] - noise, 0.F);
    }
    return fits;
}

std::vector<float> AtlasNaming::scoresOf(int cluster, bool anyTissue) const {
    constexpr float subtypeShare = 0.4F, outOfPlace = 0.5F;
    // A subtype that lacks its parent's markers speaks for all its ancestors at full strength.
    std::vector<float> scores(atlas_.types.size()), independent(atlas_.types.size(), noScore);
    for (int place = static_cast<int>(scores.size()); --place > Atlas::root;) {
        const Atlas::Type& type = atlas_.types[place];
        const Fit& fit = fits_[cluster][place];
        const bool atHome = anyTissue || type.tissues.empty() ||
                            std::ranges::any_of(tissues_, [&](const auto& tissue) { return isFoundIn(type, tissue); });
        const float subtype = bestScore(scores, type.children);
        scores[place] = fit.grouping
                            ? subtype - fit.against
                            : std::max(fit.own - (atHome ? 0 : outOfPlace) + subtypeShare * std::max(subtype, 0.F),
                                       independent[place]);
        independent[type.parent] =
            std::max(independent[type.parent], type.inherits ? independent[place] : scores[place]);
    }
    return scores;
}

/// A profile alone can name nothing: the markers that the type should have must be present on the whole. Subtypes that
/// grade into each other have nearly one profile, and need their own.
bool AtlasNaming::markersAgree(int cluster, int type, std::span<const float> scores) const {
    const std::vector<Fit>& fits = fits_[cluster];
    float surplus = 0;
    for (int at = type; at != Atlas::root; at = atlas_.types[at].parent) {
        surplus += fits[at].markers;
        if (atlas_.types[atlas_.types[at].parent].graded || (!atlas_.types[at].inherits && fits[at].listed)) break;
    }
    const std::vector<int>& subtypes = atlas_.types[type].children;
    if (surplus > 0 || subtypes.empty()) return surplus > 0;
    const int best = std::ranges::max(subtypes, {}, [&](int subtype) { return scores[subtype]; });
    return scores[best] >= 0 && markersAgree(cluster, best, scores);
}

AtlasName AtlasNaming::name(int cluster) const {
    AtlasName name;
    if (!isLikeACell(clusters_[cluster], view_.comparedGenes())) return name;
    const std::vector<float> scores = scoresOf(cluster, false);
    for (std::vector<int> field; !(field = atlas_.types[name.type].children).empty(); name.type = field[0]) {
        const auto confirmed = [&](int type) { return scores[type] >= 0 && markersAgree(cluster, type, scores); };
        if (std::ranges::any_of(field, confirmed))
            std::erase_if(field, [&](int type) { return scores[type] >= 0 && !confirmed(type); });
        std::ranges::stable_sort(field, std::greater(), [&](int type) { return scores[type]; });
        AtlasStep& step = name.steps.emplace_back(field[0], scores[field[0]]);
        if (field.size() > 1 && scores[field[1]] > noScore) step.runnerUpScore = scores[*(step.runnerUp = field[1])];
        const float needed = (atlas_.types[name.type].graded ? 2 : 1) * leastLead;
        step.outcome = step.score < needed - leastLead                             ? AtlasStep::Outcome::tooWeak
                       : step.runnerUp && step.score - step.runnerUpScore < needed ? AtlasStep::Outcome::tooClose
                       : !markersAgree(cluster, step.leader, scores)               ? AtlasStep::Outcome::noMarkers
                                                                                   : AtlasStep::Outcome::won;
        if (step.outcome != AtlasStep::Outcome::won) break;
    }
    return name;
}

/// Adds tissues one by one, for as long as one has a type that fits a cluster clearly better than those so far.
std::vector<std::string> AtlasNaming::guessTissues() const {
    constexpr float firstGain = 0.1F, furtherGain = 0.2F, tieBreak = 0.01F;
    struct Support {
        float pointing = 0, likely = 0, any = 0;  // The best fit of its types: of ever more of them.
    };
    std::map<std::string, std::vector<Support>> supportOf;
    for (int cluster = 0; cluster < std::ssize(clusters_); ++cluster) {
        const std::vector<float> scores = scoresOf(cluster, true);
        std::vector<bool> likely{isLikeACell(clusters_[cluster], view_.comparedGenes())};
        for (int place = Atlas::root + 1; place < std::ssize(scores); ++place) {
            const Atlas::Type& type = atlas_.types[place];
            const float rival = bestScore(scores, atlas_.types[type.parent].children);
            likely.push_back(likely[type.parent] && scores[place] > std::max(0.F, rival - leastLead) &&
                             markersAgree(cluster, place, scores));
            const float fit = fits_[cluster][place].grouping ? 0 : fits_[cluster][place].own;
            for (const std::string& tissue : type.tissues) {
                Support& support = supportOf.try_emplace(tissue, clusters_.size()).first->second[cluster];
                support.any = std::max(support.any, fit);
                if (likely[place]) support.likely = std::max(support.likely, fit);
                if (likely[place] && type.pointsToThem)
                    support.pointing = std::max(support.pointing, fit - (tissue == type.tissues[0] ? 0 : tieBreak));
            }
        }
    }

    std::vector<std::string> tissues;
    for (std::vector<float> explained(clusters_.size());;) {
        std::pair<float, std::string> best;
        for (const auto& [tissue, supports] : supportOf) {
            float total = 0, most = 0;
            for (int cluster = 0; cluster < std::ssize(supports); ++cluster) {
                const float gain = std::max(supports[cluster].pointing - explained[cluster], 0.F);
                total += gain + 10 * tieBreak * supports[cluster].likely;
                most = std::max(most, gain);
            }
            if (most >= (tissues.empty() ? firstGain : furtherGain) && total > best.first) best = {total, tissue};
        }
        if (best.second.empty()) return tissues;
        tissues.push_back(best.second);
        for (int cluster = 0; cluster < std::ssize(explained); ++cluster)
            explained[cluster] = std::max(explained[cluster], supportOf.at(best.second)[cluster].any);
    }
}

}  // namespace cellproof
