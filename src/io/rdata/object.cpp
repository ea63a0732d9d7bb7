#include "io/rdata/object.hpp"

#include <algorithm>

#include "io/limits.hpp"
#include "io/rdata/parser.hpp"
#include "io/read_ahead.hpp"
#include "io/table_reader.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

const Object& objectCalled(const Object::Named& list, std::string_view name) {
    static const Object none;
    const auto found = std::ranges::find(list, name, &Object::Named::value_type::first);
    // R stores a slot that is NULL as a symbol.
    return found == list.end() || found->second->type == Type::symbol ? none : *found->second;
}

}  // namespace

const Object& Object::slot(std::string_view name) const {
    return objectCalled(attributes, name);
}

const Object& Object::item(std::string_view name) const {
    return objectCalled(namedItems(), name);
}

Object::Named Object::namedItems() const {
    Named named = items;
    const std::vector<std::string_view> names = slot("names").words();
    for (std::size_t place = 0; place < std::min(names.size(), named.size()); ++place)
        named[place].first = names[place];
    return named;
}

std::int64_t Object::length() const {
    return numbers ? numbers->length() : type == Type::texts ? textCount : std::ssize(items);
}

std::vector<std::string_view> Object::words() const {
    std::vector<std::string_view> all;
    for (std::size_t at = 0; type == Type::texts && at < letters.size(); at += all.back().size() + 1)
        all.emplace_back(&letters[at]);
    return all;
}

bool Object::is(std::string_view className) const {
    return std::ranges::count(slot("class").words(), className) > 0;
}

std::string Object::className() const {
    if (const auto names = slot("class").words(); !names.empty())
        return isUtf8Text(std::string(names[0])) ? std::string(names[0]) : "?";
    return slot("dim")           ? "matrix"
           : type == Type::list  ? "list"
           : type == Type::texts ? "character"
           : isNumeric()         ? "numeric"
                                 : "other";
}

Document::Document(const StoredFile& file, const Task& task) : file_(withoutHead(file)), again_(file_, task) {
    ByteStream stream(file, task);
    readAhead([&] { return stream.next(); }, task,
              [&](const ByteSource& source) {
                  Input input(source);
                  variables_ = parse(input, objects_, file.name);
                  bytes_ = input.offset();
                  input.finish();
              });
}

void Document::checkEntries(std::int64_t entries) const {
    constexpr std::int64_t always = 100'000;
    if (entries > always + bytes_) throw Fault("it claims " + countOf(entries, "value") + ", more than it can hold");
}

void Document::checkLength(std::int64_t length) const {
    checkEntries(length);
    limits::check(limits::cells, length, file_.name);
}

const Object& Document::textsAsObject(const Texts& texts) {
    Object& object = objects_.emplace_back(Object{.type = Type::texts, .textCount = std::ssize(texts)});
    for (const std::string& text : texts) object.letters.append(text).push_back(0);
    return object;
}

std::vector<double> Document::numbersOf(const Object& vector) {
    if (!vector.numbers || vector.length() == 0) return {};
    checkLength((vector.length() + 1) / 2);  // A map has two values for each cell.
    return vector.numbers->all(again_);
}

Texts Document::textsOf(const Object& vector) {
    Texts texts;
    const Object& levels = vector.slot("levels");
    const Texts names = levels.type == Type::texts && !levels.slot("levels") ? textsOf(levels) : Texts();
    for (const double value : numbersOf(vector)) {
        const bool isLevel = value >= 1 && value <= static_cast<double>(names.size());
        texts.push_back(!levels ? textOfNumber(value) : isLevel ? names[static_cast<int>(value) - 1] : "");
    }
    for (const std::string_view word : vector.words()) {
        if (!isUtf8Text(texts.emplace_back(word))) throw Fault("a name or label in it is not UTF-8 text");
    }
    return texts;
}

}  // namespace cellproof::rdata
