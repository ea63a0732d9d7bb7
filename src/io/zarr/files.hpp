#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "io/store/backend.hpp"
#include "io/stored_file.hpp"

namespace cellproof::zarr {

using Json = nlohmann::ordered_json;

/// The files of a store, by their paths in it. Everything here throws Fault. For one thread.
class StoreFiles {
public:
    explicit StoreFiles(const StoredFile& bundle);

    const StoredFile::Parts& all() const { return *parts_; }
    bool has(const std::string& key) const { return parts_->contains(key); }

    /// Of all files together.
    std::uint64_t length() const { return length_; }

    /// The most bytes that one chunk may unpack to, in a store of this length.
    std::size_t largestChunk() const;

    std::int64_t sizeOf(const std::string& key) const;
    std::string read(const std::string& key, std::optional<store::Stretch> stretch = {}) const;

    /// An empty object if the file is not there.
    Json json(const std::string& key) const;

private:
    /// Null if the file's bytes can be read in place.
    const std::string* inMemory(const std::string& key) const;

    std::shared_ptr<const StoredFile::Parts> parts_;
    std::uint64_t length_ = 0;
    // The last that was inflated from a zip, since a shard is read piece by piece.
    mutable std::string inflatedKey_;
    mutable std::string inflated_;
};

}  // namespace cellproof::zarr
