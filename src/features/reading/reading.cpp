#include "features/reading/reading.hpp"

#include "base/sha256.hpp"
#include "io/sample_values.hpp"
#include "matrix/gene_selection.hpp"
#include "prep/mitochondrial_genes.hpp"
#include "prep/quantile.hpp"
#include "prep/spike_ins.hpp"

namespace cellproof {
namespace {

constexpr int cellsPerDigest = 1024;

/// Side by side, because each step of a hash waits for the last.
std::pair<std::uint64_t, std::uint64_t> hashesOfTwo(std::span<const std::uint8_t> first,
                                                    std::span<const std::uint8_t> second, Seed seed) {
    const auto step = [](std::uint64_t hash, std::uint8_t byte) { return (hash ^ byte) * 0x100000001b3; };
    const auto common = static_cast<int>(std::min(first.size(), second.size()));
    std::uint64_t one = seed.value, other = seed.value;
    for (int at = 0; at < common; ++at) {
        one = step(one, first[at]);
        other = step(other, second[at]);
    }
    return {mixBits(std::accumulate(first.begin() + common, first.end(), one, step)),
            mixBits(std::accumulate(second.begin() + common, second.end(), other, step))};
}

/// Sorts cells by a seeded hash of their counts. Neither the order of the files nor the names of the samples,
/// which may be the labels, can then reach a result.
std::vector<int> shuffledOrder(const CountMatrix& counts, Seed seed, const Task& task) {
    constexpr int cellsHashedTogether = 64;
    std::vector<std::uint64_t> hashes(counts.cells());
    task.forEachBlock(counts.cells(), cellsHashedTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; cell += 2) {
            const int other = std::min(cell + 1, end - 1);
            std::tie(hashes[cell], hashes[other]) = hashesOfTwo(counts.bytes(cell), counts.bytes(other), seed);
        }
    });
    return placesSortedBy(counts.cells(), [&](int cell) { return hashes[cell]; });
}

std::string digestOfCounts(const CountMatrix& counts, const Genes& genes, const Task& task) {
    constexpr int lanes = 4;
    std::vector<std::string> blocks((counts.cells() + cellsPerDigest - 1) / cellsPerDigest);
    task.forEachBlock(counts.cells(), lanes * cellsPerDigest, [&](int begin, int end, int) {
        std::array<int, lanes> taken{};
        const auto digests = Sha256::hexOfFour([&](int lane, std::vector<std::uint8_t>& bytes) {
            const int cell = begin + lane * cellsPerDigest + taken[lane];
            if (taken[lane] == cellsPerDigest || cell >= end) return false;
            ++taken[lane];
            const std::span row = counts.bytes(cell);
            appendAll(bytes, std::bit_cast<std::array<std::uint8_t, 8>>(std::uint64_t{row.size()}));
            appendAll(bytes, row);
            return true;
        });
        std::copy_n(digests.begin(), (end - begin - 1) / cellsPerDigest + 1, &blocks[begin / cellsPerDigest]);
    });
    Sha256 digest;
    for (const std::string& symbol : genes.symbols) digest.addText(symbol);
    for (const std::string& block : blocks) digest.addText(block);
    return digest.hex();
}

/// Gives each cell's total with its spike-ins.
std::vector<double> measureSpikeIns(Loaded& loaded, const CountMatrix& withSpikeIns, const Task& task) {
    CellMeasures whole = measureCells(withSpikeIns, loaded.spikeIns, task);
    loaded.measures.spikeInPercent = std::move(whole.mitochondrialPercent);
    loaded.notes.push_back(countOf(std::ssize(loaded.spikeIns), "row") + " of spike-ins, with " +
                           decimal(median(loaded.measures.spikeInPercent), 1) +
                           "% of the median cell's counts, are left out. Their share is a quality measure.");
    return std::move(whole.total);
}

/// The shuffle puts equal cells side by side. Cells with very few genes can be equal by chance.
void noteCopies(Loaded& loaded) {
    const CountMatrix& counts = loaded.counts;
    int copies = 0;
    for (int cell = 1; cell < counts.cells(); ++cell)
        copies += counts.detected(cell) > 10 && std::ranges::equal(counts.bytes(cell), counts.bytes(cell - 1));
    if (copies == 0) return;
    loaded.notes.push_back(
        "The input repeats cells: " + withCommas(copies) + " of " + withCommas(counts.cells()) +
        " have exactly the counts of another. The supported clusters count each once, but markers and "
        "comparisons do not. Remove the copies if they are a mistake.");
}

