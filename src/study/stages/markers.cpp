#include "study/stages/markers.hpp"

namespace cellproof {

const Stage Markers::stage{.name = "markers", .title = "Finding markers", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
