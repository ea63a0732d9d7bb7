#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <vector>

#include "io/stored_file.hpp"

namespace cellproof::hdf5 {

inline constexpr std::string_view signature = "\x89HDF\r\n\x1a\n";

/// MuData and MATLAB write a block of their own before the signature.
bool startsAsHdf5(std::string_view start);

/// Reads any part of an HDF5 file, however it is packed, through a bounded number of large blocks.
class BlockCache {
public:
    BlockCache(StoredFile file, const Task& task);
    BlockCache(const BlockCache&) = delete;
    ~BlockCache();

    /// False if the file ends first.
    bool read(std::uint64_t offset, std::span<char> bytes);

private:
    struct Block {
        std::uint64_t number = 0;
        std::vector<char> bytes;
    };

    /// A packed file can only be read forwards. Several places in it stay open, because a matrix is several arrays
    /// that are read side by side.
    struct Cursor {
        Cursor(const StoredFile& file, const Task& task) : stream(file, task) {}
        ByteStream stream;
        std::string_view unread;
        std::uint64_t nextBlock = 0;
    };

    const Block& fetch(std::uint64_t number);
    std::vector<char>& addBlock(std::uint64_t number);
    void readPlain(std::uint64_t number);
    void readPacked(std::uint64_t number);
    Cursor& cursorBefore(std::uint64_t number);

    StoredFile file_;
    Task task_;
    int descriptor_ = -1;      // Only for a file that is not packed.
    std::list<Block> blocks_;  // Both lists start with the one last used.
    std::list<Cursor> cursors_;
};

}  // namespace cellproof::hdf5
