#include "features/genes/gene_classes.hpp"
#include "features/space/space.hpp"
#include "prep/quantile.hpp"
#include "refine/sample_differences.hpp"

namespace cellproof {
namespace {

// Harmony has a soft cluster for every 30 cells, so it can estimate nothing for a smaller sample.
constexpr int fewestCellsInUsualSample = 30;
// Samples that fall into two equal sets, as under two treatments, mix at about a half, and those that are alike at 1.
constexpr double mixedFrom = 0.75;

Integration decideOnIntegration(const Source& source, const BatchSettings& settings, const GeneSettings& geneSettings,
                                const Units& units, const Seeds& seeds, const Cells& cells, const GeneChoice& genes,
                                const Task& task) {
    Integration integration;
    integration.take(settings, units);
    if (settings.column()) {
        if (settings.column.column == nullptr) throw InputError(settings.column.whyMissing);
        integration.corrects = true;
        return integration;
    }
    const auto decided = [&](bool corrects, const std::string& reason) {
        integration.corrects = corrects;
        integration.reason = reason;
        return integration;
    };
    if (integration.column.select(cells.origin).levels.size() > mostBatches)
        return decided(false, "There are more than " + withCommas(mostBatches) + ".");
    const Partition samples = integration.batchesOf(cells.origin).partition;
    if (samples.clusters() < 2 || median({samples.sizes.begin(), samples.sizes.end()}) < fewestCellsInUsualSample)
        return decided(false, "Most have fewer than " + countOf(fewestCellsInUsualSample, "cell") +
                                  ", too few to tell their own effect from their cell types.");

    auto [mixing, between, markers] = compareSamples(cells.counts, samples, genes.features.genes,
                                                     geneSettings.options(source), seeds.of("samples"), task);
    const std::vector<int> sexGenes = genesOfClass("sex", source);
    std::erase_if(markers, [&](int gene) { return std::ranges::binary_search(sexGenes, gene); });
    const std::string measured =
        "Where they overlap most, in a tenth of the cells, they do so " + percent(mixing) + " as much as by chance. ";
    if (between > 0.5 && !markers.empty()) {
        markers.resize(std::min<std::size_t>(markers.size(), 4));
        return decided(false, "They hold different kinds of cell, as sorted tubes or tumours do: " + percent(between) +
                                  " of the variation between populations lies between them, in genes such as " +
                                  listOf(selectFrom(source.genes().symbols, markers), 4) +
                                  ". Correcting would merge those.");
    }
    if (mixing >= mixedFrom)
        return decided(
            false,
            measured + "A technical effect would move every cell, so what differs between them is taken as real.");
    return decided(true, measured +
                             "So cells of every kind fall apart by sample. Clusters and maps use the corrected "
                             "components, and markers and comparisons the unchanged counts.");
}

void describeDecision(model::Summary& summary, const Integration& integration) {
    summary.integration = model::Integration{integration.corrects, integration.sources, integration.reason};
    if (integration.reason.empty()) return;
    summary.findings.push_back({"batches",
                                integration.corrects ? "The samples were integrated, by " + integration.inWords()
                                                     : "The samples were not integrated",
                                integration.reason +
                                    " To overrule this, choose under Clusters, Integration, or give --batch " +
                                    (integration.corrects ? "none." : "COLUMN.")});
}

}  // namespace

void Integration::take(const BatchSettings& settings, const Units& units) {
    column = settings.column.column ? *settings.column.column : units.crossed();
    sources = settings.column() ? Texts{*settings.column()} : units.names();
}

bool correctsBatches(const Study& study) {
    return study.find<Integration>() != nullptr && study.get<Integration>().corrects;
}

void addIntegration(Catalogue& catalogue) {
    const auto decides = [](const Study& study) { return study.plan().get<BatchSettings>().decides(); };
    const auto wanted = [](const Study& study) {
        const auto settings = study.plan().get<BatchSettings>();
        return settings.column() || (settings.decides() && !Units::of(study, nullptr).columns.empty());
    };
    catalogue
        .stage({.place = 175,
                .name = "integration",
                .title = "Comparing the samples",
                .wanted = wanted,
                .cost = [](const Workload&) { return 0.2; },
                .bySample = decides},
               decideOnIntegration)
        .saved([](auto fields, auto& integration) {
            fields.value("corrects", integration.corrects);
            fields.value("reason", integration.reason);
            const Study& study = fields.study;
            fields.whenRead(integration, [&](Integration& read) {
                read.take(study.settings<BatchSettings>(), Units::of(study, nullptr));
            });
            fields.require("corrects", !integration.corrects || !integration.column.levelOf.empty());
        });
    catalogue.part(175, describeDecision);
    catalogue.part(131, [](MethodsText& text, const Integration& integration) {
        if (!integration.corrects)
            text.say("The samples were not integrated, by Cellproof's rule on how they mix and differ");
    });
}

}  // namespace cellproof
