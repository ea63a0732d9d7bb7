#include "study/stages/heatmap.hpp"

namespace cellproof {

const Stage Heatmap::stage{
    .name = "heatmap", .title = "Preparing heatmaps", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
