#include "io/zarr/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "io/zarr/codecs.hpp"

namespace cellproof::zarr {
namespace {

constexpr std::int64_t largestMetadata = 32 << 20;
constexpr int deepestMetadata = 64;

std::string bytesInPlace(const StoredFile& file, const std::string& key, store::Stretch stretch) {
    if (stretch.length > store::largestChunk) throw Fault(key + " has over 512 MB");
    std::string bytes(stretch.length, 0);
    const int descriptor = ::open(file.path.c_str(), O_RDONLY);
    const ssize_t length = ::pread(descriptor, bytes.data(), bytes.size(), file.extent->offset + stretch.start);
    ::close(descriptor);
    if (length != stretch.length) throw Fault(key + " has been moved or changed since it was opened");
    return bytes;
}

}  // namespace

StoreFiles::StoreFiles(const StoredFile& bundle) : parts_(bundle.parts) {
    for (const auto& [key, file] : *parts_)
        length_ += file.extent ? file.extent->size : file.asStored ? file.asStored->size() : 0;
}

std::size_t StoreFiles::largestChunk() const {
    // Zstandard packs a chunk of one value far more tightly than deflate could.
    constexpr double always = 32 << 20;
    return static_cast<std::size_t>(std::min(store::largestChunk, always + store::greatestCompression * length_));
}

const std::string* StoreFiles::inMemory(const std::string& key) const {
    const StoredFile& file = parts_->at(key);
    if (file.asStored) return file.asStored.get();
    if (!file.extent) {
        throw InputError(file.name +
                         " is part of a zarr store that is too large to be read from inside this archive. Unpack it, "
                         "and open the folder.");
    }
    if (!file.extent->isDeflated) return nullptr;
    if (inflatedKey_ != key) {
        inflated_ = decoded(zipCodec, bytesInPlace(file, key, {0, file.extent->size}), largestChunk(), key);
        inflatedKey_ = key;
    }
    return &inflated_;
}

std::int64_t StoreFiles::sizeOf(const std::string& key) const {
    const std::string* bytes = inMemory(key);
    return bytes != nullptr ? std::ssize(*bytes) : parts_->at(key).extent->size;
}

std::string StoreFiles::read(const std::string& key, std::optional<store::Stretch> stretch) const {
    const std::int64_t size = sizeOf(key);
    const auto [start, length] = stretch.value_or(store::Stretch{0, size});
    if (start < 0 || length < 0 || length > size - start) throw Fault(key + " is cut short or damaged");
    const std::string* bytes = inMemory(key);
    return bytes != nullptr ? bytes->substr(start, length) : bytesInPlace(parts_->at(key), key, {start, length});
}

Json StoreFiles::json(const std::string& key) const {
    if (!has(key)) return Json::object();
    if (sizeOf(key) > largestMetadata) throw Fault(key + " is too large to be metadata");
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > deepestMetadata) throw Fault(key + " is nested too deeply");
        return true;
    };
    Json parsed = Json::parse(read(key), limitDepth, false);
    if (!parsed.is_object()) throw Fault(key + " is cut short or damaged");
    return parsed;
}

}  // namespace cellproof::zarr
