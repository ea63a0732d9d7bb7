#pragma once

#include <stdexcept>
#include <string>

#include "base/error.hpp"

namespace cellproof {

/// What is wrong with a part of a file, as a clause: "X/data is missing".
class Fault : public std::runtime_error {
public:
    explicit Fault(const std::string& clause,
                   std::string wayOut = "Download it again, or save it again with the program that made it.")
        : std::runtime_error(clause), wayOut_(std::move(wayOut)) {}

    InputError refusalOf(const std::string& file) const {
        return InputError{file + " cannot be read: " + what() + ". " + wayOut_};
    }

    /// `part` is "A column" or the like.
    std::string noteOn(const std::string& part, const std::string& file) const {
        return part + " of " + file + " is left out: " + what() + ".";
    }

private:
    std::string wayOut_;
};

}  // namespace cellproof
