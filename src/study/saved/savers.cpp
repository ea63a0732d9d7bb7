// The field names here are a stored format, which docs/saved-work.md describes. Add to them, but rename none.
#include "study/saved/savers.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "study/saved/fields.hpp"
#include "study/stages/baseline.hpp"
#include "study/stages/batch_mixing.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/curated.hpp"
#include "study/stages/described_partitions.hpp"
#include "study/stages/doublets.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/icim_genes.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/methods.hpp"
#include "study/stages/names.hpp"
#include "study/stages/raw_components.hpp"
#include "study/stages/recommendation.hpp"
#include "study/stages/stability.hpp"
#include "study/stages/supported.hpp"
#include "study/stages/told_kmeans.hpp"
#include "study/stages/tsne_layout.hpp"
#include "study/stages/umap_layout.hpp"

namespace cellproof {
namespace {

constexpr int largestSavedInteger = std::numeric_limits<int>::max();
constexpr auto someUnassigned = Fields::Unassigned::allowed;

int keptCellCount(const Study& study) {
    return study.get<Cells>().count();
}

void transferGenes(Fields& fields, std::vector<int>& genes, const Study& study) {
    fields.places("genes", genes, study.survey().genes.count());
    fields.require("genes", std::ranges::adjacent_find(genes, std::greater_equal()) == genes.end());
}

void transfer(Fields& fields, Doublets& doublets, const Study& study) {
    if (fields.has("scores", !doublets.scores.empty())) {
        fields.numbers("scores", doublets.scores, study.get<Loaded>().counts.cells());
    }
}

void transfer(Fields& fields, Cells& cells, const Study& study) {
    fields.list("steps", cells.steps, [&](Fields& own, FilterStep& step) {
        own.text("setting", step.setting);
        own.text("reason", step.reason);
        own.places("removed", step.removed, study.get<Loaded>().counts.cells());
    });
    if (fields.reads()) cells.takeRemaining(study);
    fields.require("steps", cells.count() > 0);
}

void transfer(Fields& fields, Imported& imported, const Study& study) {
    fields.list("clusterings", imported.clusterings, [&](Fields& own, Imported::Clustering& clustering) {
        own.text("column", clustering.column);
        own.text("name", clustering.name);
        own.partition("partition", clustering.partition, keptCellCount(study), someUnassigned);
    });
    if (fields.reads()) imported.takeMaps(study);
}

void transfer(Fields& fields, IcimGenes& icim, const Study& study) {
    const int cells = keptCellCount(study);
    transferGenes(fields, icim.found.genes, study);
    int place = 0;
    fields.list("populations", icim.found.populations, [&](Fields& own, IcimPopulation& population) {
        if (own.has("parent", population.parent)) own.whole("parent", *population.parent, 0, place - 1);
        own.whole("cells", population.cells, 1, cells);
        transferGenes(own, population.genes, study);
        if (own.has("closest", population.closest)) own.number("closest", *population.closest);
        if (own.reads()) icim.sides.emplace_back();
        if (own.has("sides", population.split())) {
            own.partition("sides", icim.sides[place], cells, someUnassigned);
            own.require("sides", icim.sides[place].clusters() == 2);
            own.places("larger_side", population.sides[0], cells);
            own.places("smaller_side", population.sides[1], cells);
        }
        ++place;
    });
    fields.require("populations", place > 0);
}

void transfer(Fields& fields, GeneChoice& choice, const Study& study) {
    Features& features = choice.features;
    transferGenes(fields, features.genes, study);
    fields.require("genes", features.count() > 0);
    fields.numbers("cell_factor", features.cellFactor, keptCellCount(study));
    fields.numbers("centre", features.centre, features.count());
    fields.numbers("scale", features.scale, features.count());
    fields.number("total_variance", features.totalVariance);
    auto nonzeros = static_cast<double>(features.nonzeros);
    fields.number("nonzeros", nonzeros);
    fields.require("nonzeros", nonzeros >= 0 && nonzeros <= static_cast<double>(study.get<Cells>().counts.nonzeros()));
    if (fields.reads()) features.nonzeros = static_cast<std::int64_t>(nonzeros);
}

void transferPca(Fields& fields, PcaResult& pca, const Study& study) {
    fields.numbers("variance", pca.variance, Fields::anySize);
    fields.require("variance", !pca.variance.empty());
    const auto components = static_cast<int>(pca.variance.size());
    fields.numbers("variance_ratio", pca.varianceRatio, components);
    fields.points("scores", pca.scores, keptCellCount(study), components);
    fields.points("loadings", pca.loadings, study.get<GeneChoice>().features.count(), components);
}

void transfer(Fields& fields, RawComponents& components, const Study& study) {
    transferPca(fields, components.pca, study);
}

void transfer(Fields& fields, Components& components, const Study& study) {
    transferPca(fields, components.pca, study);
}

/// The fits of a sweep, each with its silhouette, and the one that was chosen.
template <typename Sweep, typename Content>
void transferSweep(Fields& fields, Sweep& sweep, const Study& study, const Content& content) {
    auto& [silhouettes, chosen] = sweep.choice;
    int count = 0;
    fields.list("fits", sweep.fits, [&](Fields& own, auto& fit) {
        own.partition("partition", fit.partition, keptCellCount(study));
        content(own, fit);
        if (own.reads()) silhouettes.emplace_back();
        if (own.has("silhouette", silhouettes[count])) own.number("silhouette", *silhouettes[count]);
        ++count;
    });
    fields.require("fits", count > 0);
    if (!fields.has("chosen", chosen)) return;
    fields.whole("chosen", *chosen, 0, count - 1);
    fields.require("chosen", silhouettes[*chosen].has_value());
}

void transfer(Fields& fields, KMeansSweep& sweep, const Study& study) {
    fields.whole("first_k", sweep.firstK, 1, keptCellCount(study));
    transferSweep(fields, sweep, study, [](Fields& own, KMeansResult& fit) {
        own.number("inertia", fit.inertia);
        own.whole("iterations", fit.iterations, 0, largestSavedInteger);
    });
    fields.require("chosen", sweep.choice.chosen.has_value());
}

void transfer(Fields& fields, LeidenSweep& sweep, const Study& study) {
    transferSweep(fields, sweep, study,
                  [](Fields& own, LeidenResult& fit) { own.number("modularity", fit.modularity); });
    fields.numbers("resolutions", sweep.resolutions, static_cast<int>(sweep.fits.size()));
}

template <typename Fit>
void transferFitAtK(Fields& fields, Fit& fit, const Study& study) {
    fields.whole("k", fit.k, 1, keptCellCount(study));
    fields.partition("partition", fit.partition, keptCellCount(study));
}

void transfer(Fields& fields, ToldKMeans& told, const Study& study) {
    transferFitAtK(fields, told, study);
}

void transfer(Fields& fields, Baseline& baseline, const Study& study) {
    fields.group("chosen", [&](Fields& own) { transferFitAtK(own, baseline.chosen, study); });
    if (fields.has("told", baseline.told)) {
        fields.group("told", [&](Fields& own) { transferFitAtK(own, *baseline.told, study); });
    }
    if (fields.has("recommended", baseline.recommended)) {
        fields.group("recommended", [&](Fields& own) { transferFitAtK(own, *baseline.recommended, study); });
    }
    fields.require("told", baseline.told.has_value() == study.done(ToldKMeans::stage));
}

void transfer(Fields& fields, UmapLayout& layout, const Study& study) {
    fields.numbers("positions", layout.umap.positions, 2 * keptCellCount(study));
    fields.whole("epochs", layout.epochs, 0, largestSavedInteger);
    if (fields.reads()) layout.umap.epochsDone = layout.epochs;
}

void transfer(Fields& fields, TsneLayout& layout, const Study& study) {
    fields.numbers("positions", layout.positions, 2 * keptCellCount(study));
    fields.number("perplexity", layout.options.perplexity);
    fields.whole("exact_up_to", layout.options.exactUpTo, 0, largestSavedInteger);
    fields.whole("iterations", layout.options.iterations, 0, largestSavedInteger);
    if (fields.has("kl_divergence", layout.divergence)) fields.number("kl_divergence", *layout.divergence);
    if (fields.reads()) layout.iterationsDone = layout.options.iterations;
}

void transfer(Fields& fields, MethodFit& fit, const Study& study) {
    const int cells = keptCellCount(study);
    if (fields.has("partition", fit.partition)) fields.partition("partition", *fit.partition, cells, someUnassigned);
    if (fields.has("sampled", fit.sampled)) fields.whole("sampled", *fit.sampled, 1, cells);
    fields.json("settings", fit.settings);
}

void transferSplit(Fields& fields, Split& split, int groups, const Study& study) {
    fields.whole("first", split.groups[0], 0, groups - 1);
    fields.whole("second", split.groups[1], 0, groups - 1);
    fields.number("strength", split.strength);
    fields.number("support", split.support);
    fields.places("higher_in_first", split.genes[0], study.survey().genes.count());
    fields.places("higher_in_second", split.genes[1], study.survey().genes.count());
}

void transfer(Fields& fields, Supported& supported, const Study& study) {
    fields.whole("pieces", supported.found.pieces, 1, keptCellCount(study));
    fields.list("levels", supported.found.levels, [&](Fields& own, SupportedLevel& level) {
        own.partition("partition", level.partition, keptCellCount(study));
        own.list("splits", level.splits,
                 [&](Fields& pair, Split& split) { transferSplit(pair, split, level.partition.clusters(), study); });
    });
    fields.require("levels", supported.found.levels.size() == Supported::levelNames.size());
}

void transfer(Fields& fields, Recommendation& recommendation, const Study& study) {
    fields.partition("partition", recommendation.partition, keptCellCount(study), someUnassigned);
    fields.text("source", recommendation.source);
    fields.require("source", study.partition(recommendation.source) != nullptr);
    fields.text("title", recommendation.title);
    if (fields.reads()) recommendation.trees = sweepTrees(study);
}

void transferMarker(Fields& fields, Marker& marker, const Study& study) {
    fields.whole("gene", marker.gene, 0, study.survey().genes.count() - 1);
    fields.number("z", marker.z);
    fields.number("p", marker.p);
    fields.number("adjusted_p", marker.adjustedP);
    fields.number("log_fold_change", marker.logFoldChange);
    fields.number("inside", marker.detectedInside);
    fields.number("outside", marker.detectedOutside);
}

void transferReclustering(Fields& fields, Reclustering& found, const Study& study) {
    fields.places("cells", found.cells, keptCellCount(study));
    fields.texts("notes", found.notes);
    if (!fields.has("subtypes", found.subtypes.cells() > 0)) return;
    const auto cells = static_cast<int>(found.cells.size());
    fields.partition("subtypes", found.subtypes, cells);
    fields.whole("genes", found.genes, 0, study.survey().genes.count());
    fields.whole("components", found.components, 0, largestSavedInteger);
    fields.numbers("map", found.map, 2 * cells);
    fields.list("markers", found.markers, [&](Fields& subtype, std::vector<Marker>& markers) {
        subtype.list("top", markers, [&](Fields& own, Marker& marker) { transferMarker(own, marker, study); });
    });
    fields.require("markers", std::ssize(found.markers) == found.subtypes.clusters());
}

void transfer(Fields& fields, Curated& curated, const Study& study) {
    fields.partition("partition", curated.partition, keptCellCount(study), someUnassigned);
    fields.list("edits", curated.outcomes, [&](Fields& edit, Curated::Outcome& outcome) {
        edit.whole("cells", outcome.cells, 0, keptCellCount(study));
        edit.text("obstacle", outcome.obstacle);
        if (!edit.has("reclustering", outcome.reclustering)) return;
        edit.group("reclustering", [&](Fields& own) { transferReclustering(own, *outcome.reclustering, study); });
        edit.require("reclustering", std::ranges::none_of(outcome.reclustering->cells,
                                                          [&](int cell) {
                                                              return outcome.obstacle.empty() &&
                                                                     curated.partition.clusterOf[cell] == unassigned;
                                                          }) &&
                                         (outcome.obstacle.empty() || outcome.reclustering->subtypes.cells() == 0));
    });
    fields.require("edits", curated.outcomes.size() == study.plan().at("/groups/edits").size());
}

void transfer(Fields& fields, BatchMixing& mixing, const Study& study) {
    fields.texts("remarks", mixing.remarks);
    fields.texts("names", mixing.names);
    fields.places("sizes", mixing.sizes, keptCellCount(study) + 1);
    fields.require("sizes", mixing.sizes.size() == mixing.names.size());
    fields.number("score_before", mixing.before.score);
    fields.number("score_after", mixing.after.score);
    fields.numbers("before", mixing.before.ofBatch, static_cast<int>(mixing.names.size()));
    fields.numbers("after", mixing.after.ofBatch, static_cast<int>(mixing.names.size()));
}

void transferSpread(Fields& fields, const std::string& name, Spread& spread) {
    fields.group(name, [&](Fields& own) {
        own.number("min", spread.min);
        own.number("median", spread.median);
        own.number("max", spread.max);
    });
}

void transferReruns(Fields& fields, Reruns& reruns, int cells) {
    fields.whole("reruns", reruns.count, 0, largestSavedInteger);
    fields.list("solutions", reruns.solutions, [&](Fields& own, Solution& solution) {
        own.partition("partition", solution.partition, cells);
        own.number("objective", solution.objective);
        own.whole("count", solution.count, 0, reruns.count);
    });
    fields.require("solutions", !reruns.solutions.empty());
    transferSpread(fields, "between", reruns.between);
    transferSpread(fields, "against_primary", reruns.againstPrimary);
    fields.numbers("ari_with_primary", reruns.solutionAris, static_cast<int>(reruns.solutions.size()));
    fields.numbers("stays", reruns.stays, cells);
    fields.numbers("overlaps", reruns.overlaps, reruns.solutions.front().partition.clusters());
}

void transfer(Fields& fields, Stability& stability, const Study& study) {
    fields.list("subjects", stability.subjects, [&](Fields& own, Stability::Subject& subject) {
        own.text("name", subject.name);
        own.require("name", study.partition(subject.name) != nullptr);
        own.text("title", subject.title);
        own.text("baseline", subject.baseline);
        own.text("objective", subject.objective);
        own.require("objective", subject.objective == "inertia" || subject.objective == "modularity");
        transferReruns(own, subject.reruns, keptCellCount(study));
    });
}

void transfer(Fields& fields, Names& names, const Study& study) {
    fields.text("panel", names.panel.id);
    fields.text("panel_title", names.panel.title);
    fields.json("panel_types", names.panel.listed);
    fields.texts("missing_genes", names.panel.missingGenes);
    const DescribedPartitions described(study);
    if (fields.reads()) names.placeOf = described.placeOf;
    std::size_t place = 0;
    fields.list("partitions", names.named, [&](Fields& own, Names::OfPartition& named) {
        own.text("groups", named.groups);
        own.texts("rule", named.rule);
        own.texts("own", named.own);
        own.texts("reasons", named.reasons);
        own.json("evidence", named.evidence);
        own.require("groups", place < described.distinct.size() && named.evidence.is_array());
        for (const std::size_t size :
             {named.rule.size(), named.own.size(), named.reasons.size(), named.evidence.size()})
            own.require("rule", size == described.distinct[place]->clusters());
        ++place;
    });
    fields.require("partitions", place == described.distinct.size());
}

/// Reading starts from `blank`.
template <typename Result>
std::pair<const Stage* const, Saver> saverFor(const Stage& stage = Result::stage, const Result& blank = {}) {
    const auto transferAll = [](Fields fields, Result& result, const Study& study) {
        fields.texts("notes", result.notes);
        transfer(fields, result, study);
    };
    const auto write = [transferAll, &stage](const Study& study) {
        Json record;
        // Writing changes nothing, and a copy of a million cells' results would not fit.
        auto& result = const_cast<Result&>(static_cast<const Result&>(*study.resultOf(stage)));
        transferAll(Fields::writing(record), result, study);
        return record;
    };
    const auto read = [transferAll, &stage, blank](const Study& study, const Json& record) {
        auto result = std::make_shared<Result>(blank);
        transferAll(Fields::reading(record, std::string(stage.name)), *result, study);
        return result;
    };
    return {&stage, {write, read}};
}

std::map<const Stage*, Saver> saverTable() {
    std::map<const Stage*, Saver> savers{
        saverFor<Doublets>(),   saverFor<IcimGenes>(),   saverFor<GeneChoice>(),  saverFor<RawComponents>(),
        saverFor<Components>(), saverFor<KMeansSweep>(), saverFor<ToldKMeans>(),  saverFor<Baseline>(),
        saverFor<UmapLayout>(), saverFor<TsneLayout>(),  saverFor<LeidenSweep>(), saverFor<Recommendation>(),
        saverFor<Curated>(),    saverFor<BatchMixing>(), saverFor<Stability>(),   saverFor<Supported>(),
        saverFor<Cells>(),      saverFor<Imported>(),    saverFor<Names>()};
    for (int row = 0; row < methodCount; ++row) {
        MethodFit blank;
        blank.method = &methodTable()[row];
        savers.insert(saverFor(*methodStages()[row], blank));
    }
    return savers;
}

}  // namespace

const Saver* saverOf(const Stage& stage) {
    static const std::map<const Stage*, Saver> savers = saverTable();
    const auto found = savers.find(&stage);
    return found == savers.end() ? nullptr : &found->second;
}

}  // namespace cellproof
