#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/stored_file.hpp"

namespace cellproof {

/// Streams the lines of a file, whether they end in LF, CRLF or CR, without a byte order mark.
class LineReader {
public:
    LineReader(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}
    LineReader(const StoredFile& file, const Task& task)
        : LineReader(file.name, [stream = std::make_shared<ByteStream>(file, task)] { return stream->next(); }) {}

    /// The next line without its ending, valid until the next call.
    std::optional<std::string_view> next();

    /// For fast parsers: the unread lines that are in memory, each with its ending. Empty at the end.
    std::string_view buffered();

    /// Marks the start of `buffered` as read.
    void consume(std::size_t bytes, std::int64_t lines) {
        start_ += bytes;
        line_ += lines;
    }

    /// The number of the line last read, from 1.
    std::int64_t line() const { return line_; }

private:
    std::string name_;
    ByteSource source_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;  // Of the last whole line.
    std::int64_t line_ = 0;
    bool exhausted_ = false;
};

/// "matrix.mtx, line 1,204: ", which starts a message.
std::string placeIn(std::string_view file, std::int64_t line);

/// The start of a text in quotation marks, safe to show whatever bytes it has.
std::string excerpt(std::string_view text);

}  // namespace cellproof
