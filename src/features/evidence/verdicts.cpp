#include "features/evidence/evidence.hpp"
#include "features/genes/gene_classes.hpp"
#include "prep/antibodies.hpp"
#include "prep/quantile.hpp"
#include "refine/directions.hpp"
#include "refine/suspect_clusters.hpp"

namespace cellproof {
namespace {

using Card = model::EvidenceCard;

constexpr std::size_t genesOnCard = 12;

/// Sets two clusters against each other, by their cells' measures and the marker test's tallies.
class Weighing {
public:
    Weighing(const Source& source, const Cells& cells, const Doublets* doublets, const Points& points,
             const Partition& partition, const MarkerTable& table)
        : source_(source),
          test_(table.test),
          antibodyTest_(table.antibodyTest),
          levels_(partition.clusters()),
          centres_(partition.clusters(), points.dimensions()),
          classOf_(source.genes().count()) {
        std::vector<std::vector<int>> members(partition.clusters());
        for (int cell = 0; cell < partition.cells(); ++cell) {
            const int cluster = partition.clusterOf[cell];
            if (cluster == unassigned) continue;
            members[cluster].push_back(cell);
            for (int axis = 0; axis < points.dimensions(); ++axis)
                centres_.row(cluster)[axis] += points.row(cell)[axis];
        }
        scaleToUnitLength(centres_);
        const auto addMedians = [&](const char* name, const auto& values) {
            for (std::size_t cluster = 0; cluster < members.size() && !values.empty(); ++cluster) {
                const auto own = selectFrom(values, members[cluster]);
                levels_[cluster][name] = median({own.begin(), own.end()});
            }
        };
        addMedians("counts", cells.measures.total);
        addMedians("genes", cells.measures.detected);
        if (cells.measures.mitochondrialGenes > 0) addMedians("mitochondrial", cells.measures.mitochondrialPercent);
        addMedians("spike_ins", cells.measures.spikeInPercent);
        addMedians("doublet", doubletScoresOf(cells, doublets));
        for (const char* kind : {"ribosomal", "mitochondrial", "sex", "stress", "cell_cycle"}) addClass(kind);
    }

    /// Among the clusters that `counts` lets stand for a population.
    std::optional<int> nearest(int cluster, const std::function<bool(int)>& counts) const {
        const auto closeness = [&](int other) {
            return dot(centres_.row(cluster), centres_.row(other), centres_.stride());
        };
        const auto others = placesWhere(centres_.count(), [&](int other) { return other != cluster && counts(other); });
        return others.empty() ? std::nullopt : std::optional(std::ranges::max(others, {}, closeness));
    }

    Card card(int cluster, std::optional<int> other) const {
        Card card{.cells = test_.sizes[cluster], .nearest = other, .verdict = "distinct"};
        for (const auto& [name, level] : levels_[cluster])
            card.levels[name] = {level, other ? std::optional(levels_[*other].at(name)) : std::nullopt};
        if (!other) {
            card.reason = "No other population is left to compare it with.";
            return card;
        }
        const std::vector<int> higher = higherGenes(cluster, *other);
        card.genes = selectFrom(source_.genes().symbols, higher);
        const Texts antibodies = higherAntibodies(cluster, *other);
        judge(card, higher, antibodies);
        appendAll(card.genes, antibodies);
        return card;
    }

private:
    double meanOf(int cluster, int gene) const {
        return test_.tallies[cluster][gene].expression / static_cast<double>(test_.sizes[cluster]);
    }

    void addClass(const std::string& kind) {
        const std::vector<int> genes = genesOfClass(kind, source_);
        for (const int gene : genes) classOf_[gene] = kind;
        if (kind != "stress" && kind != "cell_cycle") return;
        for (int cluster = 0; cluster < std::ssize(levels_); ++cluster) {
            for (const int gene : genes)
                levels_[cluster][kind] += meanOf(cluster, gene) / static_cast<double>(genes.size());
        }
    }

    /// Those that are switched on, or at least seven times as high, by more than depth and chance explain.
    std::vector<int> higherGenes(int cluster, int other) const {
        const double cells = test_.sizes[cluster], others = test_.sizes[other];
        const double deeper = std::max(1.0, levels_[cluster].at("genes") / levels_[other].at("genes"));
        std::vector<std::pair<double, int>> found;
        for (int gene = 0; gene < source_.genes().count(); ++gene) {
            const double inside = test_.tallies[cluster][gene].detected / cells;
            if (inside < 0.25) continue;
            const double outside = 1 - std::pow(1 - test_.tallies[other][gene].detected / others, deeper);
            const double pooled = (inside * cells + outside * others) / (cells + others);
            const double chance = 4 * std::sqrt(pooled * (1 - pooled) * (1 / cells + 1 / others));
            const double mean = meanOf(cluster, gene), change = mean - meanOf(other, gene);
            if ((inside - outside >= std::max(0.25, chance) && change >= mean / 2) || (inside >= 0.75 && change >= 2))
                found.emplace_back(-change, gene);
        }
        std::ranges::sort(found);
        return listFrom(found | std::views::take(genesOnCard), &std::pair<double, int>::second);
    }

