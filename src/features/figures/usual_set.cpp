#include "features/figures/usual_set.hpp"

#include "figure/sheet.hpp"
#include "markers/expression.hpp"
#include "plots/comparison.hpp"
#include "plots/composition.hpp"
#include "plots/files.hpp"
#include "plots/genes.hpp"
#include "plots/map.hpp"
#include "study/design.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostMarkerMaps = 20;
constexpr int mostGroupsInNarrowFigure = 10;
constexpr std::size_t longestTitleInNarrowFigure = 55;
constexpr int mostLevelsInFigure = 60;
constexpr int mostSplitMaps = 12;

class UsualSet {
public:
    explicit UsualSet(const Study& study)
        : study_(study), summary_(summaryOf(study)), presentation_(fromJson<model::Presentation>(study.presentation)) {}

    std::vector<SizedFigure> make() && {
        const Partitions partitions = study_.partitions();
        const NamedPartition* current = partitions.current();
        if (current == nullptr) return {};
        types_ = plots::clusterGroups(asFloats(current->partition->clusterOf.list()),
                                      summary_.partitions.at(current->name), presentation_);
        if (types_.count() == 0) return {};
        const model::Map* map = itemWith(summary_.maps, &model::Map::share, 1);
        const std::string mapQuery = map != nullptr ? map->query : "map/pca";
        map_ = {valuesOf(mapQuery), plots::mapKind(mapQuery)};

        if (map_.positions) add(plots::mapOf(map_, plots::colouringOf(types_, true)), widthFor(types_.count()));
        addMarkers(current->name);
        addDesign();
        addQuality(types_);
        int place = 0;
        for (const model::Conditions& comparison : model::comparisonsOf(summary_)) addComparison(comparison, place++);
        return std::move(figures_);
    }

private:
    static int widthFor(int groups) { return groups > mostGroupsInNarrowFigure ? twoColumns : columnAndAHalf; }

    void add(Figure figure, int millimetres) {
        figures_.push_back({plots::forFile(std::move(figure), summary_, presentation_), millimetres});
    }

    /// Null if there are none.
    SharedValues valuesOf(const std::string& query) const {
        Answer answer = study_.answer(query);
        auto* values = std::get_if<std::vector<float>>(&answer);
        return values != nullptr ? std::make_shared<std::vector<float>>(std::move(*values)) : nullptr;
    }

    template <typename T>
    std::optional<T> ask(const std::string& query) const {
        Answer answer = study_.answer(query);
        if (const auto* deferred = std::get_if<Deferred>(&answer)) answer = deferred->work(study_, Task());
        const auto* text = std::get_if<std::string>(&answer);
        return text != nullptr ? std::optional(fromJson<T>(Json::parse(*text))) : std::nullopt;
    }

    std::vector<plots::MapColouring> expressionOf(const Texts& genes) const {
        std::vector<int> wanted;
        Texts names;
        for (const std::string& name : genes) {
            const std::optional<int> gene = study_.source().index().find(name);
            if (!gene || std::ranges::count(wanted, *gene) > 0) continue;
            wanted.push_back(*gene);
            names.push_back(name);
        }
        const Cells& cells = study_.get<Cells>();
        std::vector<plots::MapColouring> found;
        if (wanted.empty()) return found;
        for (std::vector<float>& values : geneExpressions(cells.counts, cells.measures.total, wanted))
            found.push_back(
                plots::expressionOf(names[found.size()], std::make_shared<std::vector<float>>(std::move(values))));
        return found;
    }

    void addDots(const std::string& subject, const Texts& asDots) {
        const auto dots = expressionOf(asDots);
        if (dots.empty()) return;
        Figure figure =
            plots::dotPlot(listFrom(dots, [](const auto& gene) { return plots::CellValues{gene.title, *gene.values}; }),
                           types_, presentation_);
        // A title that the user gave to the dot plot belongs to the genes that Plots shows.
        const bool shownInPlots = presentation_.genes.empty() || asDots == presentation_.genes;
        if (!shownInPlots || memberOf(presentation_.titles, figure.name) == nullptr)
            figure.title = subject + " by " + types_.kind;
        figure.name = "Dot plot, " + subject;
        add(std::move(figure), dots.size() > 14 ? twoColumns : columnAndAHalf);
    }

    void addGenes(const std::string& subject, const Texts& asDots, Texts asMaps) {
        addDots(subject, asDots);
        asMaps.resize(std::min(asMaps.size(), mostMarkerMaps));
        if (const auto maps = expressionOf(asMaps); map_.positions && !maps.empty())
            add(plots::mapGridOf(map_, subject, maps), maps.size() > 2 ? twoColumns : columnAndAHalf);
    }

