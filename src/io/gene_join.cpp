#include "io/gene_join.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/weighted_loop.hpp"

namespace cellproof {
namespace {

bool hasIdsAndSymbols(const OpenedSample& sample) {
    return sample.genes().ids != sample.genes().symbols;
}

/// An id that a database keeps for one gene, even when the gene gets another symbol.
bool isStableId(std::string_view id) {
    return isEnsemblId(id) || id.starts_with("FBgn") || id.starts_with("WBGene");
}

/// An id that stands for different genes in two samples, as running numbers do, in words. Empty if there is none.
std::string findContradiction(std::span<const OpenedSample> samples) {
    std::unordered_map<std::string_view, std::string_view> symbolOf;
    std::unordered_set<std::string_view> symbols;
    for (const OpenedSample& sample : samples) {
        if (!hasIdsAndSymbols(sample)) continue;
        const Genes& genes = sample.genes();
        std::unordered_map<std::string_view, int> uses;
        for (const std::string& id : genes.ids) ++uses[withoutVersion(id)];
        int shared = 0;
        int moved = 0;
        std::string example;
        for (int gene = 0; gene < genes.count(); ++gene) {
            const std::string& symbol = genes.symbols[gene];
            const auto known = symbolOf.find(withoutVersion(genes.ids[gene]));
            if (known == symbolOf.end() || uses[known->first] > 1 || symbol == genes.ids[gene]) continue;
            ++shared;
            const bool isRenamed = isStableId(known->first) && !symbols.contains(symbol);
            if (isRenamed || lowerCase(known->second) == lowerCase(symbol)) continue;
            example = excerpt(genes.ids[gene]) + " is " + symbol + " in " + sample.file + ", but " +
                      std::string(known->second) + " in another sample";
            // Between releases of a reference, a few symbols do move to another stable id.
            if (!isStableId(known->first)) return example;
            ++moved;
        }
        if (10 * moved > shared) return example;
        for (int gene = 0; gene < genes.count(); ++gene) {
            if (genes.symbols[gene] == genes.ids[gene]) continue;
            symbolOf.try_emplace(withoutVersion(genes.ids[gene]), genes.symbols[gene]);
            symbols.insert(genes.symbols[gene]);
        }
    }
    return "";
}

/// A sample that has symbols alone, beside one that has ids too. Null if there is none.
const OpenedSample* findSampleWithoutIds(std::span<const OpenedSample> samples) {
    const auto full = std::ranges::find_if(samples, hasIdsAndSymbols);
    if (full == samples.end()) return nullptr;
    const std::unordered_set<std::string_view> symbols(full->genes().symbols.begin(), full->genes().symbols.end());
    for (const OpenedSample& sample : samples) {
        if (hasIdsAndSymbols(sample)) continue;
        const auto found = std::ranges::count_if(
            sample.genes().ids, [&](const std::string& name) { return symbols.contains(name) && !isStableId(name); });
        if (2 * found > std::min(sample.genes().count(), full->genes().count())) return &sample;
    }
    return nullptr;
}

/// What a gene is joined on: its name, made unique with its symbol and its turn where names repeat.
std::vector<std::string> joinKeys(const Genes& genes, bool bySymbol) {
    std::vector<std::string> keys;
    std::unordered_map<std::string, int> uses(genes.ids.size());
    for (const std::string& name : bySymbol ? genes.symbols : genes.ids)
        ++uses[keys.emplace_back(withoutVersion(name))];
    std::unordered_map<std::string, int> turns;
    for (int gene = 0; gene < genes.count(); ++gene) {
        std::string& key = keys[gene];
        if (uses[key] == 1) continue;
        if (!bySymbol) key += '\n' + genes.symbols[gene];
        // The first keeps its key, since another sample may list it alone.
        if (const int turn = ++turns[key]; turn > 1) key += '\n' + std::to_string(turn);
    }
    return keys;
}

/// The genes that any sample lists, in the order in which they first appear.
struct AllGenes {
    Genes genes;
    std::vector<std::vector<int>> ofSample;  // Each sample's genes, as places in `genes`.
    std::vector<std::size_t> samplesWith;
};

AllGenes listAllGenes(std::span<const OpenedSample> samples, bool bySymbol) {
    AllGenes all;
    std::unordered_map<std::string, int> placeOf(samples[0].genes().ids.size());
    for (const OpenedSample& sample : samples) {
        std::vector<int>& places = all.ofSample.emplace_back();
        bool sharesAny = false;
        for (std::string& key : joinKeys(sample.genes(), bySymbol)) {
            const std::size_t gene = places.size();
            const auto [known, isNew] = placeOf.try_emplace(std::move(key), all.genes.count());
            const int place = places.emplace_back(known->second);
            if (isNew) {
                all.genes.ids.emplace_back();
                all.genes.symbols.emplace_back();
                all.samplesWith.push_back(0);
            }
            const bool hasBoth = sample.genes().ids[gene] != sample.genes().symbols[gene];
            if (isNew || (hasBoth && all.genes.ids[place] == all.genes.symbols[place])) {
                all.genes.ids[place] = sample.genes().ids[gene];
                all.genes.symbols[place] = sample.genes().symbols[gene];
            }
            sharesAny |= ++all.samplesWith[place] == all.ofSample.size();
        }
        if (sharesAny) continue;
        const auto example = [&](const Genes& genes) { return excerpt((bySymbol ? genes.symbols : genes.ids)[0]); };
        throw InputError(sample.file + " has gene " + (bySymbol ? "symbols" : "ids") + " such as " +
                         example(sample.genes()) + ", and shares none with the samples before it: " + samples[0].file +
                         " has " + example(samples[0].genes()) +
                         ". Open them separately, or count them against the same reference.");
    }
    return all;
}

/// For each gene, the share of cells that have it, among the samples that list it.
std::vector<double> detectionRates(std::span<const OpenedSample> samples, const AllGenes& all, const Task& task) {
    std::vector<double> weights;
    for (const OpenedSample& sample : samples) weights.push_back(static_cast<double>(sample.survey.entries + 1));
    std::vector<std::vector<int>> detected(samples.size());
    forEachWeighted(weights, task, [&](std::size_t s, const Task& own) {
        detected[s].resize(samples[s].genes().count());
        watchValues(samples[s].survey, own, [&](int, int gene, float) { ++detected[s][gene]; });
    });
    std::vector<double> rates(all.genes.count());
    std::vector<double> cells(all.genes.count());
    for (std::size_t s = 0; s < samples.size(); ++s) {
        for (std::size_t gene = 0; gene < detected[s].size(); ++gene) {
            rates[all.ofSample[s][gene]] += detected[s][gene];
            cells[all.ofSample[s][gene]] += samples[s].survey.cells;
        }
    }
    std::ranges::transform(rates, cells, rates.begin(), std::divides());
    return rates;
}

/// Why the sample's table seems to list what was measured, and not just what was detected. Empty if nothing says so.
std::string signOfOwnPanel(std::span<const int> listed, std::span<const double> rates, std::span<const int> commonest) {
    const auto silent = std::ranges::count_if(listed, [&](int gene) { return rates[gene] == 0; });
    if (50 * silent > std::ssize(listed)) {
        return " lists " + countOf(silent, "gene") + " that no cell has, so its table is a whole reference or panel.";
    }
    // A treatment can switch on a few genes in all cells, but no tissue lacks many of another's commonest genes.
    if (20 * (rates.size() - listed.size()) <= rates.size()) return "";
    const std::unordered_set<int> own(listed.begin(), listed.end());
    const auto lacking = std::ranges::count_if(commonest, [&](int gene) { return !own.contains(gene); });
    if (20 * lacking <= std::ssize(commonest)) return "";
    return " lacks " + withCommas(lacking) + " of the " + countOf(std::ssize(commonest), "commonest gene") +
           ", so it seems to be of another panel.";
}

/// Whether each gene is kept: it is, unless a sample that lacks it did not measure it.
std::vector<bool> decideKeptGenes(std::span<const OpenedSample> samples, const AllGenes& all, const Choices& choices,
                                  Survey& survey, const Task& task) {
    const int genes = all.genes.count();
    const std::vector<double> rates = detectionRates(samples, all, task);
    std::vector<int> commonest = placesSortedBy(genes, [&](int gene) { return -rates[gene]; });
    commonest.resize(std::clamp(genes / 10, std::min(genes, 200), genes));

    Guess guess{.name = "unlisted-genes",
                .title = "Genes that a sample does not list",
                .value = "zero",
                .options = {"zero", "unmeasured"},
                .reason = "The samples seem to list only the genes that they detected."};
    std::vector<bool> isPanel;
    for (std::size_t s = 0; s < samples.size(); ++s) {
        const bool lacksAny = std::ssize(all.ofSample[s]) < genes;
        const std::string sign = lacksAny ? signOfOwnPanel(all.ofSample[s], rates, commonest) : "";
        isPanel.push_back(!sign.empty());
        if (sign.empty() || guess.value != "zero") continue;
        guess.value = "unmeasured";
        guess.reason = samples[s].file + sign;
    }
    const bool areZero = decide(guess, choices, survey.guesses) == "zero";
    if (choices.contains(guess.name)) isPanel.assign(samples.size(), !areZero);

    std::vector<int> panelsWith(genes);
    for (std::size_t s = 0; s < samples.size(); ++s) {
        for (const int gene : all.ofSample[s]) panelsWith[gene] += isPanel[s];
    }
    const auto panels = std::ranges::count(isPanel, true);
    std::vector<bool> kept;
    for (const int count : panelsWith) kept.push_back(count == panels);
    return kept;
}

std::string describeGeneJoin(int kept, int shared, int listed) {
    const std::string start = "The samples have different gene tables";
    if (kept == shared) {
        return start + ", so they are joined on the " + countOf(kept, "gene") + " that all have, out of " +
               withCommas(listed) + ".";
    }
    return start + ". Of their " + countOf(listed, "gene") + ", " + withCommas(kept) + " are kept, and " +
           withCommas(kept - shared) + " of those count as zero where a sample does not list them.";
}

}  // namespace

std::string_view withoutVersion(std::string_view id) {
    const std::size_t dot = id.find_last_not_of("0123456789");
    return isEnsemblId(id) && id[dot] == '.' ? id.substr(0, dot) : id;
}

void joinGenes(std::span<OpenedSample> samples, const Choices& choices, Survey& survey, const Task& task) {
    if (std::ranges::all_of(samples, [&](const OpenedSample& sample) {
            return sample.table == samples[0].table || sample.genes() == samples[0].genes();
        })) {
        survey.genes = samples[0].genes();
        return;
    }
    const std::string contradiction = findContradiction(samples);
    const OpenedSample* withoutIds = findSampleWithoutIds(samples);
    AllGenes all = listAllGenes(samples, !contradiction.empty() || withoutIds != nullptr);
    if (!contradiction.empty()) {
        all.genes.ids = all.genes.symbols;
        survey.notes.push_back("Genes are joined by symbol, because their ids cannot be trusted: " + contradiction +
                               ".");
    } else if (withoutIds != nullptr) {
        survey.notes.push_back("Genes are joined by symbol, because " + withoutIds->file + " has no gene ids.");
    }

    const int listed = all.genes.count();
    const auto shared = static_cast<int>(std::ranges::count(all.samplesWith, samples.size()));
    const std::vector<bool> kept =
        shared == listed ? std::vector(listed, true) : decideKeptGenes(samples, all, choices, survey, task);
    std::vector<int> joined(listed, unassigned);
    for (int gene = 0; gene < listed; ++gene) {
        if (!kept[gene]) continue;
        joined[gene] = survey.genes.count();
        survey.genes.ids.push_back(std::move(all.genes.ids[gene]));
        survey.genes.symbols.push_back(std::move(all.genes.symbols[gene]));
    }
    for (std::size_t s = 0; s < samples.size(); ++s) {
        if (samples[s].survey.geneOfFeature.empty())
            samples[s].survey.geneOfFeature = allPlaces(samples[s].survey.genes);
        for (int& gene : samples[s].survey.geneOfFeature) {
            if (gene != unassigned) gene = joined[all.ofSample[s][gene]];
        }
    }
    if (shared < listed) survey.notes.push_back(describeGeneJoin(survey.genes.count(), shared, listed));
}

}  // namespace cellproof