    /// Those that are at least four times as high.
    Texts higherAntibodies(int cluster, int other) const {
        const auto level = [&](int of, int antibody) {
            return antibodyTest_.tallies[of][antibody].expression / double(test_.sizes[of]);
        };
        Texts higher;
        for (int antibody = 0; antibody < std::ssize(source_.antibodies()); ++antibody) {
            const std::string& name = source_.antibodies()[antibody];
            if (level(cluster, antibody) - level(other, antibody) >= std::log(4) && marksAProtein(name))
                higher.push_back(name + " (antibody)");
        }
        return higher;
    }

    /// Empty unless its cells are clearly worse than the neighbour's.
    static Texts faultsOf(const Card& card) {
        Texts faults;
        for (const auto& [name, level] : card.levels) {
            const double own = level.own, theirs = *level.nearest;
            if ((name == "counts" && own < theirs / 2) || (name == "genes" && own < theirs * 2 / 3))
                faults.push_back(withCommas(std::llround(own)) + " " + name + " against " +
                                 withCommas(std::llround(theirs)));
            if ((name == "mitochondrial" || name == "spike_ins") && own > std::max(2 * theirs, theirs + 3))
                faults.push_back(decimal(own, 0) + (name == "spike_ins" ? "% spike-ins" : "% mitochondrial counts") +
                                 " against " + decimal(theirs, 0) + "%");
        }
        return faults;
    }

    void judge(Card& card, const std::vector<int>& higher, const Texts& antibodies) const {
        const std::string neighbour = "cluster " + std::to_string(*card.nearest);
        Texts own;
        std::map<std::string, std::size_t> inClass;
        for (const int gene : higher) {
            if (classOf_[gene].empty()) own.push_back(source_.genes().symbols[gene]);
            ++inClass[classOf_[gene]];
        }
        const auto conclude = [&](const char* verdict, const std::string& reason) {
            card.verdict = verdict;
            card.reason = reason;
        };
        if (const Card::Level* score = memberOf(card.levels, "doublet");
            score && score->own >= std::max(doubletLikeScore, 2 * *score->nearest))
            return conclude("doublets", "Its median doublet score is " + decimal(score->own, 2) + ", against " +
                                            decimal(*score->nearest, 2) + " in " + neighbour + ".");
        // One gene can be a stray. In damaged cells a few stand out as the rest are lost, so those need more.
        const Texts faults = faultsOf(card);
        if (!faults.empty() && own.size() < genesOnCard / 2)
            return conclude("poor", "It is like " + neighbour + " with few genes of its own, and its median cell has " +
                                        listOf(faults, faults.size()) + ".");
        for (const auto& [kind, words] : {std::pair{"cell_cycle", "the cell cycle"}, {"stress", "stress"}}) {
            if (inClass[kind] > 1 && 3 * inClass[kind] >= higher.size())
                return conclude("state", "It differs from " + neighbour + " by genes of " + words + ": " +
                                             listOf(card.genes, 4) + ".");
        }
        if (own.size() < 2 && antibodies.empty())
            return conclude("state", "It differs from " + neighbour + " by degree, with " +
                                         (own.empty() ? "no gene" : "only " + own[0]) + " clearly its own.");
        own.resize(std::min<std::size_t>(own.size(), 4));
        appendAll(own, antibodies | std::views::take(2));
        conclude("distinct",
                 listOf(own, own.size()) + (own.size() == 1 ? " sets" : " set") + " it apart from " + neighbour + ".");
    }

    const Source& source_;
    const RankSums& test_;
    const RankSums& antibodyTest_;
    std::vector<Named<double>> levels_;
    Points centres_;
    Texts classOf_;
};

}  // namespace

Evidence weighEvidence(const Source& source, const Cells& cells, const Doublets* doublets, const Space& space,
                       const Markers& markers, const Partitions& partitions) {
    const NamedPartition& current = *partitions.current();
    const int clusters = current.partition->clusters();
    const Weighing weighing(source, cells, doublets, space.points, *current.partition, *markers.find(current.name));
    Evidence evidence;
    evidence.partition = current.name;
    std::vector<Card>& cards = evidence.cards;
    for (int cluster = 0; cluster < clusters; ++cluster)
        cards.push_back(weighing.card(cluster, weighing.nearest(cluster, [](int) { return true; })));

    // Beside their own doublets, which have all their genes and twice the counts, sound cells would look poor.
    const auto isSingle = listFrom(cards, [](const Card& card) { return card.verdict != "doublets"; });
    for (int cluster = 0; cluster < clusters; ++cluster) {
        if (cards[cluster].verdict != "poor" || isSingle[*cards[cluster].nearest]) continue;
        cards[cluster] = weighing.card(cluster, weighing.nearest(cluster, [&](int other) { return isSingle[other]; }));
    }

    // Artefacts are no measure for the others. Of two clusters that are states of each other, the larger stands for
    // both.
    auto stands =
        listFrom(cards, [](const Card& card) { return card.verdict != "poor" && card.verdict != "doublets"; });
    for (int cluster = clusters - 1; cluster >= 0; --cluster) {
        if (!stands[cluster]) continue;
        cards[cluster] = weighing.card(cluster, weighing.nearest(cluster, [&](int other) { return stands[other]; }));
        stands[cluster] = cards[cluster].verdict == "distinct";
    }
    return evidence;
}

}  // namespace cellproof
