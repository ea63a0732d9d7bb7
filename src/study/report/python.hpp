#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "study/json.hpp"

namespace cellproof {

/// Builds a Python script. Values enter it only as literals, so no text of a user's can become code.
class Python {
public:
    /// Adds lines of `code`, in which each `$` stands for the next value. An object has numbers as its keys.
    void add(std::string_view code, std::initializer_list<Json> values = {});

    const std::string& content() const { return content_; }

private:
    void literal(const Json& value);

    std::string content_;
};

}  // namespace cellproof
