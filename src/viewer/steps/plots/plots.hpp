#pragma once

#include <functional>
#include <optional>

#include "plots/genes.hpp"
#include "viewer/app.hpp"

namespace cellproof::viewer {

// The tabs.
void dotPlotPanel(App& app);
void dotPlotCentre(App& app);
void mapsPanel(App& app);
void mapsCentre(App& app);
void violinsPanel(App& app);
void violinsCentre(App& app);
void heatmapPanel(App& app);
void heatmapCentre(App& app);
void compositionPanel(App& app);
void compositionCentre(App& app);
void geneSetsPanel(App& app);

// What they are made from: inputs.cpp

/// Says whether something has to be worked out again. Comparing it is cheap.
struct PlotInputs {
    std::vector<Values> arrays;
    std::string choices;

    PlotInputs& operator+=(const PlotInputs& more);
    bool operator==(const PlotInputs&) const = default;
};

/// A result that stands for as long as its inputs do.
template <typename T>
class KeptWhileSame {
public:
    T& get(const PlotInputs& inputs, const std::function<T()>& make) {
        if (!value_ || inputs != inputs_) {
            value_ = make();
            inputs_ = inputs;
        }
        return *value_;
    }

private:
    PlotInputs inputs_;
    std::optional<T> value_;
};

struct PlottedGroups {
    const plots::Groups* groups = nullptr;  // Null until they have arrived. Valid in this frame.
    PlotInputs inputs;

    explicit operator bool() const { return groups != nullptr; }
    const plots::Groups& operator*() const { return *groups; }
    const plots::Groups* operator->() const { return groups; }
};

/// Those of the column with this query. For "", and for a column that is gone or sealed, the current clustering's.
PlottedGroups plottedGroups(App& app, const std::string& query);
/// `query` if it is that of a column which can be shown, and otherwise "".
std::string shownColumnQuery(const Engine& engine, const std::string& query);

struct PlottedGenes {
    std::vector<plots::CellValues> genes;  // Those that the study has. None while any is awaited.
    Texts absent;
    bool waiting = false;
    PlotInputs inputs;
};

const model::Markers* currentMarkers(Engine& engine);
/// The user's list, or else the best markers.
Texts listedGenes(App& app);
PlottedGenes plottedGenes(App& app);
/// Says so in place of a plot, if there is nothing to draw.
bool explainMissingGenes(const PlottedGenes& genes);
bool explainMissingGroups(const PlottedGroups& groups);

/// Draws the figure that `make` gave for these inputs and the present presentation.
void showPlot(App& app, const std::string& kind, std::initializer_list<PlotInputs> parts,
              const std::function<Figure()>& make);

// The controls that tabs share: gene_list.cpp, appearance.cpp

void editGeneList(App& app);
void changePresentation(App& app, const std::function<void(model::Presentation&)>& change);
/// A list of the study's columns, after `none` if that is given.
void chooseColumn(App& app, std::string_view label, std::string_view help, const std::string& none,
                  std::string model::Presentation::* field, const std::string& chosen);
void chooseGrouping(App& app);
void chooseSplit(App& app);
/// Lets `editAppearance` offer the title of the figure in the centre.
void offerTitle(App& app, const std::string& name, const std::string& title);
/// The title, the pooling, and the order and colours of the groups of these queries.
void editAppearance(App& app, const Texts& queries);

}  // namespace cellproof::viewer
