#include "io/guess.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cellproof {

Question::Question(Guess guess)
    : InputError(guess.reason + " Choose among " + listOf(guess.options, 20) + " (--" + guess.name + ")."),
      guess(std::move(guess)) {}

Guess objectQuestion(const std::string& file, const std::vector<std::string>& names) {
    return {.name = "object",
            .title = "Object to read",
            .options = names,
            .reason = file + " holds " + countOf(std::ssize(names), "data set") + "."};
}

std::string decide(Guess guess, const Choices& choices, std::vector<Guess>& made) {
    if (const auto chosen = choices.find(guess.name); chosen != choices.end()) {
        if (!guess.options.empty() && std::ranges::count(guess.options, chosen->second) == 0) {
            throw InputError("There is no " + guess.name + " “" + chosen->second + "”. Choose among " +
                             listOf(guess.options, 20) + ".");
        }
        guess.value = chosen->second;
        guess.reason = "As you chose.";
    }
    if (guess.value.empty()) throw Question(std::move(guess));
    return made.emplace_back(std::move(guess)).value;
}

}  // namespace cellproof
