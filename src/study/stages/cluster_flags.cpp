#include "study/stages/cluster_flags.hpp"

namespace cellproof {

const Stage ClusterFlags::stage{
    .name = "flags", .title = "Checking the clusters", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
