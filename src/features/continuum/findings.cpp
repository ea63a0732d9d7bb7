#include "features/continuum/continuum.hpp"

namespace cellproof {
namespace {

/// Puts the continua into words, with the clusters' names.
class ContinuumWords {
public:
    ContinuumWords(const Source& source, const Continua& continua, Texts names)
        : source_(source), continua_(continua), names_(std::move(names)) {}

    model::Finding onBorders() const {
        const Texts gradients = bordersOf(Border::Kind::gradient), thin = bordersOf(Border::Kind::thin),
                    gaps = bordersOf(Border::Kind::gap);
        std::string text;
        const auto list = [&](const std::string& opening, const Texts& pairs, const std::string& meaning) {
            if (!pairs.empty()) text += opening + listOf(pairs, mostListed) + ". " + meaning;
        };
        list("Cuts through a gradient: ", gradients,
             "Cells lie all the way between these, so the line could as well be drawn elsewhere. ");
        list("Nearly a gap: ", thin,
             "A few cells lie between these, which may be in a quick transition, or doublets. ");
        list("Gaps: ", gaps, "");
        text +=
            "A border is a gradient if the cells between the two centres stay at least a quarter as dense as on both "
            "sides.";
        const std::string all = countOf(std::ssize(continua_.borders), "border") + " between neighbouring clusters";
        if (gradients.empty())
            return {"continuum", "The clusters stand apart: no border cuts through a gradient", text};
        return {"continuum",
                withCommas(std::ssize(gradients)) + " of " + all + (gradients.size() == 1 ? " cuts" : " cut") +
                    " through a gradient",
                text};
    }

    model::Finding on(const Continuum& continuum) const {
        const Continuum::Branch& main = continuum.branches.front();
        std::string text = "It runs " + pathOf(main.clusters) + ". " + genesOn(main);
        const Texts sides =
            listFrom(continuum.branches | std::views::drop(1), [&](const auto& side) { return pathOf(side.clusters); });
        if (!sides.empty())
            text += (sides.size() == 1 ? "A branch runs " : "Branches run ") + listOf(sides, mostListed) + ". ";
        text += rootOf(continuum);
        for (const Border& edge : continuum.tree.edges) {
            if (edge.kind == Border::Kind::thin)
                text += "Only a few cells bridge " + pairOf(edge) + ", which is crossed because of your root. ";
        }
        return {"continuum",
                countOf(std::ssize(continuum.tree.clusters), "cluster") + " form a continuum, from " +
                    nameOf(continuum.root) + " to " + nameOf(main.clusters.back()),
                text + "Pseudotime orders " + countOf(continuum.cells, "cell") +
                    " by likeness. That does not show that one kind turns into another."};
    }

    model::Finding onLoneRoot(int cluster) const {
        return {"continuum", "Your root is on no continuum",
                "It is in " + nameOf(cluster) +
                    ", which no gradient joins to another cluster, and pseudotime crosses no "
                    "gap. Choose another root, or recluster these cells to look for a gradient within them."};
    }

private:
    static constexpr std::size_t mostListed = 12;

    std::string nameOf(int cluster) const {
        const std::string number = std::to_string(cluster);
        return names_[cluster] == unresolvedName ? "cluster " + number : names_[cluster] + " (" + number + ")";
    }

    std::string pairOf(const Border& border) const {
        return nameOf(border.clusters[0]) + " | " + nameOf(border.clusters[1]);
    }

    Texts bordersOf(Border::Kind kind) const {
        return listFrom(itemsWhere(continua_.borders, [&](const Border& border) { return border.kind == kind; }),
                        [&](const Border& border) { return pairOf(border); });
    }

    std::string pathOf(std::span<const int> clusters) const {
        std::string path;
        for (const int cluster : clusters) path += (path.empty() ? "" : " → ") + nameOf(cluster);
        return path;
    }

    std::string genesOn(const Continuum::Branch& branch) const {
        constexpr std::size_t most = 4;
        std::string text;
        for (const auto& [shape, opening] : {std::pair{GeneTrend::Shape::falls, "Falling along it: "},
                                             {GeneTrend::Shape::peaks, "Highest on the way: "},
                                             {GeneTrend::Shape::rises, "Rising: "}}) {
            Texts genes;
            for (const GeneTrend& trend : branch.genes) {
                if (trend.shape == shape && genes.size() < most) genes.push_back(source_.geneName(trend.gene));
            }
            if (!genes.empty()) text += opening + listOf(genes) + ". ";
        }
        return text;
    }

    std::string rootOf(const Continuum& continuum) const {
        if (continuum.rootBy == "gene") return "It starts where " + continua_.rootGene + " is highest on it. ";
        if (continuum.rootBy == "cluster" || continuum.rootBy == "cell")
            return "It starts at the " + continuum.rootBy + " that you chose. ";
        return std::string("The root is a guess: its cells ") +
               (continuum.rootBy == "ribosomes" ? "give much of their RNA to ribosomes" : "express many genes") +
               ", as progenitors tend to. To choose it, name a gene of the earliest cells under Clusters, "
               "Continuum, or with --root. ";
    }

    const Source& source_;
    const Continua& continua_;
    Texts names_;
};

/// A count of groups must not pass for a count of types where the groups are stretches of one path.
void qualifySupportedCount(model::Summary& summary, const Partitions& partitions, const Continua& continua) {
    const Partition* supported = partitions.find("supported:medium");
    if (continua.found.empty() || supported == nullptr || *supported != *partitions.current()->partition) return;
    std::size_t stretches = 0;
    for (const Continuum& continuum : continua.found) stretches += continuum.tree.clusters.size();
    for (model::Finding& finding : summary.findings) {
        if (finding.step != "supported") continue;
        finding.title +=
            ", but " + (stretches == supported->clusters() ? "all" : withCommas(stretches)) + " are stretches of " +
            (continua.found.size() == 1 ? "one continuum" : withCommas(std::ssize(continua.found)) + " continua");
        finding.text +=
            " Stretches of a continuum differ in their genes, but no gap parts them, so their number is not "
            "a number of cell types.";
    }
}

void addFindingsOnContinua(model::Summary& summary, const Source& source, const Partitions& partitions,
                           const Names& names, const Continua& continua) {
    const ContinuumWords words(source, continua, names.shown(partitions.current()->name));
    qualifySupportedCount(summary, partitions, continua);
    if (!continua.borders.empty()) summary.findings.push_back(words.onBorders());
    for (const Continuum& continuum : continua.found) summary.findings.push_back(words.on(continuum));
    if (continua.loneRoot) summary.findings.push_back(words.onLoneRoot(*continua.loneRoot));
    if (!continua.rootRefusal.empty())
        summary.findings.push_back({"continuum", "Your root was not used", continua.rootRefusal});
}

}  // namespace

void addContinuumFindings(Catalogue& catalogue) {
    catalogue.part(390, addFindingsOnContinua);
}

}  // namespace cellproof
