#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

void siteSampleList(App& app) {
    for (const Json& sample : app.page["site"]["samples"].items()) {
        const std::string name = sample["name"].text();
        if (ui::primaryButton("Open " + name, !app.engine.busy())) {
            host::call("open_site_sample", Record().text("name", name).encoded("run", "true"));
        }
        const double megabytes = sample["bytes"].number() / 1e6;
        ui::hint((megabytes < .1 ? "Under 0.1" : decimal(megabytes, 1)) + " MB. " + sample["credit"].text());
        ui::gap();
    }
}

}  // namespace cellproof::viewer
