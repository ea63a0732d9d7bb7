#include "study/stages/doublets.hpp"

namespace cellproof {

const Stage Doublets::stage{
    .name = "doublets", .title = "Scoring doublets", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
