#include "features/methods/methods.hpp"

#include "cluster/extend.hpp"
#include "score/ari.hpp"

namespace cellproof {
namespace {

using MethodFits = std::vector<const MethodFit*>;

constexpr int cellsInMethodSample = 10'000;
// Markers take memory for each cluster and gene.
constexpr int mostMethodClusters = 200;

/// The ARI of each pair of the methods and Leiden.
struct MethodAgreement : StageResult, model::Agreement {};

Points pointsOnMap(const std::vector<float>& positions) {
    Points points(static_cast<int>(positions.size() / 2), 2);
    for (int cell = 0; cell < points.count(); ++cell) std::copy_n(&positions[2 * cell], 2, points.row(cell));
    return points;
}

double spreadAboutCentre(const Points& points) {
    double variance = 0;
    for (int dimension = 0; dimension < points.dimensions(); ++dimension) {
        double mean = 0;
        for (int cell = 0; cell < points.count(); ++cell) mean += points.row(cell)[dimension];
        mean /= points.count();
        for (int cell = 0; cell < points.count(); ++cell) variance += std::pow(points.row(cell)[dimension] - mean, 2);
    }
    return std::sqrt(variance / points.count());
}

MethodInput prepareMethods(const MethodSettings& settings, const ToldK& told, const KMeansSettings& kmeans,
                           const Seeds& seeds, const Space& space, const KMeansSweep& sweep, const UmapLayout& umap,
                           const TsneLayout* tsne, const Task& task) {
    MethodInput input;
    input.on = settings.on() == "components" ? "components" : tsne ? "tsne" : "umap";
    input.points = input.on == "components" ? space.points : pointsOnMap(tsne ? tsne->map : umap.map);
    input.spread = spreadAboutCentre(input.points);
    input.clusters = told.toldK().value_or(sweep.chosenK());
    input.clustersFrom = told.toldK() ? "kmeans_told" : "kmeans_chosen";
    if (told.toldK()) return input;
    // HDBSCAN counts with derived settings here, so that its sliders leave the other methods as they are.
    if (const MethodFit fit = fitUsualHdbscan(input, kmeans, seeds, task);
        fit.partition && fit.partition->clusters() > 1) {
        input.clusters = fit.partition->clusters();
        input.clustersFrom = fit.method.name;
    }
    return input;
}

void limitClusters(MethodFit& fit) {
    const std::string& title = fit.method.title;
    Partition& partition = *fit.partition;
    if (partition.clusters() == 0) {
        fit.notes.push_back(title + " finds no cluster and leaves every cell unassigned. Try other settings.");
    }
    if (partition.clusters() <= mostMethodClusters) return;
    fit.notes.push_back(title + " finds " + countOf(partition.clusters(), "cluster") + ". The " +
                        withCommas(mostMethodClusters) + " largest are kept, and the other cells are unassigned.");
    std::vector<int> clusterOf = partition.clusterOf.list();
    std::ranges::replace_if(clusterOf, [](int cluster) { return cluster >= mostMethodClusters; }, unassigned);
    partition = numberBySize(clusterOf);
}

MethodAgreement compareMethods(const MethodFits& fits, const LeidenSweep& leiden) {
    std::vector<NamedPartition> compared;
    for (const MethodFit* fit : fits) appendAll(compared, fit->partitions());
    std::ranges::copy_if(leiden.partitions(), std::back_inserter(compared), &NamedPartition::reported);
    MethodAgreement agreement;
    agreement.ari.assign(compared.size(), std::vector<double>(compared.size(), 1));
    for (std::size_t a = 0; a < compared.size(); ++a) {
        agreement.Agreement::partitions.push_back(compared[a].name);
        for (std::size_t b = 0; b < a; ++b) {
            agreement.ari[a][b] = agreement.ari[b][a] =
                adjustedRandIndex(tabulate(*compared[a].partition, *compared[b].partition));
        }
    }
    return agreement;
}

void describeFits(model::Summary& summary, const MethodInput& input, const MethodFits& fits,
                  const MethodAgreement* agreement) {
    summary.methodInput = static_cast<const model::MethodInput&>(input);
    if (agreement != nullptr) summary.agreement = static_cast<const model::Agreement&>(*agreement);
    for (const MethodFit* fit : fits) {
        summary.methods[fit->method.name] = {fit->method.title, fit->settings, fit->sampled, !fit->partition,
                                             fit->notes};
        if (fit->partition) summary.partitions[fit->method.name].unassigned = fit->partition->unassignedCells();
    }
}

void sayMethods(MethodsText& text, const MethodInput& input, const MethodFits& fits) {
    Texts methods;
    for (const MethodFit* fit : fits) {
        std::string used;
        for (const auto& item : fit->settings.items())
            used += (used.empty() ? "" : ", ") + item.key() + " " + settingText(item.value());
        std::ranges::replace(used, '_', ' ');
        if (fit->sampled) used += ", fitted on " + std::to_string(*fit->sampled) + " cells";
        if (fit->partition) methods.push_back(fit->method.title + " (" + used + ")");
    }
    const std::string on = input.on == "tsne" ? "t-SNE" : input.on == "umap" ? "UMAP" : "components";
    if (!methods.empty()) text.say("On the " + on + " we compared " + listOf(methods, methods.size()));
}

void scriptMethods(Script& script, const MethodInput& input, const MethodFits& fits) {
    script.add("\n# Other methods. A distance that suited Cellproof's map may not suit this one.\nspace = data.obsm[$]",
               {input.on == "components" ? "X_pca" : "X_" + input.on});
    for (const MethodFit* fit : fits) {
        if (!fit->partition) continue;
        script.add(fit->method.script,
                   listFrom(fit->method.arguments, [&](const auto& name) { return fit->settings.at(name); }));
        script.add("data.obs[$] = pd.Categorical(fit.fit_predict(space).astype(str))", {fit->method.name});
    }
}

}  // namespace

bool comparesMethods(const Study& study) {
    return study.settings<MethodSettings>().run() && reachesEnd(study);
}

MethodFit fitMethod(const Method& method, const MethodInput& input, const KMeansSettings& kmeans, const Seeds& seeds,
                    const Task& task, const std::function<Partition(const MethodCall&)>& cluster) {
    MethodFit fit;
    fit.method = method;
    const std::string& title = method.title;
    const int most = input.on == "components" ? method.mostOnComponents : method.mostOnMap;
    std::vector<int> sample;
    Points sampled;
    if (input.points.count() > most) {
        sample = Random(seeds.of("method_sample")).sample(input.points.count(), std::min(most, cellsInMethodSample));
        sampled = input.points.select(sample);
        fit.sampled = sampled.count();
        fit.notes.push_back(title + " takes at most " + countOf(most, "cell") + ", so it ran on a random " +
                            withCommas(sampled.count()) + ". Every other cell follows its nearest sampled cell.");
    }
    try {
        fit.partition = cluster({fit.sampled ? sampled : input.points, input.clusters, kmeans, seeds, task});
        if (fit.sampled) fit.partition = extendPartition(input.points, sample, *fit.partition, task.quiet());
        limitClusters(fit);
    } catch (const InputError& refusal) {
        fit.partition.reset();
        fit.notes = {title + " did not run. " + refusal.what()};
    }
    return fit;
}

std::vector<NamedPartition> MethodFit::partitions() const {
    if (!partition) return {};
    return {{method.name, method.title + (sampled ? ", from a sample" : ""), &*partition}};
}

void addMethods(Catalogue& catalogue) {
    catalogue.settings<MethodSettings>(170);
    catalogue.stage({.place = 280,
                     .name = "method_input",
                     .title = "Preparing the methods",
                     .wanted = comparesMethods,
                     .cost = [](const Workload& size) { return 1e-5 * size.cells; }},
                    prepareMethods);
    addMethodTable(catalogue);
    catalogue.stage(
        {.place = 300, .name = "agreement", .title = "Measuring how the methods agree", .wanted = comparesMethods},
        compareMethods);
    catalogue.part(280, describeFits);
    catalogue.part(160, sayMethods);
    catalogue.part(170, scriptMethods);
}

}  // namespace cellproof
