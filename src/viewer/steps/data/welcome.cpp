#include <algorithm>

#include "base/text.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

/// The data sets of a site from `cellproof site`.
struct SiteSamples {
    static constexpr auto topic = "site";
    struct Sample {
        std::string name, credit;
        double bytes = 0;
    };
    std::vector<Sample> samples;
};

void listSiteSamples(const App& app) {
    for (const auto& [name, credit, bytes] : app.published<SiteSamples>().samples) {
        if (ui::primaryButton("Open " + name, !app.engine.busy()))
            host::call("open_site_sample", Record().text("name", name).encoded("run", "true"));
        ui::hint((bytes < 1e5 ? "Under 0.1" : decimal(bytes / 1e6, 1)) + " MB. " + credit);
        ui::gap();
    }
}

}  // namespace

void welcomePanel(App& app) {
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const Box column = area.inset(std::max(0.f, area.width() / 2 - 230), 0);
    const float listHeight = 70.f * app.published<SiteSamples>().samples.size();
    const float top = std::max(area.top, area.centre().y - 290 - listHeight / 2);
    ui::region("welcome", {column.left, top, column.right, area.bottom}, {4, 4}, [&] {
        ui::title("From counts to named cell types");
        ui::paragraph(
            "Drop single-cell counts, and Cellproof clusters the cells, names them and tests whether the clusters "
            "deserve belief. Your files never leave this computer.");
        ui::gap(10);
        listSiteSamples(app);

        const Box zone = ui::nextBox(0, 170);
        ui::fill(zone, ui::theme().chrome, 10);
        ui::outline(zone, ui::theme().border, 10);
        ui::drawText({zone.left, zone.top + 34, zone.right, zone.top + 58}, "Drop count files or folders anywhere",
                     ui::Font::Strong, ui::theme().text, Align::Centre);
        ui::drawText({zone.left, zone.top + 58, zone.right, zone.top + 80},
                     ".mtx, .h5, .h5ad, .loom or tables; one sample or several", ui::Font::Small, ui::theme().muted,
                     Align::Centre);
        const float buttons = ui::buttonWidth("Choose files") + 8 + ui::buttonWidth("Choose a folder");
        ui::moveTo({zone.centre().x - buttons / 2, zone.top + 100});
        if (ui::button("Choose files")) host::pick("files");
        ui::sameLine();
        if (ui::button("Choose a folder")) host::pick("folder");

        ui::moveTo({zone.left, zone.bottom + 12});
        const auto url = ui::textField("Open a URL", "", "Open a URL: paste it and press Enter", !app.engine.busy());
        if (url && !url->empty()) host::openUrl(*url);
        ui::gap(12);
        if (ui::primaryButton("Try the simulated blood sample", !app.engine.busy())) {
            app.forgetView = true;
            app.engine.send(Command("open_sample").encoded("run", "true"));
        }
        ui::hint("No file needed. These cells are generated from known marker genes, not measured.");
        if (!app.engine.started()) {
            ui::note("The analysis engine is still loading. What you choose now opens as soon as it is here.");
        }
    });
}

}  // namespace cellproof::viewer
