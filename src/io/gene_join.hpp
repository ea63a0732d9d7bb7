#pragma once

#include <span>

#include "io/opened_sample.hpp"

namespace cellproof {

/// Sets `survey.genes`, and points each sample's `geneOfFeature` into it. Where the tables differ, this takes a pass
/// over the values to make the guess "unlisted-genes". Throws InputError if the samples share no gene.
void joinGenes(std::span<OpenedSample> samples, const Choices& choices, Survey& survey, const Task& task);

/// An Ensembl id without its version. Other names stay as they are.
std::string_view withoutVersion(std::string_view id);

}  // namespace cellproof
