#pragma once

#include <string>

#include "study/study.hpp"

namespace cellproof {

/// cells.csv, in the order of the input. While the key is sealed, the rows stay shuffled and have neutral ids and no
/// sample, because each of those could give a label away.
std::string cellTable(const Study& study);

}  // namespace cellproof
