#include "prep/antibodies.hpp"

#include "base/sha256.hpp"
#include "features/space/space.hpp"

namespace cellproof {
namespace {

void describeAntibodies(model::Summary& summary, const Source& source, const PcaSettings& settings,
                        const Components& pca) {
    if (source.antibodies().empty() || !settings.antibodies()) return;
    Texts controls = source.antibodies();
    std::erase_if(controls, marksAProtein);
    const std::string keptOut =
        controls.empty() ? "" : " Hashtags and controls are kept out: " + listOf(controls, 8) + ".";
    summary.more["antibodies"] = {{"joined", pca.antibodies}, {"share", pca.antibodyShare}, {"kept_out", controls}};
    if (pca.antibodies.empty()) {
        const bool any = controls.size() < source.antibodies().size();
        return summary.findings.push_back(
            {"cells", "No antibody shapes the clusters",
             (any ? "None follows the genes beyond chance, so they may be noise or belong to other cells."
                  : "None marks a protein.") +
                 keptOut});
    }
    summary.findings.push_back(
        {"cells", "Cells are also compared on " + withCommas(std::ssize(pca.antibodies)) + " of their antibodies",
         "These make up " + percent(pca.antibodyShare) +
             " of the differences between cells, the first most: " + listOf(pca.antibodies, 8) + "." + keptOut});
}

void digestAntibodies(FreezeRecord& record, const Source& source, const PcaSettings& settings, const Loaded& loaded) {
    if (source.antibodies().empty() || !settings.antibodies()) return;
    Sha256 digest;
    digest.addText(record.input);
    for (const std::string& name : source.antibodies()) digest.addText(name);
    for (int cell = 0; cell < loaded.antibodies.cells(); ++cell) digest.addValues(loaded.antibodies.bytes(cell));
    record.input = digest.hex();
}

}  // namespace

std::vector<int> proteinAntibodies(const Source& source) {
    return placesWhere(static_cast<int>(source.antibodies().size()),
                       [&](int place) { return marksAProtein(source.antibodies()[place]); });
}

void addAntibodyAxes(Components& components, const Source& source, const Cells& cells, const Task& task) {
    const std::vector<int> used = proteinAntibodies(source);
    if (used.empty()) return;
    const Points levels = antibodyLevels(cells.antibodies, used);
    std::vector<int> joined;
    const int ofGenes = components.points.dimensions();
    components.points =
        joinAntibodies(components.points, levels, antibodySignal(levels, components.points, task), joined);
    components.antibodies = selectFrom(source.antibodies(), selectFrom(used, joined));
    components.antibodyAxes = static_cast<int>(joined.size());
    std::array<double, 2> squares{};
    for (int cell = 0; cell < cells.count(); ++cell) {
        for (int axis = 0; axis < components.points.dimensions(); ++axis)
            squares[axis >= ofGenes] += double(components.points.row(cell)[axis]) * components.points.row(cell)[axis];
    }
    components.antibodyShare = squares[1] / (squares[0] + squares[1]);
}

void addAntibodyTexts(Catalogue& catalogue) {
    catalogue.part(191, describeAntibodies);
    catalogue.part(191, digestAntibodies);
    catalogue.part(131, [](MethodsText& text, const Components& pca) {
        if (pca.antibodies.empty()) return;
        text.say("The log counts of " + withCommas(pca.antibodyAxes) + " of the antibodies (CITE-seq; " +
                 text.cite("Stoeckius et al. 2017",
                           "Simultaneous epitope and transcriptome measurement in single cells. Nat Methods 14:865.") +
                 "), less each cell's background, were appended, each weighted by the share of its variance that the "
                 "components explain beyond chance");
    });
    catalogue.part(131, [](Script& script, const Components& pca) {
        if (!pca.antibodies.empty())
            script.add(
                "# No Scanpy equivalent: Cellproof also used antibodies. Its space is obsm/X_joint in result.h5ad.");
    });
}

}  // namespace cellproof
