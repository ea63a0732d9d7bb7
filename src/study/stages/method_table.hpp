#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"
#include "study/plan.hpp"

namespace cellproof {

/// One run of a method.
struct MethodCall {
    const Points& points;
    const Plan& plan;
    const Task& task;
    int clusters = 0;  // For a method that must be told how many.
    Json settings;     // The method's own. It replaces each null with the value that it derives.
};

struct Method {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    std::string_view name;  // Of its partition.
    std::string_view title;
    std::string_view stage;
    std::string_view settings;
    Partition (*cluster)(MethodCall&) = nullptr;
    int mostOnMap = unlimited;  // Cells.
    int mostOnComponents = unlimited;
};

inline constexpr int methodCount = 7;

/// HDBSCAN first.
std::span<const Method, methodCount> methodTable();

}  // namespace cellproof
