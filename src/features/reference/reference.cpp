#include "features/reference/reference.hpp"

#include "cluster/leiden.hpp"
#include "features/maps/maps.hpp"
#include "model/clusters.hpp"

namespace cellproof {
namespace {

/// The reference over the genes that the study has too.
struct FittedReference : StageResult {
    Texts labels;
    int cells = 0;
    LabelProfiles profiles;
    std::vector<int> columnOf;  // By gene of the study.
};

bool hasReference(const Study& study) {
    return study.settings<ReferenceChoice>().reference().has_value();
}

FittedReference fitReference(const ReferenceChoice& choice, const Attachments& attachments, const HasKey& key,
                             const Source& source, const Loaded& loaded) {
    const std::optional<FieldReader> record = attachments.find(*choice.reference());
    if (!record) {
        throw InputError(
            "The plan names the cells after a reference that has not been added. Add that reference with the same "
            "labels (--reference), or remove it from the plan (--reference none).");
    }
    const Reference reference = Reference::from(*record);
    SharedGenes shared = shareGenes(reference, source);
    std::vector<double> inBoth;
    if (key.holds) {
        std::ranges::set_intersection(reference.fingerprints, fingerprintsOf(loaded.counts, shared.ofStudy),
                                      std::back_inserter(inBoth));
    }
    if (!inBoth.empty()) {
        throw InputError("The reference " + reference.name + " holds at least " + countOf(std::ssize(inBoth), "cell") +
                         " of this study, so its labels could give the key away. Use a reference of other cells, or "
                         "go without the key.");
    }
    FittedReference fitted;
    fitted.labels = reference.labels;
    fitted.cells = reference.cells;
    fitted.profiles = reference.profiles.over(shared.ofReference, shared.count);
    fitted.columnOf = std::move(shared.ofStudy);
    return fitted;
}

/// A plan that stops after k-means has no graph.
ReferenceLabels labelCells(const FittedReference& reference, const Seeds& seeds, const Cells& cells, const Space& space,
                           const NeighbourGraph* neighbours, const Task& task) {
    const NeighbourGraph own = neighbours ? NeighbourGraph() : linkNeighbours(space.points, {}, seeds, task.quiet());
    const NeighbourGraph& linked = neighbours ? *neighbours : own;
    // Not the study's clusters, so that editing those leaves the cells' names alone.
    const LeidenOptions grouping{.iterations = 1, .seed = seeds.of("reference")};
    const Partition communities =
        linked.placement.extend(leiden(linked.graph, {&grouping, 1}, task.part(0, 0.2))[0].partition, task.quiet());
    ReferenceLabels named;
    named.cells = transferLabels(reference.profiles, cells.counts, reference.columnOf, linked.ofAllCells(), communities,
                                 {}, task.part(0.2, 1));
    named.labels = reference.labels;
    named.referenceCells = reference.cells;
    named.sharedGenes = reference.profiles.shares.dimensions();
    return named;
}

std::string referenceInWords(const ReferenceLabels& named) {
    return "a reference of " + countOf(named.referenceCells, "cell") + " with " +
           countOf(std::ssize(named.labels), "label") + ", on " + countOf(named.sharedGenes, "shared gene");
}

void describeReference(model::Summary& summary, const ReferenceLabels& named) {
    const auto cells = std::ssize(named.cells.labelOf),
               unresolved = std::ranges::count(named.cells.labelOf, unassigned);
    summary.colourings.push_back({"reference/fit", "Correlation with the reference"});
    summary.findings.push_back(
        {"names", "The reference names " + withCommas(cells - unresolved) + " of " + countOf(cells, "cell"),
         "Each cell was compared with " + referenceInWords(named) + "." +
             (unresolved == 0 ? ""
                              : " The unresolved cells lack the markers of the labels that are closest to them: the "
                                "reference may lack their type.") +
             " A cluster is shown under the commonest label of its cells."});
}

void sayReference(MethodsText& text, const ReferenceLabels& named) {
    text.say("Each cell, pooled with its nearest neighbours, was named by its correlation with " +
             referenceInWords(named) + ", and then on the markers of the closest labels (after " +
             text.cite("Aran et al. 2019",
                       "Reference-based analysis of lung single-cell sequencing reveals a transitional profibrotic "
                       "macrophage. Nat Immunol 20:163.") +
             "). Groups of cells that lacked the markers of their labels were left unresolved");
}

/// Not for a shared page: a file's name can tell whose cells they are.
Answer referenceInUse(const ReferenceChoice& choice, const Attachments& attachments) {
    std::optional<FieldReader> record = attachments.find(choice.reference().value_or(""));
    if (!record) return NoAnswer::noSuchThing;
    model::Reference described;
    record->value("name", described.name);
    record->value("column", described.column);
    record->value("cells", described.cells);
    record->value("labels", described.labels);
    return answerOf(described);
}

}  // namespace

void addReference(Catalogue& catalogue) {
    catalogue.settings<ReferenceChoice>(202);
    catalogue.stage(
        {.place = 105, .name = "reference", .title = "Matching the reference's genes", .wanted = hasReference},
        fitReference);
    catalogue
        .stage({.place = 365,
                .name = "transfer",
                .title = "Comparing the cells with the reference",
                .wanted = hasReference,
                .cost = [](const Workload& size) { return 3e-8 * size.entries + 2e-5 * size.cells; }},
               labelCells)
        .saved([](auto fields, auto& named) {
            fields.value("labels", named.labels);
            fields.numbers("label_of", named.cells.labelOf, fields.cells());
            fields.require("label_of", std::ranges::all_of(named.cells.labelOf, [&](int label) {
                               return label >= unassigned && label < std::ssize(named.labels);
                           }));
            fields.numbers("fit", named.cells.fit, fields.cells());
            fields.value("reference_cells", named.referenceCells);
            fields.value("shared_genes", named.sharedGenes);
        });
    catalogue.command("add_reference", {addReferenceFiles});
    catalogue.command("remove_reference", {[](Study& study, const Json&, const Task&) {
                          study.setPlan(study.plan().with("/names/reference", nullptr));
                      }});
    catalogue.query("reference", referenceInUse);
    catalogue.query("reference/fit", [](const ReferenceLabels& named) { return named.cells.fit; });
    catalogue.part(365, describeReference);
    catalogue.part(173, sayReference);
}

}  // namespace cellproof
