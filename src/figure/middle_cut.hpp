#pragma once

#include "figure/canvas.hpp"

namespace cellproof {

/// Like `shortened`, but keeps the end, which is where the names of samples often differ.
std::string cutInMiddle(std::string_view text, float width, const std::function<float(std::string_view)>& widthOf);
std::string cutInMiddle(std::string_view text, float width, const Canvas& canvas);

}  // namespace cellproof
