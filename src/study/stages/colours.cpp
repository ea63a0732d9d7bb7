#include "study/stages/colours.hpp"

namespace cellproof {

const Stage Colours::stage{
    .name = "values", .title = "Preparing colours", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
