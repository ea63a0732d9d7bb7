#include "session/features.hpp"

namespace cellproof {

// Declares a folder's one entry point and calls it, so that a feature takes one line here.
#define FEATURE(entry)      \
    void entry(Catalogue&); \
    entry(catalogue)

void addEverything(Catalogue& catalogue) {
    FEATURE(addReading);
    FEATURE(addQuality);
    FEATURE(addExplore);
    FEATURE(addImported);
    FEATURE(addGenes);
    FEATURE(addIcim);
    FEATURE(addSpace);
    FEATURE(addMaps);
    FEATURE(addBatches);
    FEATURE(addSweeps);
    FEATURE(addMethods);
    FEATURE(addClusters);
    FEATURE(addBaseline);
    FEATURE(addStability);
    FEATURE(addMarkers);
    FEATURE(addHeatmap);
    FEATURE(addReference);
    FEATURE(addTypes);
    FEATURE(addCycle);
    FEATURE(addMarkerLists);
    FEATURE(addSelections);
    FEATURE(addGroups);
    FEATURE(addEvidence);
    FEATURE(addContinuum);
    FEATURE(addConditions);
    FEATURE(addPathways);
    FEATURE(addBlind);
    FEATURE(addDoubts);
    FEATURE(addFigures);

    FEATURE(addTables);
    FEATURE(addTexts);
    FEATURE(addReport);
    FEATURE(addSharing);
    FEATURE(addCommands);
    FEATURE(addAutosave);
    catalogue.complete();
}

const Catalogue& wholeCatalogue() {
    static Catalogue catalogue;
    static std::once_flag filled;
    std::call_once(filled, addEverything, catalogue);
    return catalogue;
}

}  // namespace cellproof
