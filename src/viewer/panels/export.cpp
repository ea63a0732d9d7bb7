#include "viewer/host.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/panels/parts.hpp"

namespace cellproof::viewer {

void exportPanel(App& app) {
    const auto offer = [](const std::string& file, const std::string& content) {
        if (textWithButton(content, file)) host::saveFile(file);
    };
    if (app.engine.state()["key"].text() == "sealed") {
        ui::note("While the key is sealed, cells are exported with neutral ids and without their sample.");
    }
    if (app.engine.summary()["exploratory"].flag()) {
        ui::note("The plan changed after the key was opened, and the files say so.", ui::Tone::Warning);
    }
    if (textWithButton("The whole result, for Cellproof and AnnData", "result.h5ad")) host::call("save_result");
    offer("report.html", "A report to read or print");
    offer("methods.txt", "A methods paragraph, with citations");
    offer("analysis.py", "The same steps as a Scanpy script");
    offer("cells.csv", "Each cell's clusters and name");
    if (app.engine.stageDone("markers")) offer("markers.csv", "The top markers of each cluster");
    if (app.engine.keyOpen()) offer("scores.csv", "The scores against each key");
    if (app.engine.summary()["cells_set_aside"].integer() > 0) offer("removed.csv", "The cells set aside, and why");
    offer("genes.txt", "The genes that the clustering used");
    offer("summary.json", "Every figure and finding");
}

}  // namespace cellproof::viewer
