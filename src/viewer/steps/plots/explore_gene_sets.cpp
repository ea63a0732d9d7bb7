#include <algorithm>

#include "base/text.hpp"
#include "model/gene_names.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/plots/explore.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void editGeneSet(App& app) {
    ExploreView& view = app.view.of<ExploreView>();
    view.setName = ui::textField("Name of the set", view.setName, "A name, such as Cytotoxic").value_or(view.setName);
    view.setGenes =
        ui::textField("Genes of the set", view.setGenes, "Paste genes: NKG7, GZMB, PRF1").value_or(view.setGenes);
    const ui::Texts genes = splitGeneNames(view.setGenes), names = app.engine.plan()["gene_sets"].texts("name");
    const auto same = std::ranges::find(names, view.setName);
    if (!ui::button(same == names.end() ? "Add the set" : "Replace the set", !view.setName.empty() && !genes.empty())) {
        return;
    }
    const std::string place = same == names.end() ? "-" : std::to_string(same - names.begin());
    app.engine.send(setCommand("/gene_sets/" + place)
                        .encoded("value", Record().text("name", view.setName).texts("genes", genes).json()));
    app.view.colouring = "geneset/" + view.setName;
    view.setName.clear();
    view.setGenes.clear();
}

void showGeneSet(App& app, int index, const Json& set) {
    const ui::IdScope scope(index);
    const std::string name = set["name"].text();
    const bool scored = set["controls"].integer() > 0;
    ui::heading(name);
    if (scored) {
        ui::hint(countOf(set["genes"].integer(), "gene") + " against " + countOf(set["controls"].integer(), "control"));
    }
    if (!set["problem"].text().empty()) ui::note(set["problem"].text(), ui::Tone::Warning);
    if (ui::button("Colour the map", scored)) app.view.colouring = "geneset/" + name;
    ui::sameLine();
    if (ui::button("Edit")) {
        ExploreView& view = app.view.of<ExploreView>();
        view.setName = name;
        view.setGenes.clear();
        for (const std::string& gene : app.engine.plan()["gene_sets"][index]["genes"].texts()) {
            view.setGenes += (view.setGenes.empty() ? "" : ", ") + gene;
        }
    }
    ui::sameLine();
    if (ui::button("Remove")) app.engine.send(removeCommand("/gene_sets", index));
}

}  // namespace

void geneSetsTab(App& app) {
    ui::hint("A cell's score is its mean expression of the set, less that of control genes of like expression.");
    if (app.engine.keyOpen() && !app.engine.summary()["exploratory"].flag()) {
        ui::note("Sets are part of the plan. The key is open, so a change makes the study exploratory.",
                 ui::Tone::Warning);
    }
    editGeneSet(app);
    const Json sets = app.engine.summary()["gene_sets"];
    for (int index = 0; index < sets.size(); ++index) showGeneSet(app, index, sets[index]);
}

}  // namespace cellproof::viewer
