#pragma once

#include "model/json.hpp"

namespace cellproof::model {

/// `settings`: one for each setting, by its JSON pointer.
struct SettingRule {
    std::string type, title, help;
    Texts choices;
    std::optional<std::string> empty;  // What no value means, if it may have none.
    double min = 0, max = 0;
};

}  // namespace cellproof::model