    void addMarkers(const std::string& partition) {
        if (const auto markers = ask<model::Markers>("markers/" + partition))
            addGenes("Markers", plots::bestMarkers(*markers, types_), plots::bestMarkers(*markers, types_, 1));
        addGenes("Chosen genes", presentation_.genes, presentation_.genes);
    }

    std::optional<plots::Groups> groupsOf(const std::string& column) const {
        const SharedValues values = valuesOf("column/" + column);
        const auto levels = values ? ask<Texts>("levels/" + column) : std::nullopt;
        if (!levels) return {};
        plots::Groups groups =
            plots::columnGroups(column, *values, *levels, plots::withOrderOf(column, summary_, presentation_));
        return groups.count() > 1 && groups.count() <= mostLevelsInFigure ? std::optional(std::move(groups))
                                                                          : std::nullopt;
    }

    void addDesign() {
        const std::string condition = columnInRole(study_.plan(), ColumnRole::condition).value_or("");
        const std::string& chosen = presentation_.composedBy;
        const std::set<std::string> columns{"sample", condition,
                                            columnInRole(study_.plan(), ColumnRole::donor).value_or(""),
                                            chosen.substr(chosen.find('/') + 1)};
        const std::optional<plots::Groups> samples = groupsOf("sample");
        for (const std::string& column : columns) {
            const std::optional<plots::Groups> groups = groupsOf(column);
            if (!groups) continue;
            const bool repeatsSamples =
                samples && samples->names == groups->names && samples->groupOf == groups->groupOf;
            if (repeatsSamples && column != "sample" && column != condition) continue;
            add(plots::composition(types_, *groups, presentation_), widthFor(groups->count()));
            if (column == "sample") addQuality(*groups);
            if (column == condition && map_.positions && groups->count() <= mostSplitMaps)
                add(plots::splitMapOf(map_, plots::colouringOf(types_, false), plots::colouringOf(*groups, false)),
                    twoColumns);
        }
    }

    void addQuality(const plots::Groups& groups) {
        std::vector<SharedValues> kept;
        std::vector<plots::CellValues> measures;
        for (const char* query : {"measure/total", "measure/genes", "measure/mitochondrial"}) {
            const model::Colouring* measure = itemWith(summary_.colourings, &model::Colouring::query, query);
            if (measure != nullptr && kept.emplace_back(valuesOf(query)))
                measures.push_back({measure->title, *kept.back(), false});
        }
        if (measures.empty()) return;
        Figure figure = plots::violins(measures, groups, presentation_);
        figure.title = "Quality of the kept cells, by " + groups.kind;
        figure.name = "Quality, by " + groups.kind;
        add(std::move(figure), widthFor(groups.count()));
    }

    void addComparison(const model::Conditions& comparison, int place) {
        add(plots::proportionsOf(comparison), twoColumns);
        const auto overview = ask<model::ChangeOverview>("overview/" + std::to_string(place));
        if (overview && !overview->genes.empty()) add(plots::overviewOf(comparison, *overview), columnAndAHalf);
        for (int type = 0; type < std::ssize(comparison.types); ++type) {
            const std::string places = std::to_string(place) + "/" + std::to_string(type);
            const auto genes = ask<model::ChangedGenes>("conditions/" + places);
            if (!genes || genes->adjustedP.empty()) continue;
            add(plots::volcanoOf(comparison, type, *genes), oneColumn);
            const auto sets = ask<std::vector<model::Pathway>>("response_pathways/" + places);
            if (!sets) continue;
            for (const std::string& collection : plots::collectionsOf(*sets)) {
                const std::vector<model::Pathway> drawn = plots::clearestPathways(*sets, collection);
                const bool wordy = std::ranges::any_of(
                    drawn, [](const auto& set) { return set.title.size() > longestTitleInNarrowFigure; });
                add(plots::pathwaysOf(comparison, type, drawn), wordy ? twoColumns : columnAndAHalf);
            }
        }
    }

    const Study& study_;
    model::Summary summary_;
    model::Presentation presentation_;
    plots::Groups types_;
    plots::CellMap map_;
    std::vector<SizedFigure> figures_;
};

}  // namespace

std::vector<SizedFigure> usualFigures(const Study& study) {
    return UsualSet(study).make();
}

}  // namespace cellproof
