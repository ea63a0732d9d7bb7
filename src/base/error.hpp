#pragma once

#include <exception>
#include <stdexcept>

namespace cellproof {

/// A problem that the user can fix. The message names the file or setting, the cause and the way out.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Unwinds a job that the user stopped.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace cellproof
