#include "study/stages/curated.hpp"

namespace cellproof {

const Stage Curated::stage{
    .name = "curate", .title = "Applying your edits", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
