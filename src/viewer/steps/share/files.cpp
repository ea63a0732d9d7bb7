#include "model/answers.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

enum class FilePurpose { Paper, Table, Work };

FilePurpose purposeOfFile(const std::string& name) {
    if (name.ends_with(".csv")) return FilePurpose::Table;
    return name == "figures.zip" || name == "methods.txt" || name == "report.html" ? FilePurpose::Paper
                                                                                   : FilePurpose::Work;
}

void offerFilesFor(FilePurpose purpose, const std::vector<model::File>& files) {
    for (const model::File& file : files) {
        if (!file.ready || file.offer.empty() || purposeOfFile(file.name) != purpose) continue;
        if (textWithButton(file.offer, file.name)) host::saveFile(file.name);
    }
}

}  // namespace

void offerFiles(App& app) {
    const auto* files = app.engine.ask<std::vector<model::File>>("files");
    if (files == nullptr) return;
    ui::heading("For a paper");
    if (app.engine.state().summary.exploratory)
        ui::note("The plan changed after the key was opened, and the files say so.", ui::Tone::Warning);
    offerFilesFor(FilePurpose::Paper, *files);
    ui::heading("To go on working");
    if (textWithButton("The whole result, for Cellproof and Scanpy", "result.h5ad")) host::saveFile("result.h5ad");
    if (textWithButton("A Seurat object, for R", "result.rds")) host::saveFile("result.rds");
    offerFilesFor(FilePurpose::Work, *files);
    ui::heading("Tables");
    if (app.engine.state().key == "sealed")
        ui::note("While the key is sealed, cells are saved with neutral ids and without their sample.");
    offerFilesFor(FilePurpose::Table, *files);
}

}  // namespace cellproof::viewer
