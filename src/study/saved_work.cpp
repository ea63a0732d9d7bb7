#include "study/saved_work.hpp"

namespace cellproof {

Json savedWork(const Study&) {
    return {};
}
void restoreWork(Study&, const Json&, const Task&) {}
Answer answerSavedQuery(const Study&, std::string_view) {
    return {};
}
void restoreFromFiles(Study&, const Json&, const Task&) {}

}  // namespace cellproof
