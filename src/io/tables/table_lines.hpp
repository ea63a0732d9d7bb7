#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/line_reader.hpp"

namespace cellproof {

/// Streams the fields of a table whose layout is known. Unlike TableReader, it copies almost nothing.
class TableLines {
public:
    TableLines(const StoredFile& file, char separator, std::int64_t firstLine, const Task& task)
        : name_(file.name), lines_(file, task), separator_(separator), firstLine_(firstLine) {}

    /// Moves to the next line that is neither empty nor a comment.
    bool nextLine();

    bool hasField() const { return hasField_; }

    /// Without quotes and surrounding spaces; valid until the next call. Empty past the end of the line.
    std::string_view takeField();

    /// The next field without its quotes, roughly, and without taking it.
    std::string_view peekField() const;

    /// Passes over runs of fields that are plainly zero, up to `most` of them, and returns how many.
    int skipZeros(int most);

    /// Takes the next field only if it is a few digits.
    std::optional<float> takeDigits();

    /// Throws InputError if the fields that are left hold anything.
    void requireEnd(std::size_t width);

    /// Throws InputError unless `name` is UTF-8 text.
    void requireName(const std::string& name) const;

    std::int64_t line() const { return lines_.line(); }
    std::string place() const { return placeIn(name_, line()); }

private:
    std::string_view takeQuoted();
    void pass(std::size_t bytes);

    std::string name_;
    LineReader lines_;
    char separator_;
    std::int64_t firstLine_;
    std::string_view rest_;
    bool hasField_ = false;
    std::string copy_;
};

}  // namespace cellproof
