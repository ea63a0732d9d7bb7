#include "io/line_reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/utf8.hpp"

namespace cellproof {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

bool endsLine(char letter) {
    return letter == '\n' || letter == '\r';
}

}  // namespace

std::string_view LineReader::buffered() {
    while (start_ == end_ && !exhausted_) {
        buffer_.erase(0, end_);
        start_ = end_ = 0;
        limits::check(limits::lineBytes, std::ssize(buffer_), name_);
        const std::string_view bytes = source_();
        buffer_ += bytes;
        exhausted_ = bytes.empty();
        if (exhausted_) {
            if (!buffer_.empty()) buffer_ += '\n';
            end_ = buffer_.size();
        } else {
            // A CR at the very end waits, because its LF may follow.
            const std::size_t last = bytes.substr(0, bytes.size() - bytes.ends_with('\r')).find_last_of("\r\n");
            if (last != std::string_view::npos) end_ = buffer_.size() - bytes.size() + last + 1;
        }
    }
    return std::string_view(buffer_).substr(start_, end_ - start_);
}

std::optional<std::string_view> LineReader::next() {
    const std::string_view lines = buffered();
    if (lines.empty()) return std::nullopt;
    std::string_view line(lines.begin(), std::ranges::find_if(lines, endsLine));
    consume(line.size() + (lines.substr(line.size()).starts_with("\r\n") ? 2 : 1), 1);
    if (line.starts_with(byteOrderMark)) line.remove_prefix(byteOrderMark.size());
    return line;
}

std::string placeIn(std::string_view file, std::int64_t line) {
    return std::string(file) + ", line " + withCommas(line) + ": ";
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown(text.substr(0, longest));
    const bool isText = isUtf8Text(shown);
    for (char& letter : shown) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || (byte > '~' && !isText)) letter = letter == '\t' ? ' ' : '?';
    }
    return "\"" + shown + (text.size() > longest ? "…\"" : "\"");
}

}  // namespace cellproof
