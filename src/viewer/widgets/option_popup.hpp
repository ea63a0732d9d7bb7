#pragma once

#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {

/// The list that drops from `box`, from the frame in which it is `opened`. An IdScope has room for one.
std::optional<int> optionPopup(Box box, bool opened, const Texts& options, int selected);

}  // namespace cellproof::viewer::ui
