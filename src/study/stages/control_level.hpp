#pragma once

#include <optional>
#include <span>
#include <string>

namespace cellproof {

/// The place of the one condition whose name marks it as the control, such as "PBS", "pre", "day 0" or "untreated".
/// Nothing if none does or several do: their order never decides.
std::optional<int> controlAmong(std::span<const std::string> conditions);

}  // namespace cellproof
