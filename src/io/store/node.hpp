#pragma once

#include <functional>

#include "base/task.hpp"
#include "io/store/backend.hpp"

namespace cellproof::store {

/// A group or an array of a file that is being read. Everything here throws Fault.
class Node {
public:
    Node(std::shared_ptr<const NodeBackend> backend, std::string path, std::uint64_t fileLength)
        : backend_(std::move(backend)), path_(std::move(path)), fileLength_(fileLength) {}

    const NodeBackend& backend() const { return *backend_; }
    const std::string& path() const { return path_; }
    std::uint64_t fileLength() const { return fileLength_; }
    bool isGroup() const { return backend_->isGroup(); }

    /// Both take a name, or a path of names.
    bool has(const std::string& name) const { return isGroup() && backend_->has(name); }
    Node child(const std::string& name) const;

    /// Sorted.
    Texts childNames() const { return backend_->childNames(); }
    /// Those of a child, if it is there and is a group.
    Texts namesIn(const std::string& group) const;

    // Empty if there is no such attribute.
    std::string textAttribute(const char* name) const;
    Texts textsAttribute(const char* name) const { return backend_->textsAttribute(name); }
    std::vector<std::int64_t> integersAttribute(const char* name) const { return backend_->integersAttribute(name); }

private:
    std::shared_ptr<const NodeBackend> backend_;
    std::string path_;
    std::uint64_t fileLength_;
};

/// A file that can be opened again and again.
struct Store {
    std::string name;

    /// Gives `use` the root, and turns a Fault into an InputError that names the file.
    std::function<void(const Task&, const std::function<void(const Node& root)>& use)> read;
};

}  // namespace cellproof::store
