#include "study/result/result_file.hpp"

namespace cellproof {

void writeResult(Study&, const Json&, const Task&) {}
void reopenResult(Study&, const Task&) {}

}  // namespace cellproof