Loaded load(const Files& files, const SpikeInChoice& spikeIns, const SampleSize& size, const Seeds& seeds,
            const MitochondrialChoice& choice, const Task& task) {
    const int wanted = size.cells().value_or(files.cells());
    const std::vector<int> cells = Random(seeds.of("sample")).sample(files.cells(), wanted);
    auto [counts, antibodies] = files.read(cells, task.part(0, 0.8));
    Loaded loaded;
    const bool logged = files.values() == ValueKind::logged;
    if (logged) {
        for (int cell = 0; cell < counts.cells(); ++cell)
            counts.forEachEntry(cell, [&](int, float value) { loaded.totalInFile += value; });
        counts = withoutLogarithm(counts, files.logBase(), task.part(0.8, 0.85));
    }
    if (spikeIns.dropSpikeIns()) loaded.spikeIns = findSpikeIns(files.genes());
    const CountMatrix own = loaded.spikeIns.empty() ? counts : withoutGenes(counts, loaded.spikeIns, task.quiet());
    const std::vector<int> order = shuffledOrder(own, seeds.of("shuffle"), task.part(0.85, 0.88));
    loaded.counts = own.selectCells(order).inReadingOrder(task.quiet());
    loaded.withSpikeIns = counts.selectCells(order);
    loaded.antibodies = antibodies.selectCells(order);
    loaded.origin = selectFrom(cells, order);
    const GeneList mitochondrial = choice.find(files);
    loaded.measures = measureCells(loaded.counts, mitochondrial.genes, task.part(0.88, 0.91));
    const CountMatrix whole =
        loaded.spikeIns.empty() ? loaded.counts : loaded.withSpikeIns.inReadingOrder(task.quiet());
    const std::vector<double> totals =
        loaded.spikeIns.empty() ? loaded.measures.total : measureSpikeIns(loaded, whole, task.quiet());
    if (!logged) loaded.totalInFile = std::accumulate(totals.begin(), totals.end(), 0.0);
    loaded.digest = digestOfCounts(whole, files.genes(), task.part(0.91, 1));
    noteCopies(loaded);
    if (wanted < files.cells())
        loaded.notes.push_back("This is a uniform sample of " + withCommas(wanted) + " of the " +
                               countOf(files.cells(), "cell") + ".");
    mitochondrial.reportUnknown("your mitochondrial genes", loaded.notes);
    if (!mitochondrial.genes.empty()) return loaded;
    loaded.notes.emplace_back(
        "No mitochondrial gene was found, so no cell is judged by them. If the data have some, name them under "
        "Quality (/filter/mitochondrial_genes).");
    return loaded;
}

model::Inspection inspect(const Study& study, const Files& files, const Loaded& loaded) {
    const std::vector<model::Key> keys = study.seal().keys();
    const CountMatrix& counts = loaded.withSpikeIns;
    model::Inspection found{counts.cells(),
                            counts.cells(),
                            counts.genes(),
                            counts.nonzeros(),
                            loaded.totalInFile,
                            *study.seal().levelsOf("sample"),
                            keys.empty() ? 0 : keys.front().labelled,
                            files.notes(study)};
    for (const SampleSurvey& matrix : files.matrices()) {
        if (!matrix.droplets) continue;
        found.cells += matrix.droplets->barcodes - matrix.cells;
        found.nonzeros += matrix.droplets->entriesLeftOut;
        found.totalCounts += matrix.droplets->totalLeftOut;
    }
    appendAll(found.notes, loaded.notes);
    return found;
}

void sayWhatWasRead(MethodsText& text, const Study& study, const Files& files, const PlanName& plan, const Seeds& seeds,
                    const Loaded& loaded) {
    text.say("We analysed " + files.countOfCells(files.cells()) + " and " + countOf(files.genes().count(), "gene") +
             " from " + countOf(std::ssize(*study.seal().levelsOf("sample")), "sample") + " with Cellproof (plan " +
             inQuotes(plan.name()) + ", seed " + std::to_string(seeds.seed()) + ")");
    if (std::ranges::any_of(files.matrices(), [](const SampleSurvey& matrix) { return matrix.droplets.has_value(); }))
        text.say("Cells were told from empty droplets by their total counts");
    if (!loaded.spikeIns.empty()) text.say(countOf(std::ssize(loaded.spikeIns), "spike-in") + " were left out");
    if (loaded.counts.cells() < files.cells())
        text.say("A uniform sample of " + countOf(loaded.counts.cells(), "cell") + " was drawn");
}

}  // namespace

bool reachesLeiden(const Study& study) {
    return study.settings<Extent>().until() != "kmeans";
}

bool reachesEnd(const Study& study) {
    return !study.settings<Extent>().until();
}

GeneList MitochondrialChoice::find(const Source& source) const {
    const Genes& genes = source.genes();
    if (!mitochondrialGenes()) return {findMitochondrialGenes(genes)};
    GeneList list = source.readGenes(*mitochondrialGenes());
    std::erase_if(list.unknown, [&](const std::string& name) {
        if (name.size() < 2 || !name.ends_with('*')) return false;
        const std::string start = lowerCase(name.substr(0, name.size() - 1));
        const std::vector<int> found = placesWhere(genes.count(), [&](int gene) {
            return lowerCase(genes.symbols[gene]).starts_with(start) || lowerCase(genes.ids[gene]).starts_with(start);
        });
        appendAll(list.genes, found);
        return !found.empty();
    });
    std::ranges::sort(list.genes);
    list.genes.erase(std::ranges::unique(list.genes).begin(), list.genes.end());
    return list;
}

void addReading(Catalogue& catalogue) {
    catalogue.settings<Extent>(13);
    catalogue.settings<MitochondrialChoice>(31);
    catalogue.settings<SpikeInChoice>(31);
    catalogue.stage({.place = 100,
                     .name = "read",
                     .title = "Reading the counts",
                     .cost = [](const Workload& size) { return 5e-8 * size.entriesRead; }},
                    load);
    catalogue.query("inspection", inspect);
    catalogue.part(100, sayWhatWasRead);
    catalogue.part(100, scriptReading);
}

}  // namespace cellproof
