#include "study/stages/tsne_layout.hpp"

namespace cellproof {

const Stage TsneLayout::stage{
    .name = "tsne", .title = "Drawing the t-SNE", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
