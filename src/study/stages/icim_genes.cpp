#include "study/stages/icim_genes.hpp"

namespace cellproof {

const Stage IcimGenes::stage{
    .name = "icim", .title = "Splitting the cells to find genes", .wanted = [](const Study&) { return false; }};

}  // namespace cellproof
