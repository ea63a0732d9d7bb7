#pragma once

#include "base/task.hpp"
#include "io/decoder.hpp"

namespace cellproof {

/// Gives `use` the bytes of `source`. If a second thread is free, it unpacks the next ones meanwhile.
void readAhead(const ByteSource& source, const Task& task, const std::function<void(const ByteSource&)>& use);

}  // namespace cellproof
