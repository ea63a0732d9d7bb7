#pragma once

#include "study/catalogue.hpp"

namespace cellproof {

/// Every feature, export and command.
const Catalogue& wholeCatalogue();

}  // namespace cellproof
