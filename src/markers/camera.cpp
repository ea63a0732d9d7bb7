#include "markers/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "markers/special_functions.hpp"

namespace cellproof {
namespace {

constexpr double presetCorrelation = .01;
constexpr double foldedBelowP = .05;

/// How much more the mean of these genes varies than that of independent ones. Never below 1.
double varianceInflation(std::span<const GeneScore* const> members) {
    std::vector<double> sums(members.front()->residuals.size());
    for (const GeneScore* member : members) {
        for (std::size_t sample = 0; sample < sums.size(); ++sample) sums[sample] += member->residuals[sample];
    }
    return std::max(1.0, std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / members.size());
}

std::vector<int> leadingGenes(std::vector<const GeneScore*>& members, double sign, double beyond) {
    std::erase_if(members, [&](const GeneScore* member) { return sign * (member->z - beyond) <= 0; });
    std::ranges::sort(members, {}, [&](const GeneScore* member) { return std::pair(-sign * member->z, member->gene); });
    std::vector<int> genes(members.size());
    std::ranges::transform(members, genes.begin(), &GeneScore::gene);
    return genes;
}

}  // namespace

std::vector<GeneScore> normalScores(std::span<const GeneEffect> effects) {
    std::vector<GeneScore> scores;
    for (const GeneEffect& gene : effects)
        scores.push_back({gene.gene, std::copysign(normalScore(gene.effect.p), gene.effect.t), gene.residuals});
    return scores;
}

std::vector<SetEffect> camera(std::span<const GeneScore> scores, std::span<const std::vector<int>> sets,
                              const CameraOptions& options) {
    const double all = scores.size();
    double mean = 0, squares = 0;
    std::vector<const GeneScore*> scoreOf, members;
    for (const GeneScore& score : scores) {
        mean += score.z / all;
        if (score.gene >= std::ssize(scoreOf)) scoreOf.resize(score.gene + 1);
        scoreOf[score.gene] = &score;
    }
    for (const GeneScore& score : scores) squares += (score.z - mean) * (score.z - mean);
    if (squares == 0) return {};
    const bool estimated = options.freedom > 0 && squares / (all - 1) < options.estimateBelow;
    const double freedom = estimated ? std::min<double>(options.freedom, all - 2) : all - 2;

    std::vector<SetEffect> effects;
    for (int set = 0; set < std::ssize(sets); ++set) {
        members.clear();
        double sum = 0;
        for (const int gene : sets[set]) {
            if (gene >= std::ssize(scoreOf) || scoreOf[gene] == nullptr) continue;
            members.push_back(scoreOf[gene]);
            sum += scoreOf[gene]->z;
        }
        const double inside = members.size(), outside = all - inside;
        if (std::min(inside, outside) < options.fewestGenes) continue;
        const double difference = all / outside * (sum / inside - mean);
        const double pooled =
            std::max(1e-12 * squares, squares - difference * difference * inside * outside / all) / (all - 2);
        const double ofNoise = varianceInflation(members), preset = 1 + (inside - 1) * presetCorrelation;
        const double inflation = estimated ? ofNoise : std::max(preset, ofNoise / std::max(1.0, pooled));
        const double t = difference / std::sqrt(pooled * (inflation / inside + 1 / outside));
        const double sign = t > 0 ? 1 : -1;
        effects.push_back({.set = set,
                           .genes = static_cast<int>(inside),
                           .up = t > 0,
                           .correlation = (inflation - 1) / (inside - 1),
                           .p = twoSidedP(t, freedom),
                           .leading = leadingGenes(members, sign, mean + sign * std::sqrt(squares / (all - 1)))});
    }
    std::ranges::stable_sort(effects, {}, &SetEffect::p);
    double least = 1;
    for (std::size_t rank = effects.size(); rank > 0; --rank)
        effects[rank - 1].adjustedP = least = std::min(least, effects[rank - 1].p * effects.size() / rank);
    return effects;
}

void foldAlikeSets(std::vector<SetEffect>& effects) {
    // A gene leads in one direction only, so sets of opposite directions share none.
    std::unordered_map<int, std::vector<int>> keptWith;
    for (int place = 0; place < std::ssize(effects) && effects[place].p < foldedBelowP; ++place) {
        SetEffect& effect = effects[place];
        std::vector<int> shared(place);
        for (const int gene : effect.leading) {
            for (const int kept : keptWith[gene]) ++shared[kept];
        }
        const auto alike = std::ranges::find_if(shared, [&](int genes) { return 2 * genes > effect.leading.size(); });
        if (alike != shared.end()) {
            effect.foldedInto = effects[alike - shared.begin()].set;
        } else {
            for (const int gene : effect.leading) keptWith[gene].push_back(place);
        }
    }
    std::ranges::stable_partition(effects, [](const SetEffect& effect) { return effect.foldedInto < 0; });
}

}  // namespace cellproof
