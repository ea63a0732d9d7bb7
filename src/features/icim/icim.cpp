#include "refine/icim.hpp"
#include "features/genes/genes.hpp"

namespace cellproof {

struct IcimSettings {
    static constexpr auto place = "/icim";
    Setting<std::string> stop{"similarity",
                              "ICIM stops by",
                              "Similarity rejects a split in which no two cells are alike. Size accepts every split.",
                              {.choices = "similarity size"}};
    Setting<double> maxDistance{0.2,
                                "Closest cells within",
                                "When stopping by similarity, a split needs two cells this close, as 1 − correlation.",
                                {.min = 0, .max = 2}};
    Setting<std::optional<int>> minCells{{},
                                         "Fewest cells to split again",
                                         "By the stopping rule: 20 for similarity, 50 for size.",
                                         {.min = 3, .max = 5000, .empty = "By the stopping rule"}};
    Setting<double> minPeak{2,
                            "Lowest peak of a gene",
                            "A gene must exceed this log2(CPM + 1) in some cell of the population.",
                            {.min = 0, .max = 20}};
    Setting<int> bins{19,
                      "Bins of mean expression",
                      "A gene's dispersion is compared with the others in its bin.",
                      {.min = 1, .max = 200}};
    Setting<int> seeds{100,
                       "Seed genes",
                       "How many of the most dispersed genes start each search, overall and from each list.",
                       {.min = 1, .max = 1000}};
    Setting<Texts> seedLists{
        {}, "Lists of further seeds", "Each list, such as transcription factors, adds its own most dispersed genes."};
    Setting<std::string> exclude{"", "Never seeds",
                                 "Genes that may not start a search, such as those of stress or the cell cycle."};
    Setting<double> correlation{0.5,
                                "Partner correlation",
                                "A seed's partners correlate with it more strongly than this, either way.",
                                {.min = 0.05, .max = 1}};
    Setting<int> leaveOut{2,
                          "Highest cells left out",
                          "The correlation must also hold without this many top cells of each gene.",
                          {.min = 0, .max = 20}};
    Setting<int> minPartners{3, "Fewest partners", "Seeds with fewer are dropped.", {.min = 0, .max = 1000}};
    Setting<double> offBelow{2, "A gene is off below", "In log2(CPM + 1).", {.min = 0.01, .max = 20}};
    Setting<double> minOff{
        0.3, "Lowest share off", "A gene must be off in more than this share of the population.", {.min = 0, .max = 1}};
    Setting<double> maxOff{
        1, "Highest share off", "A gene must be off in less than this share of the population.", {.min = 0, .max = 1}};
    Setting<int> minGenes{
        6, "Fewest genes for a split", "A population with fewer is not split.", {.min = 2, .max = 10000}};
};

namespace {

std::string whyNotSplit(const IcimPopulation& population) {
    if (!population.closest) return "too few genes vary together (" + withCommas(std::ssize(population.genes)) + ")";
    return "no two cells are alike enough on its genes (the closest are " + decimal(*population.closest, 2) + " apart)";
}

/// The genes that ICIM finds, and its tree of splits.
struct IcimGenes : FoundGenes {
    IcimResult found;
    std::vector<Partition> sides;  // For each population: its two sides among all cells, or nothing.

    std::vector<int> genesOrRefusal(const Source& source) const override {
        if (!found.genes.empty()) return found.genes;
        const IcimPopulation& all = found.populations.front();
        throw InputError("ICIM found no genes in " + source.name() + ", because " + whyNotSplit(all) +
                         ". Under Genes, " +
                         (all.closest ? "raise “Closest cells within” (/icim/max_distance)"
                                      : "lower “Partner correlation” (/icim/correlation)") +
                         ", or set the gene source to variable, which suits shallow droplet data better.");
    }

    std::string howFound(MethodsText& text) const override {
        return "by iterative clustering (ICIM; " +
               text.cite("Li et al. 2017",
                         "Classifying Drosophila olfactory projection neuron subtypes by single-cell RNA sequencing. "
                         "Cell 171:1206.") +
               ")";
    }

