#include "study/stages/selections.hpp"

namespace cellproof {

const Stage Selections::stage{
    .name = "selections", .title = "Finding the selected cells", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
