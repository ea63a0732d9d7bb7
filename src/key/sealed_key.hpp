#pragma once

#include <string>
#include <vector>

#include "base/annotation.hpp"
#include "key/freeze.hpp"

namespace cellproof {

/// An answer key. Anyone may know which labels exist, but not which cell has which.
class SealedKey {
public:
    /// Throws InputError if no clustering could be scored against these labels.
    explicit SealedKey(Annotation labels);

    const std::string& name() const { return labels_.name; }
    const std::vector<std::string>& labels() const { return labels_.levels; }
    int labelled() const { return labelled_; }

    /// Throws std::logic_error if a part of the record is missing.
    const Annotation& open(const FreezeRecord& record) const;

private:
    Annotation labels_;
    int labelled_;
};

/// Why `labels` cannot be a key, such as "every cell has the same label", or an empty text if they can.
std::string whyNoKey(const Annotation& labels);

}  // namespace cellproof
