#pragma once

#include <string>

#include "study/report/html.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The first finished map, or else the components, coloured by the partition of this name.
void addMapFigure(Html& html, const Study& study, const Json& summary, const std::string& name);

/// The silhouette along one of `summary.sweeps`, whose points differ in the field `setting`.
void addSweepFigure(Html& html, const Json& sweep, const std::string& method, const std::string& setting,
                    const Json& chosen);

/// Each partition's agreement with a key, above that of its baseline.
void addScoreFigure(Html& html, const Json& summary, const std::string& key);

}  // namespace cellproof
