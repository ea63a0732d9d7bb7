#pragma once

#include <string>

#include "study/study.hpp"

namespace cellproof {

/// The results so far: a `<style>` that touches nothing else, and an `<article>`. It names no cell.
std::string reportFragment(const Study& study);

/// The same as a file, which loads nothing and runs nothing.
std::string reportDocument(const Study& study);

}  // namespace cellproof
