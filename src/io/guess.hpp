#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace cellproof {

/// Something that a file does not state, and that the user can overrule.
struct Guess {
    std::string name;   // Also its command-line flag, such as "orientation".
    std::string title;  // For people, such as "Rows of the table".
    std::string value;
    std::vector<std::string> options;  // Empty where the value is a number.
    std::string reason;                // A sentence that names the file.

    /// For notes, with the flag that overrules it.
    std::string sentence() const { return title + ": " + value + " (--" + name + "). " + reason; }

    bool operator==(const Guess&) const = default;
};

/// What the user has said in place of guesses, by their names.
using Choices = std::map<std::string, std::string>;

/// Reading cannot go on until the user picks one of the guess's options.
class Question : public InputError {
public:
    explicit Question(Guess guess);
    Guess guess;
};

/// The question "object", for a file that holds several data sets.
Guess objectQuestion(const std::string& file, const std::vector<std::string>& names);

/// Returns the user's choice, or else the guess's value, and adds the outcome to `made`. Throws Question if there is
/// neither, and InputError for a choice that is not an option.
std::string decide(Guess guess, const Choices& choices, std::vector<Guess>& made);

}  // namespace cellproof
