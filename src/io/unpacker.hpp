#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/task.hpp"

struct archive;
struct archive_entry;

namespace cellproof {

/// Compressed or archived data that ends early or makes no sense.
class DamagedFile : public InputError {
public:
    using InputError::InputError;
};

/// One layer of packing, read by libarchive. A file that is not an archive has one member: its own
/// uncompressed bytes. The content decides, never the name.
class Unpacker {
public:
    /// Reads a file, and reports to `task` how far it has come.
    Unpacker(const std::string& path, std::string name, const Task& task);

    /// Reads the current member of `outer`.
    Unpacker(Unpacker& outer, std::string name);
    ~Unpacker();

    /// Moves to the first or next member. False at the end.
    bool nextMember();

    /// Known after the first `nextMember`.
    bool isArchive() const;

    std::string memberName() const;
    bool memberIsFile() const;

    /// The earlier member that holds this one's bytes, if tar stored it as a hard link; else empty.
    std::string memberLink() const;

    /// The member's next bytes, valid until the next call. Empty at its end.
    std::string_view nextBytes();

private:
    class File;
    void open();
    std::int64_t fetch(const void** bytes) noexcept;
    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<File> file_;
    Unpacker* outer_ = nullptr;
    std::exception_ptr failure_;  // Exceptions must not cross libarchive's C frames.
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    archive_entry* member_ = nullptr;
};

}  // namespace cellproof
