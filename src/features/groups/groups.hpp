#pragma once

#include "features/clusters/clusters.hpp"
#include "features/types/types.hpp"

namespace cellproof {

inline constexpr int fewestReclusteredCells = 20;

struct GroupEdit {
    Setting<std::string> kind{Rule{.choices = "merge split recluster"}};
    Setting<std::string> description{"", {}};
    Setting<double> resolution{0.5, {.min = 0.01, .max = 10}};
    Setting<std::string> cells;
    Setting<std::optional<std::string>> setAside{{}, {.empty = "Not known"}};  // The cells that it could not see.
    Setting<bool> wholeClusters{false, {}};
};

struct GroupEdits {
    static constexpr auto place = "/groups";
    Setting<std::vector<GroupEdit>> edits{
        {},
        "Edits of the clusters",
        "Your merges, splits and reclusterings, in order. Each holds the cells that it was made on.",
        {.personal = true}};
};

/// The command `edit_groups`. It turns clusters' numbers into cells, and records those in the plan.
void editGroups(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
