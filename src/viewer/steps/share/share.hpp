#pragma once

#include <set>
#include <string>

namespace cellproof::viewer {

struct App;

struct ShareView {
    bool allGenes = false;
    bool barcodes = false;
    bool annotations = true;
    bool labels = true;
    bool exercise = false;
    std::set<std::string> columns;
    std::string requested;      // The page that was last asked for.
    std::string lastColouring;  // In a shared page: the last one that could be shown.
};

void sharePanel(App& app);
void exportPanel(App& app);

// Inside a shared page: shared_page.cpp

void overviewPanel(App& app);
void sharedMarkersPanel(App& app);
void sharedNamesPanel(App& app);

/// Takes back a colouring that the page lacks, and says so. Grey cells would pass for cells without the gene.
void refuseMissingColouring(App& app);

}  // namespace cellproof::viewer
