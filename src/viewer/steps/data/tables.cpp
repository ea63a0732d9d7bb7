#include "base/text.hpp"
#include "model/input_tables.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/data/data.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct SealedColumns {
    static constexpr auto place = "";
    struct Key {
        std::string column;
    };
    std::vector<Key> keys;
};

void chooseSealedColumn(App& app) {
    const model::State& state = app.engine.state();
    const auto& keys = app.engine.planned<SealedColumns>().keys;
    const std::vector<model::Input::Column>& columns = state.input->columns;
    if (columns.empty()) return;
    ui::Texts options{"None"};
    int selected = 0;
    for (const model::Input::Column& column : columns) {
        if (state.key != "none" && column.name == keys.front().column) selected = options.size();
        options.push_back(column.name + " (" + countOf(column.levels, "label") + ")");
    }
    const ui::Setting setting{"Seal a column",
                              "Hides known labels, to score the clusters against them in a blind test.",
                              !app.engine.surveying()};
    const auto chosen = ui::choice(setting, options, selected);
    if (!chosen || *chosen == selected) return;
    if (*chosen == 0) return app.engine.sendAndRun(Command("use_key").null("column"));
    app.engine.sendAndRun(Command("use_key").text("column", columns[*chosen - 1].name));
    app.view.go("Blind test", "Predictions");
}

void listInputColumns(const std::vector<model::InputColumn>& columns) {
    ui::table(
        {{"Column"}, {"Holds"}, {"Values", Align::Right}, {"Cells", Align::Right}}, columns.size(),
        [&](int row, int field) -> std::string {
            const model::InputColumn& column = columns[row];
            if (field == 0) return column.name;
            if (field == 1) return column.sealed ? "sealed" : column.numbers ? "numbers" : "text";
            return withCommas(field == 2 ? column.values : column.cells);
        },
        "Columns of the input");
}

}  // namespace

void showAddedTables(App& app) {
    ui::heading("Annotations");
    if (textWithButton("A row for each cell or sample, as CSV or TSV.", "Add a table")) host::pick("labels");
    chooseSealedColumn(app);
    const auto* columns = app.engine.ask<std::vector<model::InputColumn>>("input/columns");
    if (columns != nullptr && !columns->empty()) listInputColumns(*columns);
}

}  // namespace cellproof::viewer
