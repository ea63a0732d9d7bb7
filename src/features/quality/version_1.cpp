#include "features/quality/quality.hpp"

namespace cellproof {
namespace {

/// A stored PCA, which knows each kept cell by its scores.
class StoredProjection {
public:
    StoredProjection(const Json& stages, const Study& study)
        : counts_(study.get<Loaded>().counts), positionOf_(counts_.genes(), unassigned) {
        FieldReader genes(study, stages.at("genes"), "genes");
        std::vector<int> chosen;
        genes.places("genes", chosen, counts_.genes());
        const auto count = static_cast<int>(chosen.size());
        std::vector<double> centre;
        genes.numbers("cell_factor", factors_, anySize);
        genes.numbers("centre", centre, count);
        genes.numbers("scale", scale_, count);
        const std::string name = stages.contains("pca_raw") ? "pca_raw" : "pca";
        FieldReader pca(study, stages.at(name), name);
        pca.numbers("variance", variance_, anySize);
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

}  // namespace

void dropRecordsOfUnknownCells(SavedCheck& check) {
    if (check.version > 1 || check.stages.contains("pca") || check.stages.contains("pca_raw")) return;
    for (const char* stage : {"icim", "genes"}) check.stages.erase(stage);
}

std::optional<KeptCells> recoverKeptCells(const Json& saved, const Study& study, const Loaded& loaded,
                                          const Task& task) {
    const Json& stages = saved.at("stages");
    if (!stages.contains("pca") && !stages.contains("pca_raw")) return {};
    const StoredProjection projection(stages, study);
    KeptCells today = call(filterCells, study, nullptr, task);
    if (today.count() == projection.rows() && projection.findAmong(today.places)) return today;

    CellSelection then(loaded.counts.cells());
    const auto filled = placesWhere(loaded.counts.cells(), [&](int cell) { return loaded.counts.detected(cell) > 0; });
    const std::optional<std::vector<int>> kept = projection.findAmong(filled);
    if (!kept) refuseSavedWork("pca/scores");
    const auto wasRemoved = [&](int cell) { return !std::ranges::binary_search(*kept, cell); };
    // Today's steps give their reasons where they removed only cells that were removed then.
    for (const FilterStep& step : today.steps) {
        if (!std::ranges::all_of(step.removed, wasRemoved)) continue;
        then.remove(
            step.setting, [&](int cell) { return std::ranges::binary_search(step.removed, cell); }, step.reason);
    }
    then.remove("/filter", wasRemoved, "a quality outside the limits of an earlier release");
    KeptCells cells;
    cells.steps = std::move(then.steps);
    cells.takeRemaining(loaded);
    cells.notes = {"This study keeps the " + countOf(cells.count(), "cell") +
                   " that it was saved with. The quality rules have changed since, and would keep " +
                   withCommas(today.count()) + ". They apply once you change a limit."};
    return cells;
}

}  // namespace cellproof
