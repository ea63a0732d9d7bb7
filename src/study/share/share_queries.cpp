#include "study/share/share_queries.hpp"

namespace cellproof {

Answer answerShareQuery(const Study&, std::string_view) {
    return {};
}

}  // namespace cellproof
