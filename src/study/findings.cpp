#include "study/findings.hpp"

namespace cellproof {

void addConclusions(Json& /*summary*/) {}

}  // namespace cellproof
