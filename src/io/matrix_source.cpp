#include "io/matrix_source.hpp"

#include <numeric>

namespace cellproof {

void watchValues(const SampleSurvey& sample, int cells, const Task& task, CountSink::Watcher watcher) {
    if (cells == 0) return;
    std::vector<int> wanted(cells);
    std::iota(wanted.begin(), wanted.end(), 0);
    CountSink sink(wanted, sample, std::move(watcher));
    sample.source->read(sink, task);
}

}  // namespace cellproof
