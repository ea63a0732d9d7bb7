#pragma once

#include <span>

#include "io/hdf5/node.hpp"

namespace cellproof::hdf5 {

/// A part of a dimension.
struct Stretch {
    std::int64_t start = 0;
    std::int64_t length = 0;
};

/// A data set whose values lie in the file itself, or one field of a data set of records.
/// `Number` is int, std::int64_t, float or double; values that do not fit become the nearest that does, or infinite.
class Array {
public:
    explicit Array(Node node, std::string field = "");

    const std::string& path() const { return path_; }
    const std::vector<std::int64_t>& shape() const { return shape_; }

    /// The shape of the pieces that are compressed together; all ones if there are none.
    const std::vector<std::int64_t>& chunk() const { return chunk_; }

    bool holdsIntegers() const { return H5Tget_class(*type_) == H5T_INTEGER; }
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

    /// Of a data set that is one text, or one integer.
    std::string text() const;
    int integer() const;

private:
    int lengthForMemory() const;
    void readSingle(hid_t type, void* value) const;
    void readAs(hid_t type, std::initializer_list<Stretch> box, void* values) const;
    void appendStrings(Stretch stretch, Texts& texts) const;

    Node node_;
    std::string field_;
    std::string path_;
    Handle type_;
    std::vector<std::int64_t> shape_;
    std::vector<std::int64_t> chunk_;
};

}  // namespace cellproof::hdf5
