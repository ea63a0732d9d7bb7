#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/select.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

/// Carries what was learnt on a sketch over to all cells. A cell outside it follows its stand-ins, which are near
/// cells of the sketch. Copies are cheap.
class Placement {
public:
    static constexpr int standInsOfCell = 8;

    /// Without a sketch: every call gives back what it is given.
    Placement() = default;

    /// `sketch` is ascending and has `standInsOfCell` cells or more.
    Placement(const Points& points, std::vector<int> sketch, const Task& task);

    /// From the `standIns` of another.
    Placement(std::vector<int> sketch, std::vector<int> standIns)
        : sketch_(std::move(sketch)), standIns_(std::make_shared<const std::vector<int>>(std::move(standIns))) {}

    /// `standInsOfCell` places in the sketch for each cell. Only with a sketch.
    const std::vector<int>& standIns() const { return *standIns_; }

    bool hasSketch() const { return !sketch_.empty(); }

    /// Of something with an item for each cell.
    template <typename T>
    std::vector<T> onSketch(const std::vector<T>& items) const {
        return hasSketch() ? selectFrom(items, sketch_) : items;
    }
    Points onSketch(const Points& points) const { return hasSketch() ? points.select(sketch_) : points; }

    /// The cell itself if it is in the sketch, or else its nearest stand-in.
    int nearestInSketch(int cell) const { return hasSketch() ? sketch_[standInsOf(cell)[0]] : cell; }

    /// Each cell takes the group that most of its stand-ins have, the nearer counting more. Numbers stay as they are.
    std::vector<int> extendGroups(const std::vector<int>& groupOf, const Task& task) const;
    Partition extend(const Partition& partition, const Task& task) const;

    /// Each cell goes among those of its stand-ins that lie together, and so never between two islands.
    std::vector<float> extendMap(const std::vector<float>& positions, const Task& task) const;

    /// The sketch's edges, and an edge from each other cell to each stand-in. The latter are listed at one end only.
    Graph extend(const Graph& graph) const;

private:
    int cells() const { return static_cast<int>(standIns_->size() / standInsOfCell); }
    /// Places in the sketch, the nearest first. A cell of the sketch has only itself.
    std::span<const int, standInsOfCell> standInsOf(int cell) const {
        return std::span(*standIns_).subspan(static_cast<std::size_t>(cell) * standInsOfCell).first<standInsOfCell>();
    }

    std::vector<int> sketch_;
    std::shared_ptr<const std::vector<int>> standIns_;
};

}  // namespace cellproof
