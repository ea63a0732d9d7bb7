#include "study/stages/loaded.hpp"

#include <algorithm>
#include <numeric>

#include "base/select.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "io/sample_values.hpp"
#include "study/design.hpp"
#include "study/stages/mitochondrial_choice.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int cellsPerItem = 1024;

/// Sorts cells by a seeded hash of their counts. Neither the order of the files nor the names of the samples,
/// which may be the labels, can then reach a result.
std::vector<int> shuffledOrder(const CountMatrix& counts, Seed seed, const Task& task) {
    constexpr int cellsHashedTogether = 64;
    std::vector<std::uint64_t> hashes(counts.cells());
    task.forEachBlock(counts.cells(), cellsHashedTogether, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            std::uint64_t hash = seed.value;
            for (const std::uint8_t byte : counts.bytes(cell)) hash = (hash ^ byte) * 0x100000001b3;
            hashes[cell] = mixBits(hash);
        }
    });
    std::vector<int> order(counts.cells());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int cell) { return hashes[cell]; });
    return order;
}

std::string digestOfCounts(const CountMatrix& counts, const Genes& genes, const Task& task) {
    std::vector<std::string> blocks((counts.cells() + cellsPerItem - 1) / cellsPerItem);
    task.forEachBlock(counts.cells(), cellsPerItem, [&](int begin, int end, int) {
        Sha256 block;
        for (int cell = begin; cell < end; ++cell) block.addValues(counts.bytes(cell));
        blocks[begin / cellsPerItem] = block.hex();
    });
    Sha256 digest;
    for (const std::string& symbol : genes.symbols) digest.addText(symbol);
    for (const std::string& block : blocks) digest.addText(block);
    return digest.hex();
}

std::shared_ptr<const StageResult> load(const Study& study, const Task& task) {
    const Survey& survey = study.survey();
    const int available = static_cast<int>(survey.cellIds.size());
    const int wanted = study.plan().optionalInteger("/cells").value_or(available);
    const std::vector<int> cells = Random(study.plan().seed("sample")).sample(available, wanted);
    auto [counts, antibodies] = readValues(survey, cells, task.part(0, 0.8));
    auto loaded = std::make_shared<Loaded>();
    const bool logged = survey.values == ValueKind::logged;
    if (logged) {
        for (int cell = 0; cell < counts.cells(); ++cell)
            counts.forEachEntry(cell, [&](int, float value) { loaded->totalInFile += value; });
        counts = withoutLogarithm(counts, survey.logBase, task.part(0.8, 0.85));
    }
    const std::vector<int> order = shuffledOrder(counts, study.plan().seed("shuffle"), task.part(0.85, 0.88));

    loaded->counts = counts.selectCells(order);
    loaded->antibodies = antibodies.selectCells(order);
    loaded->origin = selectFrom(cells, order);
    const GeneList mitochondrial = mitochondrialGenesOf(study);
    loaded->measures = measureCells(loaded->counts, mitochondrial.genes, task.part(0.88, 0.91));
    if (!logged)
        loaded->totalInFile = std::accumulate(loaded->measures.total.begin(), loaded->measures.total.end(), 0.0);
    loaded->digest = digestOfCounts(loaded->counts, survey.genes, task.part(0.91, 1));
    if (wanted < available) {
        loaded->notes.push_back("This is a uniform sample of " + withCommas(wanted) + " of the " +
                                countOf(available, "cell") + ".");
    }
    reportMitochondrialGenes(mitochondrial, loaded->notes);
    return loaded;
}

}  // namespace

const Stage Loaded::stage{
    .name = "read",
    .title = "Reading the counts",
    .settings = {"/read", "/design", "/seed", "/cells", "/filter/mitochondrial_genes"},
    .cost = [](const Workload& size) { return 5e-8 * size.entriesRead; },
    .run = load,
};

Answer Loaded::answer(const Study& study, std::string_view query) const {
    if (query != "inspection") return {};
    const auto& keys = study.keys().sealed;
    std::vector<std::string> allNotes = study.survey().notes;
    for (const Guess& guess : study.survey().guesses) allNotes.push_back(guess.sentence());
    if (const std::string design = designSentence(study.survey(), study.plan()); !design.empty())
        allNotes.push_back(design);
    std::int64_t barcodes = counts.cells();
    std::int64_t nonzeros = counts.nonzeros();
    double total = totalInFile;
    for (const SampleSurvey& sample : study.survey().samples) {
        if (!sample.droplets) continue;
        barcodes += sample.droplets->barcodes - sample.cells;
        nonzeros += sample.droplets->entriesLeftOut;
        total += sample.droplets->totalLeftOut;
    }
    allNotes.insert(allNotes.end(), notes.begin(), notes.end());
    return jsonText({{"cells", barcodes},
                     {"cells_kept", counts.cells()},
                     {"genes", counts.genes()},
                     {"nonzeros", nonzeros},
                     {"total_counts", total},
                     {"samples", study.survey().sampleOf.levels},
                     {"labelled", keys.empty() ? 0 : keys.front().labelled()},
                     {"notes", allNotes}});
}

}  // namespace cellproof
