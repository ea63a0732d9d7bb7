#include "key/sealed_key.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

// Tables of labels × clusters are dense.
constexpr int mostLabels = 2000;

}  // namespace

std::string whyNoKey(const Annotation& labels) {
    if (labels.measured) return "its values are mostly unique numbers, so it names cells, not groups";
    if (labels.levels.empty()) return "no cell has a label";
    if (labels.levels.size() == 1) return "it has only one label, so every clustering would score 0";
    std::vector<int> sizes(labels.levels.size());
    for (const int level : labels.levelOf) {
        if (level != unassigned) ++sizes[level];
    }
    const auto alone = std::ranges::count(sizes, 1);
    if (2 * alone > labels.cellsWithValue()) {
        return "its labels are mostly unique (" + withCommas(alone) + " of " +
               countOf(labels.cellsWithValue(), "cell") + " share theirs with no other), so it names cells, not groups";
    }
    if (sizes.size() > mostLabels) {
        return "it has " + countOf(sizes.size(), "label") + ", and the limit is " + withCommas(mostLabels);
    }
    return "";
}

SealedKey::SealedKey(Annotation labels) : labels_(std::move(labels)), labelled_(labels_.cellsWithValue()) {
    if (const std::string reason = whyNoKey(labels_); !reason.empty()) {
        throw InputError("“" + name() + "” cannot be a key: " + reason + ".");
    }
}

const Annotation& SealedKey::open(const FreezeRecord& record) const {
    if (record.plan.empty() || record.input.empty() || record.partitions.empty() || record.names.empty()) {
        throw std::logic_error("a key opens only after the freeze");
    }
    return labels_;
}

}  // namespace cellproof
