#include <algorithm>

#include "base/text.hpp"
#include "model/gene_names.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedGeneSets {
    static constexpr auto place = "";
    struct Set {
        std::string name;
        Texts genes;
    };
    std::vector<Set> geneSets;
};

struct GeneSetDraft {
    std::string name;
    std::string genes;
};

void editGeneSet(App& app) {
    auto& draft = app.view.of<GeneSetDraft>();
    draft.name = ui::textField("Name of the set", draft.name, "A name, such as Cytotoxic").value_or(draft.name);
    draft.genes = ui::textField("Genes of the set", draft.genes, "Paste genes: NKG7, GZMB, PRF1").value_or(draft.genes);
    const PlannedGeneSets::Set set{draft.name, splitGeneNames(draft.genes)};
    const auto& sets = app.engine.planned<PlannedGeneSets>().geneSets;
    const auto same = std::ranges::find(sets, set.name, &PlannedGeneSets::Set::name);
    if (same != sets.end()) ui::hint("This will replace the set of that name.");
    if (!ui::button("Score the set", !set.name.empty() && !set.genes.empty())) return;
    const std::string place = same == sets.end() ? "-" : std::to_string(same - sets.begin());
    app.engine.send(setCommand("/gene_sets/" + place).encoded("value", jsonText(toJson(set))));
    app.view.colouring = "geneset/" + set.name;
    draft = {};
}

void showGeneSet(App& app, int index, const model::GeneSet& set) {
    const ui::IdScope scope(index);
    const bool scored = set.controls > 0;
    const std::string query = "geneset/" + set.name;
    ui::heading(set.name);
    if (scored) ui::hint(countOf(set.genes, "gene") + " against " + countOf(set.controls, "control"));
    if (!set.problem.empty()) ui::note(set.problem, ui::Tone::Warning);
    if (ui::button("On the map", scored)) app.view.colouring = query;
    ui::sameLine();
    if (ui::button("As violins", scored)) {
        changePresentation(app, [&](model::Presentation& presentation) { presentation.violinsOf = query; });
        app.view.go("Plots", "Violins");
    }
    const auto& planned = app.engine.planned<PlannedGeneSets>().geneSets;
    if (app.engine.state().shared || index >= std::ssize(planned)) return;
    ui::sameLine();
    if (ui::button("Edit")) app.view.of<GeneSetDraft>() = {set.name, joinGeneNames(planned[index].genes)};
    ui::sameLine();
    if (ui::button("Remove")) app.engine.send(removeCommand("/gene_sets", index));
}

}  // namespace

void geneSetsPanel(App& app) {
    const model::State& state = app.engine.state();
    ui::hint("A cell's score is its mean expression of the set, less that of control genes of like expression.");
    if (!state.shared) {
        if (app.engine.keyOpen() && !state.summary.exploratory)
            ui::note("Sets are part of the plan. The key is open, so a change makes the study exploratory.",
                     ui::Tone::Warning);
        editGeneSet(app);
    }
    for (int index = 0; index < std::ssize(state.summary.geneSets); ++index)
        showGeneSet(app, index, state.summary.geneSets[index]);
}

}  // namespace cellproof::viewer
