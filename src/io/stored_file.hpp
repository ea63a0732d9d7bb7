#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/task.hpp"
#include "io/gunzip.hpp"
#include "io/input.hpp"
#include "io/unpacker.hpp"

namespace cellproof {

/// A file that is not an archive. It may be compressed, and may lie inside archives.
struct StoredFile {
    std::string path;          // Of the outermost file.
    std::string name;          // Archives count as folders: "a.tar.gz/hg19/matrix.mtx".
    std::vector<int> members;  // Its position in each archive around it, outermost first.

    /// The first bytes, kept from the listing, which saves unpacking an archive again for a small file.
    std::shared_ptr<const std::string> head;
    bool headIsAll = false;

    /// Where its outermost member starts in a .tar.gz, which saves inflating all that comes before.
    Gunzip::Bookmark bookmark;

    // What may be a part of a zarr store is read as it lies: in place, or else from a copy, if there was room for one.
    std::optional<ByteRange> extent;
    std::shared_ptr<const std::string> asStored;

    /// The files of a bundle, by their paths in it. See io/bundles.hpp.
    using Parts = std::map<std::string, StoredFile>;
    std::shared_ptr<const Parts> parts;
};

/// The files and the contents of the archives among them, sorted by name, without hidden files.
std::vector<StoredFile> listFiles(std::span<const InputFile> files, const Task& task);

/// The uncompressed bytes of a file. Reports progress, and throws DamagedFile if they cannot be unpacked.
class ByteStream {
public:
    ByteStream(StoredFile file, Task task);
    ~ByteStream();

    /// Valid until the next call. Empty at the end.
    std::string_view next();

private:
    StoredFile file_;
    Task task_;
    bool headGiven_ = false;
    std::size_t toSkip_ = 0;
    std::vector<std::unique_ptr<Unpacker>> layers_;
};

}  // namespace cellproof
