#include "study/stages/stability.hpp"

namespace cellproof {

const Stage Stability::stage{.name = "stability", .title = "Rerunning from other starts", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
