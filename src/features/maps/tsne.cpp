#include "embed/correlation_rows.hpp"
#include "features/maps/maps.hpp"
#include "prep/logged_counts.hpp"

namespace cellproof {

struct TsneSettings {
    static constexpr auto place = "/tsne";
    Setting<bool> run{false, "Draw a t-SNE", "A map that keeps small groups apart. It becomes the main map."};
    Setting<std::string> distance{
        "euclidean",
        "t-SNE distance",
        "Euclidean distance on the components, or 1 − Pearson correlation over the chosen genes.",
        {.choices = "euclidean correlation"}};
    Setting<double> perplexity{30,
                               "t-SNE perplexity",
                               "Roughly how many neighbours each cell attends to. Lower values split finer groups.",
                               {.min = 1, .max = 100}};
    Setting<int> iterations{1000,
                            "t-SNE iterations",
                            "Rounds of improving the map. More takes longer and settles further.",
                            {.min = 100, .max = 10000}};
    Setting<double> exaggeration{
        12,
        "t-SNE early exaggeration",
        "How much harder neighbours pull at first, so that groups gather before they spread out.",
        {.min = 1, .max = 50}};
    Setting<std::optional<double>> learningRate{
        {},
        "t-SNE learning rate",
        "The size of a step, on scikit-learn's scale. From the data: cells / (4 × exaggeration), and at least 50.",
        {.min = 1, .max = 100000, .empty = "From the data"}};
};

namespace {

// A fraction of a second's work, in cells × iterations.
constexpr int tsneWorkInStep = 500'000;

// Cells × genes up to which correlations are taken in full.
constexpr double mostCorrelatedValues = 8e6;

// The part of the stage's time that goes on affinities.
constexpr double startShare = 0.2;

Points correlationPoints(const Cells& cells, const Features& features, const Points& loadings, Texts& notes,
                         const Task& task) {
    const LoggedCounts logged(cells.counts, features);
    const LoggedRows rows{logged.cells(), logged.genes(), [&](int index) { return logged.block(index); }};
    if (static_cast<double>(logged.cells()) * logged.genes() <= mostCorrelatedValues) {
        return correlationRows(rows, task);
    }
    notes.push_back("The t-SNE approximates correlations on " + countOf(loadings.dimensions(), "principal component") +
                    ", because " + countOf(logged.cells(), "cell") + " × " + countOf(logged.genes(), "gene") +
                    " are too many to compare in full.");
    return projectedCorrelationRows(rows, loadings, features.scale, task);
}

TsneLayout continueLayout(const TsneLayout& earlier, const Task& task) {
    const TsneOptions& options = earlier.options;
    const Graph& affinities = *earlier.affinities;
    const int left = options.iterations - earlier.iterationsDone;
    const int steps = std::min(left, std::clamp(tsneWorkInStep / affinities.nodes(), 1, options.iterations / 10));
    TsneLayout layout = earlier;
    layout.share = 1 - (1 - startShare) * (left - steps) / options.iterations;
    static_cast<Tsne&>(layout) =
        continueTsne(affinities, earlier, steps, options, task.part(earlier.share, layout.share));
    if (steps == left) {
        layout.divergence = tsneDivergence(affinities, layout, options, task.quiet());
        layout.affinities.reset();
    }
    return layout;
}

TsneLayout startLayout(const TsneSettings& settings, const Seeds& seeds, const Cells& cells, const GeneChoice& genes,
                       const Components& pca, const Placement& placement, const Task& task) {
    const Points points = placement.onSketch(pca.points);
    TsneLayout layout;
    const TsneOptions& options =
        layout.options = {.perplexity = std::min(settings.perplexity(), std::max(1.0, (points.count() - 1) / 3.0)),
                          .iterations = settings.iterations(),
                          .exaggeration = settings.exaggeration(),
                          .learningRate = settings.learningRate(),
                          .seed = seeds.of("tsne")};
    if (options.perplexity < settings.perplexity()) {
        layout.notes.push_back("The t-SNE's perplexity is " + decimal(options.perplexity, 1) + " instead of " +
                               decimal(settings.perplexity(), 1) + ", because there are only " +
                               countOf(points.count(), "cell") + ".");
    }
    const Task start = task.part(0, startShare);
    layout.affinities = std::make_shared<Graph>(
        settings.distance() == "correlation"
            ? tsneAffinities(placement.onSketch(
                                 correlationPoints(cells, genes.features, pca.loadings, layout.notes, start.quiet())),
                             options, start)
            : tsneAffinities(points, options, start));
    static_cast<Tsne&>(layout) = startTsne(points, options.seed);
    layout.share = startShare;
    return layout;
}

TsneLayout improveTsne(const TsneSettings& settings, const Seeds& seeds, const Cells& cells, const GeneChoice& genes,
                       const Components& pca, const Placed* placed, const TsneLayout* earlier, const Task& task) {
    const Placement placement = placementOf(placed);
    TsneLayout layout = earlier != nullptr ? continueLayout(*earlier, task)
                                           : startLayout(settings, seeds, cells, genes, pca, placement, task);
    layout.map = placement.extendMap(layout.positions, task.quiet());
    return layout;
}

void describeTsne(model::Summary& summary, const TsneSettings& settings, const TsneLayout& layout) {
    const TsneOptions& options = layout.options;
    summary.tsne =
        model::Tsne{settings.distance(), options.perplexity,    std::ssize(layout.map) / 2 <= options.exactUpTo,
                    options.iterations,  layout.iterationsDone, layout.divergence};
    summary.maps.insert(summary.maps.begin(),
                        {"map/tsne", "t-SNE", "on a t-SNE: gaps and island sizes measure nothing", layout.share});
}

void warnOfUncorrectedTsne(model::Summary& summary, const TsneSettings& settings, const Integration& integration,
                           const Space& /*ready*/) {
    if (!integration.corrects || !settings.run() || settings.distance() != "correlation") return;
    summary.findings.push_back({"batch_warnings", "The t-SNE is not corrected",
                                "It compares cells by the correlation of their genes, and the correction moves only "
                                "the components. Change the t-SNE's distance to use them."});
}

void sayTsne(MethodsText& text, const TsneSettings& settings, const TsneLayout& layout) {
    text.say("A t-SNE (" +
             text.cite("van der Maaten and Hinton 2008", "Visualizing data using t-SNE. J Mach Learn Res 9:2579.") +
             ") used " +
             (settings.distance() == "correlation" ? "1 − Pearson correlation over the chosen genes"
                                                   : "Euclidean distance on the components") +
             ", perplexity " + settingText(layout.options.perplexity) + ", early exaggeration " +
             settingText(settings.exaggeration()) + " and " + std::to_string(layout.iterationsDone) + " iterations");
}

void scriptTsne(Script& script, const TsneSettings& settings, const TsneLayout& layout) {
    const Json rate = settings.learningRate() ? Json(*settings.learningRate()) : Json("auto");
    script.add(std::string(R"py(tsne = manifold.TSNE(
    metric=$, perplexity=$, early_exaggeration=$, learning_rate=$, max_iter=$, random_state=SEED
)
data.obsm["X_tsne"] = tsne.fit_transform()py") +
                   (settings.distance() == "correlation" ? "data.to_df().to_numpy())" : "points)"),
               {settings.distance(), layout.options.perplexity, settings.exaggeration(), rate,
                std::max(250, layout.options.iterations)});
}

}  // namespace

void addTsne(Catalogue& catalogue) {
    catalogue.settings<TsneSettings>(140);
    catalogue
        .stage({.place = 260,
                .name = "tsne",
                .title = "Drawing the t-SNE",
                .wanted = [](const Study& study) { return study.settings<TsneSettings>().run(); },
                .cost = [](const Workload& size) { return 0.1 + 5e-4 * sketchedCells(size); }},
               improveTsne)
        .saved([](auto fields, auto& layout) {
            fields.numbers("positions", layout.map, 2 * fields.cells());
            fields.value("perplexity", layout.options.perplexity);
            fields.value("exact_up_to", layout.options.exactUpTo);
            fields.value("iterations", layout.options.iterations);
            if (fields.has("kl_divergence", layout.divergence)) fields.value("kl_divergence", *layout.divergence);
            fields.whenRead(layout, [](TsneLayout& read) { read.iterationsDone = read.options.iterations; });
        });
    catalogue.query("map/tsne", [](const TsneLayout& layout) { return layout.map; });
    catalogue.part(192, warnOfUncorrectedTsne);
    catalogue.part(260, describeTsne);
    catalogue.part(151, sayTsne);
    catalogue.part(160, scriptTsne);
}

}  // namespace cellproof
