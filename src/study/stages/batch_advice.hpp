#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Adds what a user should know before or after correcting. It follows from columns that can be added or sealed at
/// any time, so it is worked out afresh and not kept in a result. Sealed columns are never looked at.
/// Summary: `batches.offer`, the likely batch that the clusters follow most, if any does and nothing is corrected;
/// `batches.confounded_with`, a condition that the chosen or offered batch coincides with.
void addBatchAdvice(const Study& study, Json& summary);

}  // namespace cellproof
