#include "features/space/space.hpp"

namespace cellproof {
namespace {

Components uncorrectedPca(const Source& source, const PcaSettings& settings, const Cells& cells,
                          const GeneChoice& genes, const Sketch* sketch, const Task& task) {
    const std::span<const int> learning = sketch != nullptr ? sketch->cells : std::span<const int>();
    PcaResult result = pca(cells.counts, genes.features, {settings.components(), learning}, task);
    const int found = result.scores.dimensions();
    if (found == 0)
        throw InputError(
            source.name() +
            ": nothing is left to cluster, because all cells are the same after normalisation. Check the file.");
    Components components;
    components.points = std::move(result.scores);
    components.loadings = std::move(result.loadings);
    components.variance = result.variance;
    components.varianceRatio = result.varianceRatio;
    if (found < settings.components())
        components.notes.push_back("Used " + countOf(found, "component") + " instead of " +
                                   withCommas(settings.components()) + ": the data have no more.");
    if (settings.antibodies()) addAntibodyAxes(components, source, cells, task.quiet());
    components.followLoadings = !learning.empty() && components.antibodyAxes == 0;
    return components;
}

RawComponents findRawComponents(const Source& source, const PcaSettings& settings, const Cells& cells,
                                const GeneChoice& genes, const Sketch* sketch, const Task& task) {
    RawComponents raw;
    raw.uncorrected = uncorrectedPca(source, settings, cells, genes, sketch, task);
    raw.notes.swap(raw.uncorrected.notes);
    return raw;
}

Components findComponents(const Source& source, const PcaSettings& settings, const HarmonySettings& batches,
                          const Seeds& seeds, const Cells& cells, const GeneChoice& genes, const Sketch* sketch,
                          const Integration* integration, const RawComponents* raw, const Task& task) {
    Components components = raw ? raw->uncorrected : uncorrectedPca(source, settings, cells, genes, sketch, task);
    if (!raw) return components;
    components.followLoadings = false;
    components.points =
        integration->correct(std::move(components.points), cells.origin, batches, seeds, components.notes, task);
    return components;
}

constexpr auto transferPca = [](auto& fields, auto& pca) {
    fields.numbers("variance", pca.variance, anySize);
    fields.require("variance", !pca.variance.empty());
    const auto components = static_cast<int>(pca.variance.size());
    fields.numbers("variance_ratio", pca.varianceRatio, components);
    if (fields.has("antibodies", pca.antibodyAxes > 0)) {
        fields.value("antibodies", pca.antibodies);
        fields.value("antibody_share", pca.antibodyShare);
        fields.whenRead(pca, [](auto& read) { read.antibodyAxes = static_cast<int>(read.antibodies.size()); });
    }
    const Study& study = fields.study;
    const Features& features = study.get<GeneChoice>().features;
    fields.points("loadings", pca.loadings, features.count(), components);
    if (fields.has("scores", !pca.followLoadings))
        return fields.points("scores", pca.points, fields.cells(), components + pca.antibodyAxes);
    fields.require("scores", study.find<Sketch>() != nullptr && pca.antibodyAxes == 0);
    fields.whenRead(pca, [&](Components& read) {
        read.followLoadings = true;
        read.points = scoresFromLoadings(study.get<Cells>().counts, features, read.loadings, fields.task);
    });
};

void describeComponents(model::Summary& summary, const Source& source, const Components& pca) {
    const std::vector<double>& ratios = summary.varianceRatio = pca.varianceRatio;
    summary.findings.push_back({"cells", source.countOfCells(pca.points.count()),
                                "Cells are compared on " + countOf(std::ssize(ratios), "principal component") + " of " +
                                    countOf(pca.loadings.count(), "chosen gene") + ". Together they hold " +
                                    percent(std::accumulate(ratios.begin(), ratios.end(), 0.0)) +
                                    " of the variance in those genes."});
}

void scriptComponents(Script& script, const Components& pca) {
    script.add(R"py(
# Principal components
ratios = $
sc.pp.pca(data, n_comps=min(len(ratios), min(data.shape) - 1), svd_solver="arpack", dtype="float64", random_state=SEED)
difference = max(abs(ours - theirs) for ours, theirs in zip(ratios, data.uns["pca"]["variance_ratio"]))
print(f"{data.n_obs} cells, {data.n_vars} genes. Variance ratios differ from Cellproof's by at most {difference:.1e}."))py",
               {pca.varianceRatio});
}

}  // namespace

void addSpace(Catalogue& catalogue) {
    catalogue.settings<PcaSettings>(60);
    catalogue.settings<BatchSettings>(70);
    catalogue.settings<HarmonySettings>(71);
    addIntegration(catalogue);
    addSketch(catalogue);
    const auto cost = [](const Workload& size) {
        return 0.1 + size.entries * (1e-8 + 4e-8 * sketchedCells(size) / size.cells);
    };
    const auto memory = [](const Workload& size) { return 4 * size.cells * size.plan.get<PcaSettings>().components(); };
    catalogue
        .stage({.place = 180,
                .name = "pca_raw",
                .title = "Preparing the batch correction",
                .wanted = correctsBatches,
                .cost = cost,
                .memory = memory},
               findRawComponents)
        .saved([](auto& fields, auto& raw) { transferPca(fields, raw.uncorrected); });
    catalogue
        .stage({.place = 190, .name = "pca", .title = "Finding principal components", .cost = cost, .memory = memory},
               findComponents)
        .saved(transferPca);
    catalogue.query("map/pca", [](const Space& space) { return flatRows(space.points, 2); });
    catalogue.part(190, describeComponents);
    catalogue.part(130, scriptComponents);
    catalogue.part(130, [](MethodsText& text, const Components& pca) {
        text.say("Cells were compared on " + countOf(std::ssize(pca.variance), "principal component"));
    });
    catalogue.part(190, [](PageContents& page) { page.always.emplace_back("map/pca"); });
    catalogue.part(190, [](Tables& tables, const Components& pca) {
        tables.spaces.push_back({"X_pca", &pca.points, pca.antibodyAxes});
        if (pca.antibodyAxes > 0) tables.spaces.push_back({"X_joint", &pca.points});
        tables.unstructured["pca"] = {{"variance", pca.variance}, {"variance_ratio", pca.varianceRatio}};
    });
    addAntibodyTexts(catalogue);
    addCorrectionTexts(catalogue);
}

}  // namespace cellproof
