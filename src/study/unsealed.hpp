#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The way past the seal: for the code that opens, stores and redacts an input, and for the feature that scores against
/// the key. A test holds who includes this file.
struct Unsealed {
    static const Input& input(const Study& study) { return *study.input_; }

    // As the input of a stage after the freeze:
    static Unsealed of(const Study& study, const Stage* /*asking*/) {
        Unsealed opened{{}, &input(study).survey.sampleOf};
        for (const SealedKey& key : study.seal().keys_) opened.keys.push_back(&key.open(study.frozen().value().record));
        return opened;
    }
    static void declare(Needs& needs) { needs.settings.emplace_back("/keys"); }

    std::vector<const Annotation*> keys;
    const Annotation* samples = nullptr;
};

}  // namespace cellproof
