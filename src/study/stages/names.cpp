#include "study/stages/names.hpp"

namespace cellproof {

const Stage Names::stage{.name = "names", .title = "Naming the clusters", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
