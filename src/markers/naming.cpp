#include "markers/naming.hpp"

#include <algorithm>

namespace cellproof {
namespace {

class Judge {
public:
    Judge(std::span<const CellType> types, std::span<const GeneLevel> levels, const NamingOptions& options)
        : types_(types), levels_(levels), options_(options) {}

    /// Nothing if the data have no gene of any type within `parent`.
    std::optional<Contest> contest(std::optional<int> parent) const {
        const bool byLevel = parent && types_[*parent].subtypesByLevel;
        std::vector<int> field = typesWithin(parent);
        if (std::ranges::all_of(field, [&](int type) { return types_[type].genes.empty(); })) return {};
        std::vector<double> scores(types_.size());
        for (const int type : field) scores[type] = byLevel ? mean(type, &GeneLevel::mean) : score(type);
        std::ranges::stable_sort(field, [&](int a, int b) { return scores[a] > scores[b]; });

        const auto raised = [&](int type) { return byLevel || scores[type] > 0; };
        std::vector<int> eligible;
        for (const int type : field) {
            if (raised(type) && detected(type) && !outranked(type, field)) eligible.push_back(type);
        }
        const int leader = eligible.empty() ? field[0] : eligible[0];
        Contest result{.leader = leader, .score = scores[leader], .byLevel = byLevel};
        if (eligible.empty()) {
            result.outcome =
                raised(leader) && !detected(leader) ? Contest::Outcome::NotDetected : Contest::Outcome::NotRaised;
            return result;
        }
        if (eligible.size() > 1) {
            result.runnerUp = eligible[1];
            result.runnerUpScore = scores[eligible[1]];
        }
        const bool close = result.runnerUp && result.score - result.runnerUpScore < options_.margin;
        result.outcome = close ? Contest::Outcome::TooClose : Contest::Outcome::Won;
        return result;
    }

private:
    std::vector<int> typesWithin(std::optional<int> parent) const {
        std::vector<int> found;
        for (int type = 0; type < types_.size(); ++type) {
            if (types_[type].within == parent) found.push_back(type);
        }
        return found;
    }

    double mean(int type, double GeneLevel::* measure) const {
        double sum = 0;
        for (const PanelGene& gene : types_[type].genes) sum += levels_[gene.position].*measure;
        return sum / std::max<double>(1, types_[type].genes.size());
    }

    bool detected(int type) const {
        if (options_.minDetected == 0) return true;
        const CellType& checked = types_[type];
        // With no second gene to agree, a minority of the cluster must not name all of it.
        const double least = checked.genes.size() == 1 ? std::max(options_.minDetected, 0.5) : options_.minDetected;
        const auto count = std::ranges::count_if(
            checked.genes, [&](const PanelGene& gene) { return levels_[gene.position].detected >= least; });
        if (count == 0 || 2 * count < std::ssize(checked.genes)) return false;
        // A file may lack the rest of a longer list because no cell expressed them, so a lone gene needs support.
        return count > 1 || checked.listedGenes <= 2 ||
               std::ranges::any_of(typesWithin(type), [&](int subtype) { return detected(subtype); });
    }

    /// Among T cells alone no cluster has raised T genes, so a raised subtype speaks for its type.
    double score(int type) const {
        double best = mean(type, &GeneLevel::enrichment);
        if (types_[type].subtypesByLevel || !detected(type)) return best;
        for (const int subtype : typesWithin(type)) {
            if (!types_[subtype].genes.empty() && detected(subtype)) best = std::max(best, score(subtype));
        }
        return best;
    }

    bool outranked(int type, std::span<const int> field) const {
        return std::ranges::any_of(field, [&](int rival) {
            return std::ranges::count(types_[rival].outranks, type) > 0 && mean(rival, &GeneLevel::enrichment) > 0 &&
                   detected(rival);
        });
    }

    std::span<const CellType> types_;
    std::span<const GeneLevel> levels_;
    NamingOptions options_;
};

}  // namespace

Naming nameCluster(std::span<const CellType> types, std::span<const GeneLevel> levels, const NamingOptions& options) {
    const Judge judge(types, levels, options);
    Naming naming;
    while (const std::optional<Contest> contest = judge.contest(naming.type)) {
        naming.contests.push_back(*contest);
        if (contest->outcome != Contest::Outcome::Won) break;
        naming.type = contest->leader;
    }
    return naming;
}

}  // namespace cellproof
