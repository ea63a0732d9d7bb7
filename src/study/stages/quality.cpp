#include "study/stages/quality.hpp"

namespace cellproof {

const Stage Quality::stage{
    .name = "quality", .title = "Checking quality", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
