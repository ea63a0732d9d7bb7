#pragma once

#include <string>

#include "key/freeze.hpp"
#include "study/plan.hpp"

namespace cellproof {

class Study;

/// A freeze record with the plan that it was made under, so that anyone with the counts can repeat it.
struct Freeze {
    FreezeRecord record;
    Plan plan;
};

/// The study is complete. No label enters the digests.
Freeze freezeOf(const Study& study);

/// The content of freeze.json.
Json describeFreeze(const Freeze& freeze);

/// Throws InputError, which names the file, if `text` is no freeze record or has been altered.
Freeze readFreeze(const std::string& file, const std::string& text);

/// `{hash, same_plan, matches, text}`: whether `study` is the one that `claimed` records.
Json compareFreeze(const Freeze& claimed, const Study& study);

}  // namespace cellproof
