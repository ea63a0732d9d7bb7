#include "io/tables/table_lines.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/table_reader.hpp"
#include "io/utf8.hpp"

namespace cellproof {

bool TableLines::nextLine() {
    const std::array blanks{' ', '\t', '"', separator_};
    while (const auto text = lines_.next()) {
        if (line() < firstLine_ || isCommentLine(*text)) continue;
        if (text->find_first_not_of(blanks.data(), 0, blanks.size()) == std::string_view::npos) continue;
        rest_ = separator_ == ' ' ? trimmed(*text) : *text;
        return hasField_ = true;
    }
    return false;
}

/// Passes a field of this length and its separator.
void TableLines::pass(std::size_t bytes) {
    hasField_ = bytes < rest_.size();
    rest_.remove_prefix(bytes + hasField_);
}

std::string_view TableLines::takeField() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (rest_.starts_with('"')) return takeQuoted();
    const std::string_view field = rest_.substr(0, rest_.find(separator_));
    pass(field.size());
    if (field.find('\xC2') == std::string_view::npos) return trimmed(field);
    copy_ = field;
    tidySpaces(copy_);
    return copy_;
}

std::string_view TableLines::peekField() const {
    const std::string_view field = trimmed(rest_.substr(0, rest_.find(separator_)));
    return field.size() > 1 && field.starts_with('"') ? field.substr(1, field.size() - 2) : field;
}

std::string_view TableLines::takeQuoted() {
    copy_.clear();
    std::size_t at = 1;
    for (;; ++at) {
        if (at == rest_.size()) {
            throw InputError(
                place() +
                "a quotation mark is not closed on this line. Close it, or remove the line break from the field.");
        }
        if (rest_[at] == '"') {
            ++at;
            if (!rest_.substr(at).starts_with('"')) break;
        }
        copy_ += rest_[at];
    }
    const std::size_t end = std::min(rest_.find(separator_, at), rest_.size());
    copy_ += rest_.substr(at, end - at);
    pass(end);
    tidySpaces(copy_);
    return copy_;
}

int TableLines::skipZeros(int most) {
    const std::uint64_t separator = static_cast<unsigned char>(separator_);
    const std::uint64_t fourZeros = ('0' | separator << 8) * 0x0001'0001'0001'0001;
    const std::uint64_t twoZeros = ('0' | '.' << 8 | '0' << 16 | separator << 24) * 0x0000'0001'0000'0001;
    int skipped = 0;
    for (std::uint64_t bytes = 0; rest_.size() >= sizeof bytes && skipped + 4 <= most;) {
        std::memcpy(&bytes, rest_.data(), sizeof bytes);
        if (bytes != fourZeros && bytes != twoZeros) break;
        skipped += bytes == fourZeros ? 4 : 2;
        rest_.remove_prefix(sizeof bytes);
    }
    return skipped;
}

std::optional<float> TableLines::takeDigits() {
    constexpr std::size_t mostDigits = 9;
    std::uint32_t number = 0;
    std::size_t at = 0;
    for (; at < std::min(rest_.size(), mostDigits) && rest_[at] >= '0' && rest_[at] <= '9'; ++at) {
        number = number * 10 + (rest_[at] - '0');
    }
    if (at == 0 || (at < rest_.size() && rest_[at] != separator_)) return std::nullopt;
    pass(at);
    return static_cast<float>(number);
}

void TableLines::requireEnd(std::size_t width) {
    while (hasField_) {
        if (takeField().empty()) continue;
        throw InputError(place() + "the row has more than the table's " + countOf(width, "field") +
                         ". Put quotation marks around names and numbers that hold the separator.");
    }
}

void TableLines::requireName(const std::string& name) const {
    if (name.empty()) throw InputError(place() + "a name is missing. Give every cell and gene a name.");
    if (!isUtf8Text(name)) throw InputError(place() + "this is not UTF-8 text. Save the table as \"CSV UTF-8\".");
}

}  // namespace cellproof
