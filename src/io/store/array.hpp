#pragma once

#include "io/store/node.hpp"

namespace cellproof::store {

/// An array whose values lie in the file itself, or one field of an array of records.
/// `Number` is int, std::int64_t, float or double; values that do not fit become the nearest that does, or infinite.
class Array {
public:
    using Kind = ArrayBackend::Kind;

    explicit Array(const Node& node, const std::string& field = "");

    const std::string& path() const { return path_; }
    const std::vector<std::int64_t>& shape() const { return backend_->shape; }

    /// The shape of the pieces that are compressed together; all ones if there are none.
    const std::vector<std::int64_t>& chunk() const { return backend_->chunk; }

    Kind kind() const { return backend_->kind; }
    bool holdsFloats() const { return kind() == Kind::real && backend_->width <= sizeof(float); }
    bool lacksChunks() const { return backend_->lacksChunks(); }
    Texts fieldNames() const;

    /// Of a list. Refuses one that is longer than its file could hold.
    std::int64_t length() const;

    /// Reads a box with a stretch for each dimension.
    template <typename Number>
    void read(std::initializer_list<Stretch> box, std::vector<Number>& values) const;

    /// A whole list.
    template <typename Number>
    std::vector<Number> numbers() const;

    /// A whole list of text, numbers or booleans. NaN gives an empty text.
    Texts texts() const;

    /// Of an array that is one text, or one integer.
    std::string text() const;
    int integer() const;

private:
    int lengthForMemory() const;

    std::string path_;
    std::uint64_t fileLength_;
    std::unique_ptr<const ArrayBackend> backend_;
};

}  // namespace cellproof::store
