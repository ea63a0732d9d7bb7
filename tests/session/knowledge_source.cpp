#include "study/knowledge.hpp"

namespace cellproof {
namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): every test of this program needs it first.
[[maybe_unused]] const bool knowledgeIsAtHand = static_cast<bool>(
    knowledgeSource() = [](const std::string& file) { return PROJECT_FOLDER "/assets/knowledge/" + file; });

}  // namespace
}  // namespace cellproof
