#include "study/stages/leiden_sweep.hpp"

namespace cellproof {

const Stage LeidenSweep::stage{.name = "leiden", .title = "Sweeping the resolution", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
