#pragma once

#include <functional>
#include <memory>

#include "study/study.hpp"

namespace cellproof {

/// How the result of one stage becomes a record, and comes back. Both need the stages before it in the study.
struct Saver {
    std::function<Json(const Study&)> write;
    std::function<std::shared_ptr<const StageResult>(const Study&, const Json& record)> read;
};

/// Null for a stage that is not saved, but runs again.
const Saver* saverOf(const Stage& stage);

}  // namespace cellproof
