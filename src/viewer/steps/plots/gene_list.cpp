#include <algorithm>

#include "base/text.hpp"
#include "model/gene_names.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::size_t mostListedGenes = 200;
constexpr std::size_t markersAdded = 5;

struct GeneEntry {
    Texts typed;         // Until the engine has looked them all up.
    std::string remark;  // On what was typed last,
    Texts remarkedList;  // for as long as the list is this one.
};

void setGeneList(App& app, Texts genes) {
    changePresentation(app, [&](model::Presentation& presentation) { presentation.genes = std::move(genes); });
}

/// Replaces what was typed by the study's own symbols, once all have been found.
void lookUpTypedGenes(App& app, GeneEntry& entry) {
    Texts known, unknown;
    bool waiting = false;
    for (const std::string& name : entry.typed) {
        waiting |= !app.engine.query("genes/" + name).arrived;
        const auto* found = app.engine.ask<model::GeneSearch>("genes/" + name);
        if (found == nullptr || !found->exact)
            unknown.push_back("“" + name + "”" +
                              (found == nullptr || found->similar.empty() ? "" : " (" + found->similar.front() + "?)"));
        else if (std::ranges::count(known, *found->exact) == 0)
            known.push_back(*found->exact);
    }
    if (waiting) return;
    entry.typed.clear();
    if (!unknown.empty())
        entry.remark += "Not among this study’s genes: " + listOf(unknown, 20) + ". Check the spelling, or try an id.";
    entry.remarkedList = known.empty() ? app.engine.state().presentation.genes : known;
    if (!known.empty()) setGeneList(app, known);
}

void addMarkersOfGroup(App& app, Texts genes) {
    const model::Markers* markers = currentMarkers(app.engine);
    const PlottedGroups types = plottedGroups(app, "");
    Texts options{"Add the markers of…"};
    if (types) options.insert(options.end(), types->names.begin(), types->names.end());
    const float width = ui::availableWidth() - ui::buttonWidth("Best markers") - 8;
    const int chosen = ui::dropdown("Add markers", options, 0, width, markers != nullptr && types).value_or(0);
    if (chosen == 0) return;
    plots::addMarkers(genes, *markers, *types, chosen - 1, markersAdded);
    setGeneList(app, std::move(genes));
}

}  // namespace

void editGeneList(App& app) {
    auto& entry = app.view.of<GeneEntry>();
    const Texts& own = app.engine.state().presentation.genes;
    ui::heading("Genes");
    if (const auto text = ui::textField("Genes", joinGeneNames(entry.typed.empty() ? own : entry.typed),
                                        "Type or paste: CD3E, MS4A1, LYZ")) {
        entry = {splitGeneNames(*text)};
        if (entry.typed.empty()) setGeneList(app, {});
        if (entry.typed.size() > mostListedGenes) {
            entry.remark = "Only the first " + withCommas(mostListedGenes) + " of " +
                           countOf(std::ssize(entry.typed), "name") + " were taken. ";
            entry.typed.resize(mostListedGenes);
        }
    }
    if (!entry.typed.empty()) lookUpTypedGenes(app, entry);
    addMarkersOfGroup(app, own);
    ui::sameLine();
    if (ui::button("Best markers", !own.empty())) setGeneList(app, {});
    ui::hint(own.empty() ? "The plots show the best markers until you give genes of your own."
                         : "Your list of " + countOf(std::ssize(own), "gene") + " feeds all the plots, in its order.");
    if (!entry.remark.empty() && entry.remarkedList == own) ui::note(entry.remark, ui::Tone::Warning);
    if (const Texts absent = plottedGenes(app).absent; !absent.empty())
        ui::note("Left out, because there are no values for them: " + listOf(absent, 20) + ".", ui::Tone::Warning);
}

}  // namespace cellproof::viewer
