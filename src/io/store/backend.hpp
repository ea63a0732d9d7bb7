#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "io/fault.hpp"

// A store is a tree of groups and arrays. HDF5 and zarr each implement these two classes, and the readers use them
// through Node and Array. Everything here throws Fault.

namespace cellproof::store {

/// A part of a dimension.
struct Stretch {
    std::int64_t start = 0;
    std::int64_t length = 0;
};

inline constexpr double largestChunk = 512 << 20;
inline constexpr double greatestCompression = 1100;  // Deflate reaches 1,032 to 1, and LZF 88.

class ArrayBackend {
public:
    enum class Kind { integer, real, boolean, code, text, other };
    using Destination = std::variant<int*, std::int64_t*, float*, double*>;

    virtual ~ArrayBackend() = default;

    /// Values that do not fit become the nearest that does, or infinite. The box is not empty, and lies in the array.
    virtual void readNumbers(std::span<const Stretch> box, Destination values) const = 0;
    virtual void appendTexts(Stretch stretch, Texts& texts) const = 0;

    /// At most how many bytes of the file hold its values.
    virtual double storedBytes() const = 0;

    /// Whether parts of it were never written or have been lost, and read as zeros.
    virtual bool lacksChunks() const { return false; }

    /// Of an array of records. Empty for any other.
    virtual Texts fieldNames() const { return {}; }

    Kind kind = Kind::other;
    std::size_t width = 1;  // Of a value, in bytes.
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> chunk;  // The shape of the pieces that are compressed together.
};

class NodeBackend {
public:
    virtual ~NodeBackend() = default;

    virtual bool isGroup() const = 0;
    virtual bool has(const std::string& name) const = 0;

    /// `path` is the child's, for messages.
    virtual std::shared_ptr<const NodeBackend> child(const std::string& name, const std::string& path) const = 0;
    virtual Texts childNames() const = 0;

    // Empty if there is no such attribute.
    virtual Texts textsAttribute(const char* name) const = 0;
    virtual std::vector<std::int64_t> integersAttribute(const char* name) const = 0;

    /// `field` is empty, or names one of an array of records.
    virtual std::unique_ptr<const ArrayBackend> array(const std::string& field) const = 0;
};

}  // namespace cellproof::store
