#pragma once

#include "matrix/count_matrix.hpp"
#include "study/stages/scores.hpp"

/// The odd-result check: where a gene is detected among the cells of a label that did not stay together.
namespace cellproof {

/// For each gene, the number of cells that have it.
std::vector<int> cellsDetecting(const CountMatrix& counts, const Task& task);

/// The checks of the few labels with the lowest recovery, each with the gene that best tells its parts apart.
Json strangestResults(const Study& study, const Scores& scores, const Annotation& key, const std::string& partition);

/// `request` is "PARTITION/KEY/LABEL/GENE", with the key and the label as indices. Without a gene, it picks one.
Answer answerOddQuery(const Study& study, const Scores& scores, std::string_view request);

}  // namespace cellproof
