#include "study/stages/conditions.hpp"

namespace cellproof {

const Stage Conditions::stage{
    .name = "conditions", .title = "Comparing conditions", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
