#include "study/saved/version_1.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/saved/fields.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/imported.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/names.hpp"

namespace cellproof {
namespace {

/// A stored PCA, which knows each kept cell by its scores.
class StoredProjection {
public:
    StoredProjection(const Json& stages, const CountMatrix& counts)
        : counts_(counts), positionOf_(counts.genes(), unassigned) {
        Fields genes = Fields::reading(stages.at("genes"), "genes");
        std::vector<int> chosen;
        genes.places("genes", chosen, counts.genes());
        const auto count = static_cast<int>(chosen.size());
        std::vector<double> centre;
        genes.numbers("cell_factor", factors_, Fields::anySize);
        genes.numbers("centre", centre, count);
        genes.numbers("scale", scale_, count);
        const std::string name = stages.contains("pca_raw") ? "pca_raw" : "pca";
        Fields pca = Fields::reading(stages.at(name), name);
        pca.numbers("variance", variance_, Fields::anySize);
        pca.points("scores", scores_, rows(), static_cast<int>(variance_.size()));
        pca.points("loadings", loadings_, count, scores_.dimensions());
        offset_.resize(std::min(variance_.size(), tellingComponents));
        for (int position = 0; position < count; ++position) {
            positionOf_[chosen[position]] = position;
            add(offset_, position, -centre[position]);
        }
    }

    int rows() const { return static_cast<int>(factors_.size()); }

    /// The rows are a subsequence of the loaded cells. Gives them if they are all among `candidates`.
    std::optional<std::vector<int>> findAmong(std::span<const int> candidates) const {
        std::vector<int> found;
        for (const int cell : candidates) {
            if (std::ssize(found) < rows() && isRow(cell, static_cast<int>(found.size()))) found.push_back(cell);
        }
        return std::ssize(found) == rows() ? std::optional(found) : std::nullopt;
    }

private:
    static constexpr std::size_t tellingComponents = 8;

    void add(std::vector<double>& scores, int position, double logged) const {
        for (std::size_t axis = 0; axis < scores.size(); ++axis)
            scores[axis] += logged / scale_[position] * loadings_.row(position)[axis];
    }

    bool isRow(int cell, int row) const {
        std::vector<double> scores = offset_;
        counts_.forEachEntry(cell, [&](int gene, float count) {
            if (positionOf_[gene] != unassigned) add(scores, positionOf_[gene], std::log1p(count * factors_[row]));
        });
        for (std::size_t axis = 0; axis < scores.size(); ++axis) {
            // Single precision leaves errors a hundred times smaller.
            if (std::abs(scores[axis] - scores_.row(row)[axis]) > 1e-3 * std::sqrt(variance_[0])) return false;
        }
        return true;
    }

    const CountMatrix& counts_;
    std::vector<int> positionOf_;
    std::vector<double> factors_, scale_, variance_, offset_;
    Points scores_, loadings_;
};

/// Today's steps give their reasons where they removed only cells that were removed then.
std::shared_ptr<const StageResult> keptCellsOfVersion1(const Study& study, const Json& stages, const Task& task) {
    if (!stages.contains("pca") && !stages.contains("pca_raw")) return nullptr;
    const CountMatrix& counts = study.get<Loaded>().counts;
    const StoredProjection projection(stages, counts);
    const CellSelection today = filterCells(study, task);
    if (std::ssize(today.cells) == projection.rows() && projection.findAmong(today.cells)) return nullptr;

    CellSelection then(counts.cells());
    std::vector<int> filled = then.cells;
    std::erase_if(filled, [&](int cell) { return counts.detected(cell) == 0; });
    const std::optional<std::vector<int>> kept = projection.findAmong(filled);
    if (!kept) refuseSavedWork("pca/scores");
    const auto wasRemoved = [&](int cell) { return !std::ranges::binary_search(*kept, cell); };
    for (const FilterStep& step : today.steps) {
        if (!std::ranges::all_of(step.removed, wasRemoved)) continue;
        then.remove(
            step.setting, [&](int cell) { return std::ranges::binary_search(step.removed, cell); }, step.reason);
    }
    then.remove("/filter", wasRemoved, "a quality outside the limits of an earlier release");
    auto cells = std::make_shared<Cells>();
    cells->steps = std::move(then.steps);
    cells->takeRemaining(study);
    cells->notes = {"This study keeps the " + countOf(cells->count(), "cell") +
                    " that it was saved with. The quality rules have changed since, and would keep " +
                    withCommas(std::ssize(today.cells)) + ". They apply once you change a limit."};
    return cells;
}

std::shared_ptr<const StageResult> namesOfVersion1(const Study& study, const Json& summary, const Task& task) {
    auto names = std::make_shared<Names>(static_cast<const Names&>(*Names::stage.run(study, task)));
    const auto isOwn = [&](const std::string& name) {
        const Json& given = study.plan().at("/names/own");
        return std::any_of(given.begin(), given.end(), [&](const Json& own) {
            return (name + " + ").starts_with(own.at("name").get<std::string>() + " + ");
        });
    };
    for (const auto& [partition, place] : names->placeOf) {
        const std::vector<std::string> shown = summary.at("partitions").at(partition).at("names");
        Names::OfPartition& named = names->named[place];
        if (shown.size() != named.rule.size()) refuseSavedWork("names");
        const std::vector<std::string> today = names->shownNames(partition);
        for (std::size_t cluster = 0; cluster < shown.size(); ++cluster) {
            if (shown[cluster] == today[cluster]) continue;
            named.own[cluster] = isOwn(shown[cluster]) ? shown[cluster] : "";
            if (isOwn(shown[cluster])) continue;
            named.reasons[cluster] =
                "An earlier release gave this name. Today's rule says “" + named.rule[cluster] + "”.";
            named.rule[cluster] = shown[cluster];
            named.evidence[cluster] = Json::array();
        }
    }
    if (const Json& panel = summary.at("panel"); panel != names->panel.id)
        names->panel = panel.is_null() ? Panel() : Panel{panel, panel};
    return names;
}

}  // namespace

std::shared_ptr<const StageResult> resultOfVersion1(const Stage& stage, const Study& study, const Json& saved,
                                                    const Task& task) {
    if (&stage == &Cells::stage) return keptCellsOfVersion1(study, saved.at("stages"), task);
    if (&stage == &Imported::stage) return importEarlierWork(study, Keys::copy);
    if (&stage == &Names::stage && saved.contains("summary")) return namesOfVersion1(study, saved.at("summary"), task);
    return nullptr;
}

std::optional<Study> earlierReading(const Study& study, const std::string& digest, const Task& task) {
    const Input& input = study.input();
    for (const Guess& guess : input.survey.guesses) {
        for (const std::string& option : guess.options) {
            if (option == guess.value || input.choices.contains(guess.name)) continue;
            Choices choices = input.choices;
            choices[guess.name] = option;
            Study earlier;
            earlier.setPlan(Plan().with("/seed", study.plan().at("/seed")).with("/cells", study.plan().at("/cells")));
            try {
                earlier.setInput({.survey = surveyInput(input.files, task, choices), .choices = choices});
                earlier.store(Loaded::stage, Loaded::stage.run(earlier, task), 0);
            } catch (const InputError&) {
                continue;
            }
            if (earlier.get<Loaded>().digest == digest) return earlier;
        }
    }
    return {};
}

}  // namespace cellproof
