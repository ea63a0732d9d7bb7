#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "io/gunzip.hpp"

struct archive;
struct archive_entry;

namespace cellproof {

/// Where a file's bytes lie in the file around it.
struct ByteRange {
    std::int64_t offset = 0;
    std::int64_t size = 0;
    bool isDeflated = false;
};

/// One layer of packing, read by zlib and libarchive. A file that is not an archive has one member: its own
/// uncompressed bytes. The content decides, never the name.
class Unpacker {
public:
    /// Reads a file, and reports to `task` how far it has come. With a bookmark, its member comes first.
    Unpacker(const std::string& path, std::string name, const Task& task, const Gunzip::Bookmark& start = {});

    /// Reads the current member of `outer`.
    Unpacker(Unpacker& outer, std::string name);
    ~Unpacker();

    /// Moves to the first or next member. False at the end.
    bool nextMember();

    /// Leaves the current member of a .tar.gz, and marks the next. The bookmark is empty for any other file.
    Gunzip::Bookmark bookmarkNextMember();

    /// Known after the first `nextMember`.
    bool isArchive() const;

    std::string memberName() const;
    bool memberIsFile() const;

    /// The earlier member that holds this one's bytes, if tar stored it as a hard link; else empty.
    std::string memberLink() const;

    /// Reads through the member, which checks it. Nothing, without reading, unless it can be read again in place.
    std::optional<ByteRange> extentOfMember();

    /// The member's next bytes, valid until the next call. Empty at its end.
    std::string_view nextBytes();

private:
    class File;
    void open(const Gunzip::Bookmark& start);
    std::string peekSignature();
    std::unique_ptr<Decoder> nextDecoder(const Gunzip::Bookmark& start);
    void countUnpacked(std::size_t layer, std::size_t bytes);
    [[noreturn]] void fail() const;

    std::string name_;
    std::unique_ptr<File> file_;
    Unpacker* outermost_ = this;
    std::size_t layer_ = 0;  // How many decoders and Unpackers lie around the members.
    ByteSource source_;
    std::vector<std::unique_ptr<Decoder>> decoders_;  // Outermost first. Some servers gzip a .gz again.
    Gunzip* resumable_ = nullptr;                     // The only decoder, if it reads a file of gzip.
    std::vector<std::int64_t> unpackedInLayer_;       // Kept by the outermost Unpacker for all.
    std::exception_ptr failure_;
    std::unique_ptr<archive, int (*)(archive*)> archive_;
    archive_entry* member_ = nullptr;
};

}  // namespace cellproof
