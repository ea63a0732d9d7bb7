#include "model/answers.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

void exportPanel(App& app) {
    if (app.engine.state().key == "sealed") {
        ui::note("While the key is sealed, cells are exported with neutral ids and without their sample.");
    }
    if (app.engine.summary()["exploratory"].flag()) {
        ui::note("The plan changed after the key was opened, and the files say so.", ui::Tone::Warning);
    }
    if (textWithButton("The whole result, for Cellproof and AnnData", "result.h5ad")) host::call("save_result");
    for (const model::File& file : app.engine.query("files").json.as<std::vector<model::File>>()) {
        if (file.ready && !file.offer.empty() && textWithButton(file.offer, file.name)) host::saveFile(file.name);
    }
}

}  // namespace cellproof::viewer