    std::vector<NamedPartition> partitions() const override {
        std::vector<NamedPartition> named;
        for (std::size_t place = 0; place < sides.size(); ++place) {
            if (!found.populations[place].split()) continue;
            named.push_back({"icim:" + std::to_string(place),
                             "ICIM's split of " + countOf(found.populations[place].cells, "cell"), &sides[place]});
        }
        return named;
    }
};

IcimOptions icimOptionsOf(const Source& source, const IcimSettings& settings, Texts& notes) {
    const bool bySize = settings.stop() == "size";
    IcimOptions options{.normalise = source.hasCounts(),
                        .minPeak = settings.minPeak(),
                        .bins = settings.bins(),
                        .seeds = settings.seeds(),
                        .correlation = settings.correlation(),
                        .leaveOut = settings.leaveOut(),
                        .minPartners = settings.minPartners(),
                        .offBelow = settings.offBelow(),
                        .minOff = settings.minOff(),
                        .maxOff = settings.maxOff(),
                        .minGenes = settings.minGenes(),
                        .maxDistance = bySize ? std::nullopt : std::optional(settings.maxDistance()),
                        .minCells = settings.minCells().value_or(bySize ? 50 : 20)};
    const auto read = [&](const std::string& text, const std::string& name) {
        const GeneList list = source.readGenes(text);
        list.reportUnknown(name, notes);
        return list.ascending();
    };
    for (const std::string& list : settings.seedLists())
        options.seedLists.push_back(read(list, "seed list " + std::to_string(options.seedLists.size() + 1)));
    options.excluded = read(settings.exclude(), "“Never seeds”");
    return options;
}

Partition sidesOf(const IcimPopulation& population, const std::vector<int>& learning, int cells) {
    if (!population.split()) return {};
    std::vector<int> sideOf(cells, unassigned), sizes;
    for (const std::vector<int>& side : population.sides) {
        for (const int cell : side) sideOf[learning[cell]] = static_cast<int>(sizes.size());
        sizes.push_back(static_cast<int>(side.size()));
    }
    return {ClusterNumbers(sideOf), sizes};
}

IcimGenes findIcimGenes(const Source& source, const IcimSettings& settings, const LearningSettings& learn,
                        const Seeds& seeds, const Cells& cells, const Task& task) {
    IcimGenes result;
    const std::vector<int> learning = learn.choose(source, cells, seeds, result.notes, task.quiet());
    if (learning.size() > mostIcimCells) {
        throw InputError("ICIM compares every pair of cells, so it learns on at most " + withCommas(mostIcimCells) +
                         ", not " + withCommas(std::ssize(learning)) +
                         ". Under Genes, set “Learn on a sample of” (/genes/learn/cells) to 2,000, say. "
                         "The genes are then applied to all cells.");
    }
    const IcimOptions options = icimOptionsOf(source, settings, result.notes);
    if (!options.normalise) {
        result.notes.emplace_back("The values were normalised already, so ICIM's thresholds apply to log2(value + 1).");
    }
    result.found = icim(cells.counts.selectCells(learning), options, task);
    for (const IcimPopulation& population : result.found.populations) {
        result.sides.push_back(sidesOf(population, learning, cells.count()));
    }
    return result;
}

void describeIcim(model::Summary& summary, const IcimGenes& icim) {
    const IcimResult& found = icim.found;
    auto& list = summary.icim.emplace().populations;
    for (const IcimPopulation& population : found.populations) {
        list.push_back({population.parent, population.cells, static_cast<int>(population.genes.size()),
                        population.closest, icim.sides[list.size()].sizes});
        if (!population.split()) list.back().stopped = whyNotSplit(population);
    }
    const auto splits = std::ranges::count_if(found.populations, &IcimPopulation::split);
    if (splits == 0) return;
    summary.findings.push_back({"genes", "ICIM found " + countOf(std::ssize(found.genes), "gene"),
                                "They come from " + countOf(splits, "split") + " of " +
                                    countOf(found.populations.front().cells, "cell") +
                                    ". Each split looks afresh for genes that vary together among its own cells."});
}

Answer genesOfSplit(std::string_view number, const Source& source, const IcimGenes& icim) {
    const std::size_t place = placeIn(number);
    if (place >= icim.found.populations.size()) return NoAnswer::noSuchThing;
    return answerOf(selectFrom(source.genes().symbols, icim.found.populations[place].genes));
}

constexpr auto transferIcim = [](auto fields, auto& icim) {
    transferGenes(fields, icim.found.genes);
    int place = 0;
    fields.list("populations", icim.found.populations, [&](auto own, auto& population) {
        if (own.has("parent", population.parent)) own.value("parent", *population.parent, 0, place - 1);
        own.value("cells", population.cells, 1, own.cells());
        transferGenes(own, population.genes);
        if (own.has("closest", population.closest)) own.value("closest", *population.closest);
        own.whenRead(icim, [](IcimGenes& read) { read.sides.emplace_back(); });
        if (own.has("sides", population.split())) {
            own.partition("sides", icim.sides[place], Unassigned::allowed);
            own.require("sides", icim.sides[place].clusters() == 2);
            own.places("larger_side", population.sides[0], own.cells());
            own.places("smaller_side", population.sides[1], own.cells());
        }
        ++place;
    });
    fields.require("populations", place > 0);
};

}  // namespace

void addIcim(Catalogue& catalogue) {
    catalogue.settings<IcimSettings>(80);
    catalogue
        .stage({.place = 160,
                .name = "icim",
                .title = "Splitting the cells to find genes",
                .wanted = [](const Study& study) { return study.settings<GeneSettings>().source() == "icim"; },
                .cost =
                    [](const Workload& size) {
                        return 6e-7 * size.entries * std::min(1.0, mostIcimCells / (size.cells + 1));
                    },
                .partitions = Stage::Gives::clusters},
               findIcimGenes)
        .saved(transferIcim);
    catalogue.part(160, describeIcim);
    catalogue.query("icim/genes/", genesOfSplit);
    catalogue.part(120, [](PageContents& page) {
        for (std::size_t place = 0; page.summary.icim && place < page.summary.icim->populations.size(); ++place)
            page.always.push_back("icim/genes/" + std::to_string(place));
    });
}

}  // namespace cellproof
