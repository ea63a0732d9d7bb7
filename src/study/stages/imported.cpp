#include "study/stages/imported.hpp"

namespace cellproof {

const Stage Imported::stage{
    .name = "import", .title = "Reading the file's own clusters", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
