#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/hdf5/library.hpp"

namespace cellproof::hdf5 {

using Texts = std::vector<std::string>;

/// A group or a data set of a file that is being read. Everything here throws Fault.
class Node {
public:
    Node(Handle handle, std::string path, std::uint64_t fileLength);

    hid_t id() const { return *handle_; }
    const std::string& path() const { return path_; }
    std::uint64_t fileLength() const { return fileLength_; }
    bool isGroup() const { return H5Iget_type(id()) == H5I_GROUP; }

    /// Both take a name, or a path of names.
    bool has(const std::string& name) const;
    Node child(const std::string& name) const;

    /// Sorted.
    Texts childNames() const;

    /// Empty if there is no such attribute.
    std::string textAttribute(const char* name) const;
    std::vector<std::int64_t> integersAttribute(const char* name) const;

private:
    Handle handle_;
    std::string path_;
    std::uint64_t fileLength_;
};

}  // namespace cellproof::hdf5
