#include "study/stages/umap_layout.hpp"

namespace cellproof {

const Stage UmapLayout::stage{.name = "umap", .title = "Drawing the UMAP", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
