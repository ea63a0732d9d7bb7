#include "study/stages/batch_mixing.hpp"

namespace cellproof {

const Stage BatchMixing::stage{
    .name = "mixing", .title = "Measuring how batches mix", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
