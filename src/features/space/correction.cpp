#include "features/space/space.hpp"
#include "refine/harmony.hpp"

namespace cellproof {
namespace {

void sayCorrection(MethodsText& text, const HarmonySettings& settings, const Cells& cells,
                   const Integration& integration, const RawComponents& /*corrects*/) {
    const int batches = integration.batchesOf(cells.origin).partition.clusters();
    if (batches < 2) return;
    const std::string first =
        text.cite("Korsunsky et al. 2019",
                  "Fast, sensitive and accurate integration of single-cell data with Harmony. Nat Methods 16:1289.");
    const std::string second = text.cite(
        "Patikas et al. 2026",
        "Integration of large, complex single-cell datasets with Harmony2. bioRxiv, doi:10.64898/2026.03.16.711825.");
    text.say("These were corrected for the " + withCommas(batches) + " batches of " + integration.inWords() +
             " with Harmony (theta " + settingText(settings.diversity()) + ", " + countOf(settings.rounds(), "round") +
             "; " + first + "), using the diversity and ridge penalties of Harmony2 (" + second +
             ") and a first round on batch-centred components");
}

void scriptCorrection(Script& script, const Study& study, const HarmonySettings& settings, const Cells& cells,
                      const Integration& integration, const RawComponents& /*corrects*/) {
    const std::vector<int>& origin = cells.origin;
    const Batches batches = integration.batchesOf(origin);
    if (batches.partition.clusters() < 2) return;
    const std::vector<int> order = placesSortedBy(origin.size(), [&](int cell) { return origin[cell]; });
    const auto [runBatches, runLengths] = runsOf(selectFrom(batches.partition.clusterOf, order));
    script.add(R"py(
# Correcting batches. Cellproof has the penalties of Harmony2, so this needs: pip install "harmonypy>=2"
import harmonypy

BATCH_COLUMN = $
batch_of = np.repeat($, $))py",
               {integration.column.name, runBatches, runLengths});
    if (study.seal().closed()) {
        script.add(
            "if from_result and data.obs_names[0] == \"cell_1\":  # A sealed result is shuffled.\n    batch_of = $",
            {batches.partition.clusterOf.list()});
    }
    script.add(R"py(data.obs["batch"] = pd.Categorical.from_codes(batch_of, $)
moved = data.obs["batch"].notna().to_numpy()  # A cell that is alone in its batch stays where it is.
scores = data.obsm["X_pca"][moved]
corrected = np.asarray(
    harmonypy.run_harmony(scores, data.obs[moved], "batch", theta=$, max_iter_harmony=$, random_state=SEED).Z_corr
)
data.obsm["X_pca"][moved] = corrected if corrected.shape == scores.shape else corrected.T  # Versions differ.)py",
               {batches.names, settings.diversity(), settings.rounds()});
}

}  // namespace

Batches Integration::batchesOf(std::span<const int> origin) const {
    const Annotation column = this->column.select(origin);
    const std::string name = inQuotes(column.name);
    const int levels = static_cast<int>(column.levels.size());
    if (levels > mostBatches) {
        throw InputError(name + " cannot be the batch: it has " + countOf(levels, "value") + ", and the limit is " +
                         withCommas(mostBatches) + ". Choose a column such as the sample, donor or plate.");
    }
    std::vector<int> groupOf = column.levelOf, sizes(levels + 1);
    std::ranges::replace(groupOf, unassigned, levels);
    for (const int group : groupOf) ++sizes[group];
    const auto nameOf = [&](int group) { return group < levels ? column.levels[group] : "(no value)"; };
    std::vector<std::string> alone;
    for (int& group : groupOf) {
        if (sizes[group] > 1) continue;
        alone.push_back(inQuotes(nameOf(group)));
        group = unassigned;
    }

    // Numbered by size, so that the batches' names cannot reach a result.
    Batches batches{numberBySize(groupOf)};
    batches.names.resize(batches.partition.clusters());
    for (int cell = 0; cell < std::ssize(groupOf); ++cell) {
        if (groupOf[cell] != unassigned) batches.names[batches.partition.clusterOf[cell]] = nameOf(groupOf[cell]);
    }
    if (batches.partition.clusters() < 2) {
        batches.notes.push_back("Nothing was corrected: " + name +
                                " does not divide these cells into two or more batches of at least 2 cells.");
        return batches;
    }
    if (sizes[levels] > 1) {
        batches.notes.push_back(countOf(sizes[levels], "cell") + " have no value in " + name +
                                ", and were corrected as one more batch.");
    }
    if (!alone.empty()) {
        batches.notes.push_back("A cell that is alone in its batch stays uncorrected: " +
                                (reason.empty() ? listOf(alone) : countOf(std::ssize(alone), "cell")) + " in " + name +
                                ".");
    }
    return batches;
}

Points Integration::correct(Points scores, std::span<const int> origin, const HarmonySettings& settings,
                            const Seeds& seeds, Texts& notes, const Task& task) const {
    if (!corrects) return scores;
    const Batches batches = batchesOf(origin);
    appendAll(notes, batches.notes);
    const auto moved =
        placesWhere(scores.count(), [&](int cell) { return batches.partition.clusterOf[cell] != unassigned; });
    const Points corrected = harmony(scores.select(moved), batches.partition.among(moved),
                                     {settings.diversity(), settings.rounds(), seeds.of("harmony")}, task);
    for (int i = 0; i < corrected.count(); ++i) std::copy_n(corrected.row(i), scores.stride(), scores.row(moved[i]));
    return scores;
}

void addCorrectionTexts(Catalogue& catalogue) {
    catalogue.part(131, sayCorrection);
    catalogue.part(131, scriptCorrection);
    catalogue.part(0, [](UsedColumns& used, const Integration& integration) {
        if (!integration.corrects) return;
        if (integration.reason.empty()) used.names.insert(integration.sources.front());
        used.listed.insert(integration.sources.begin(), integration.sources.end());
    });
}

}  // namespace cellproof
