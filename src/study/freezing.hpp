#pragma once

#include "key/freeze.hpp"
#include "model/summary.hpp"
#include "study/plan.hpp"

namespace cellproof {

class Study;

/// A freeze record with the plan that it was made under, so that anyone with the counts can repeat it.
struct Freeze {
    FreezeRecord record;
    Plan plan;     // With the settings that are newer than the record.
    Json content;  // Of freeze.json, exactly as it was made, because the digest is of the plan's text.
};

/// The study is complete. No label enters the digests.
Freeze freezeOf(const Study& study);

/// Whether the study has other counts or, once it is complete, other clusters than were frozen.
bool departsFrom(const FreezeRecord& record, const Study& study);

/// Throws InputError, which names the file, if `saved` is no freeze record or has been altered.
Freeze readFreeze(const std::string& file, const Json& saved, const Study& study);

/// Whether `study` is the one that `claimed` records.
model::FreezeCheck compareFreeze(const Freeze& claimed, const Study& study);

}  // namespace cellproof
