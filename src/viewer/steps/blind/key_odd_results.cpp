#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/blind/key.hpp"
#include "viewer/steps/blind/key_tabs.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

void showCheck(App& app, const Json& check) {
    const std::string gene = check["gene"].text(), label = check["label"].text();
    const std::pair<const char*, std::string> parts[] = {
        {"inside", label + " in cluster " + std::to_string(check["cluster"].integer())},
        {"rest", label + " elsewhere"},
        {"others", "All other cells"}};
    ui::table({{"Cells"}, {"Number", Align::Right}, {"With " + gene, Align::Right}}, 3, [&](int row, int column) {
        const Json part = check[parts[row].first];
        const std::string cells[] = {parts[row].second, withCommas(part["cells"].integer()),
                                     part["share"].exists() ? decimal(100 * part["share"].number(), 1) + "%" : "–"};
        return cells[column];
    });
    ui::hint(check["text"].text());
    if (ui::button("Show the gene on the map")) app.view.colouring = "gene/" + gene;
}

}  // namespace

void oddResultsTab(App& app, const std::string& key) {
    KeyView& view = app.view.of<KeyView>();
    const Json summary = app.engine.summary();
    const int keyIndex = placeOf(summary["keys"].texts("name"), key);
    const ui::Texts labels = summary["keys"][keyIndex]["labels"].texts();
    const Json strangest = summary["scores"][key]["odd"];
    const std::string partition = choosePartition(app);

    const bool chosenBefore = labels[placeOf(labels, view.oddLabel)] == view.oddLabel;
    const int label = placeOf(labels, chosenBefore ? view.oddLabel : strangest[0]["label"].text());
    if (const auto chosen = ui::dropdown("Label", labels, label)) view.oddLabel = labels[*chosen];
    if (const auto gene = ui::textField("Gene", view.oddGene, "Any gene. Empty: the one with the widest gap")) {
        view.oddGene = *gene;
    }
    const std::string request = partition + "/" + std::to_string(keyIndex) + "/" + std::to_string(label);
    const Json check = app.engine.query("odd/" + request + "/" + view.oddGene).json;
    if (!check.exists()) {
        ui::hint("Counting the cells…");
    } else if (check["problem"].exists()) {
        ui::note(check["problem"].text(), ui::Tone::Warning);
    } else {
        showCheck(app, check);
    }

    if (strangest.size() == 0) return;
    ui::heading("The most divided labels (" + partitionTitle(app.engine, strangest[0]["partition"].text()) + ")");
    for (const Json& odd : strangest.items()) {
        const std::string name = odd["label"].text();
        const ui::IdScope scope(name);
        if (!textWithButton(name + ": recovery " + decimal(odd["recovery"].number(), 2), "Check")) continue;
        view.oddLabel = name;
        view.oddGene.clear();
        showScoredPartition(app, odd["partition"].text());
    }
}

}  // namespace cellproof::viewer
