#pragma once

#include <deque>

#include "base/text.hpp"
#include "io/rdata/numbers.hpp"

namespace cellproof::rdata {

/// A value of R, as far as it is data. Functions, calls and the slots that no reader needs are null.
struct Object {
    using Named = std::vector<std::pair<std::string_view, const Object*>>;

    Type type = Type::null;
    std::shared_ptr<Numbers> numbers;  // Also of texts that R has not yet made from them.
    std::string letters;               // Of all texts, each ended by a zero. NA is empty.
    std::int64_t textCount = 0;
    Named items;  // Of a list, whose names are an attribute, of pairs, or of an environment.
    Named attributes;

    /// These give a null object for a name that is not there. The slots of an S4 object are its attributes.
    const Object& slot(std::string_view name) const;
    const Object& item(std::string_view name) const;

    /// The items under their names, which may be empty.
    Named namedItems() const;

    explicit operator bool() const { return type != Type::null; }
    bool isNumeric() const { return type == Type::integer || type == Type::real; }
    std::int64_t length() const;

    /// Of texts that are spelt out.
    std::vector<std::string_view> words() const;
    bool is(std::string_view className) const;
    std::string className() const;
};

/// What an .rds or an .rda holds.
class Document {
public:
    /// Streams the file. Nothing in it is evaluated. Throws Fault.
    Document(const StoredFile& file, const Task& task);

    /// The variables of a workspace, or the one object of an .rds without a name.
    const Object::Named& variables() const { return variables_; }
    const StoredFile& file() const { return file_; }

    /// Throws Fault for more cells or genes than the file could have, before they take memory.
    void checkLength(std::int64_t length) const;

    /// The same for the values of a matrix, which a sequence could claim without any bytes.
    void checkEntries(std::int64_t entries) const;

    Rereader& again() { return again_; }

    /// It lives as long as the document.
    const Object& textsAsObject(const Texts& texts);

    std::vector<double> numbersOf(const Object& vector);

    /// Of texts, a factor or numbers. NA is empty.
    Texts textsOf(const Object& vector);

private:
    StoredFile file_;
    std::int64_t bytes_ = 0;
    std::deque<Object> objects_;
    Object::Named variables_;
    Rereader again_;
};

}  // namespace cellproof::rdata
