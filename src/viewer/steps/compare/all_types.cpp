#include "plots/comparison.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/compare/compare.hpp"
#include "viewer/widgets/parts.hpp"

// The tabs that show a comparison in all cell types at once.

namespace cellproof::viewer {
namespace {

void offerTable(const App& app, const std::string& name) {
    if (!app.engine.state().shared && ui::button("Save " + name)) host::saveFile(name);
}

}  // namespace

void allTypesPanel(App& app) {
    chooseComparison(app);
    offerTable(app, "changed_genes.csv");
    showFindings(app, "overview");
    showFindings(app, "responses");
}

void allTypesCentre(App& app) {
    const Compared compared = comparedNow(app.engine);
    const auto* overview = app.engine.ask<model::ChangeOverview>("overview/" + std::to_string(compared.comparison));
    if (overview == nullptr) return;
    if (overview->genes.empty())
        return ui::note(
            "No change is shared by most cell types, or particular to one. Conditions lists each type's genes.");
    if (const auto clicked = ui::figure(plots::overviewOf(*compared.conditions, *overview)))
        plotGenes(app, {overview->genes[*clicked].name});
}

void proportionsPanel(App& app) {
    chooseComparison(app);
    offerTable(app, "proportions.csv");
    ui::hint(
        "Shares add up to 100%, so when one type grows, the others shrink. If the treatment splits one type into two "
        "clusters, give both the same name.");
    showFindings(app, "conditions");
}

void proportionsCentre(App& app) {
    const Compared compared = comparedNow(app.engine);
    if (const auto clicked = ui::figure(plots::proportionsOf(*compared.conditions))) {
        model::Presentation presentation = app.engine.state().presentation;
        presentation.comparedType = compared.conditions->types[*clicked].name;
        app.engine.present(presentation);
        app.view.go("Compare");
    }
}

}  // namespace cellproof::viewer
