#pragma once

#include "figure/canvas.hpp"
#include "model/state.hpp"

namespace cellproof::plots {

/// "Volcano, CD14+ monocytes" gives "volcano-cd14+-monocytes". Letters beyond ASCII stay.
std::string fileStem(std::string_view name);

/// The stem of `name`, after that of the study and any warning: "kidney-umap-cell-types".
std::string downloadStem(const model::State& state, std::string_view name);

/// `figure` with the user's title, and with what a reader must know of the study at the end of its caption.
Figure forFile(Figure figure, const model::Summary& summary, const model::Presentation& presentation);

}  // namespace cellproof::plots
