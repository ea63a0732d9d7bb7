#pragma once

#include <string>

#include "study/json.hpp"

namespace cellproof {

/// assets/settings/: the type, limits, title and explanation of each setting, by JSON pointer.
const Json& settingRules();

/// `value` in its one canonical form, so that equal plans have equal text. Throws InputError if it breaks `rule`.
Json checkedSetting(const std::string& setting, const Json& value, const Json& rule);

}  // namespace cellproof
