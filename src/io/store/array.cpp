#include "io/store/array.hpp"

#include <algorithm>

#include "io/limits.hpp"
#include "io/utf8.hpp"

namespace cellproof::store {
namespace {

constexpr std::size_t textBatchBytes = 16 << 20;

}  // namespace

Array::Array(const Node& node, const std::string& field)
    : path_(node.path() + (field.empty() ? "" : "/" + field)), fileLength_(node.fileLength()) {
    if (node.isGroup()) throw Fault(node.path() + " is not an array");
    backend_ = node.backend().array(field);
}

Texts Array::fieldNames() const {
    Texts names = backend_->fieldNames();
    if (names.empty()) throw Fault(path_ + " is not a table");
    return names;
}

std::int64_t Array::length() const {
    if (shape().size() != 1) throw Fault(path_ + " is not a list");
    if (static_cast<double>(shape()[0]) * backend_->width > greatestCompression * fileLength_) {
        throw Fault(path_ + " claims " + countOf(shape()[0], "value") + ", more than the file can hold");
    }
    return shape()[0];
}

int Array::lengthForMemory() const {
    const double bytes = static_cast<double>(length()) * backend_->width;
    if (bytes > 1e6 + greatestCompression * backend_->storedBytes()) {
        throw Fault(path_ + " claims " + countOf(length(), "value") + ", more than it stores");
    }
    if (length() > limits::cells.most + 1) {
        throw Fault(path_ + " has " + countOf(length(), "value") + ", and the limit is " +
                    withCommas(limits::cells.most));
    }
    return static_cast<int>(length());
}

template <typename Number>
void Array::read(std::initializer_list<Stretch> box, std::vector<Number>& values) const {
    if (kind() == Kind::text || kind() == Kind::other) throw Fault(path_ + " does not hold numbers");
    if (box.size() != shape().size()) throw Fault(path_ + " has the wrong number of dimensions");
    std::int64_t count = 1;
    for (auto size = shape().begin(); const Stretch stretch : box) {
        if (stretch.start + stretch.length > *size++) throw Fault(path_ + " is damaged");
        count *= stretch.length;
    }
    values.resize(count);
    if (count > 0) backend_->readNumbers(box, values.data());
}

template <typename Number>
std::vector<Number> Array::numbers() const {
    std::vector<Number> values;
    read({{0, lengthForMemory()}}, values);
    return values;
}

template void Array::read(std::initializer_list<Stretch>, std::vector<int>&) const;
template void Array::read(std::initializer_list<Stretch>, std::vector<float>&) const;
template void Array::read(std::initializer_list<Stretch>, std::vector<double>&) const;
template std::vector<float> Array::numbers() const;
template std::vector<double> Array::numbers() const;
template std::vector<int> Array::numbers() const;
template std::vector<std::int64_t> Array::numbers() const;

std::string Array::text() const {
    if (kind() != Kind::text || !shape().empty()) throw Fault(path_ + " is not a text");
    Texts texts;
    backend_->appendTexts({0, 1}, texts);
    return std::move(texts[0]);
}

int Array::integer() const {
    std::vector<int> values;
    read({}, values);
    return values[0];
}

Texts Array::texts() const {
    if (kind() == Kind::code || kind() == Kind::other) throw Fault(path_ + " holds neither text nor numbers");
    const std::int64_t count = lengthForMemory();
    Texts texts;
    texts.reserve(count);
    if (kind() == Kind::integer) {
        for (const std::int64_t value : numbers<std::int64_t>()) texts.push_back(std::to_string(value));
    } else if (kind() == Kind::real) {
        for (const double value : numbers<double>()) texts.push_back(textOfNumber(value, holdsFloats()));
    } else if (kind() == Kind::boolean) {
        for (const int value : numbers<int>()) texts.emplace_back(value == 0 ? "False" : value == 1 ? "True" : "");
    } else {
        const std::int64_t batch = std::max<std::size_t>(1, textBatchBytes / backend_->width);
        for (std::int64_t at = 0; at < count; at += batch)
            backend_->appendTexts({at, std::min(batch, count - at)}, texts);
        if (!std::ranges::all_of(texts, isUtf8Text)) throw Fault(path_ + " is not UTF-8 text");
    }
    return texts;
}

}  // namespace cellproof::store
