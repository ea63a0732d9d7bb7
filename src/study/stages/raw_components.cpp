#include "study/stages/raw_components.hpp"

namespace cellproof {

const Stage RawComponents::stage{
    .name = "pca_raw", .title = "Finding principal components", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
