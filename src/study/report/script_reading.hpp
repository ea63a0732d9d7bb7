#pragma once

#include "study/report/python.hpp"
#include "study/study.hpp"

namespace cellproof {

/// Defines `read_input(paths)`, which gives the loaded cells of the original files, and `read_result(path)`, which
/// gives the kept cells of the study's result.h5ad, whatever they were read from.
void scriptReading(Python& script, const Study& study);

}  // namespace cellproof
