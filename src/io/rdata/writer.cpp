#include "io/rdata/writer.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "io/whole_file.hpp"

namespace cellproof::rdata {

/// R reads gzip streams that follow each other as one, so each thread can pack its own.
class Output {
public:
    Output(std::FILE* file, Task task) : file_(file), task_(std::move(task)) {}

    void integer(std::int32_t value) { numbers(std::span<const int>(&value, 1)); }

    void numbers(std::span<const int> values) {
        char* to = room(values.size_bytes());
        for (const int value : values) to = put(to, __builtin_bswap32(value));
    }

    void numbers(std::span<const double> values) {
        constexpr std::uint64_t missingReal = 0x7FF00000000007A2;
        char* to = room(values.size_bytes());
        for (const double value : values)
            to = put(to, __builtin_bswap64(std::isnan(value) ? missingReal : std::bit_cast<std::uint64_t>(value)));
    }

    void bytes(std::string_view text) { std::ranges::copy(text, room(text.size())); }

    void text(const std::string& value) {
        const bool isAscii = std::ranges::all_of(value, [](unsigned char letter) { return letter < 0x80; });
        integer(static_cast<int>(Type::letters) | (value.empty() ? 0 : isAscii ? asciiBit : utf8Bit));
        integer(value.empty() ? -1 : static_cast<int>(value.size()));
        bytes(value);
    }

    void flush() {
        std::vector<std::string> packed((waiting_.size() + streamBytes - 1) / streamBytes);
        task_.forEach(packed.size(), [&](std::size_t part, int) {
            packed[part] = gzipOf(std::string_view(waiting_).substr(part * streamBytes, streamBytes));
        });
        for (const std::string& part : packed) {
            if (std::fwrite(part.data(), 1, part.size(), file_) != part.size()) throw Fault("it is not whole");
        }
        waiting_.clear();
    }

private:
    static constexpr std::size_t streamBytes = 1 << 20;
    static constexpr std::size_t mostWaiting = 16 * streamBytes;

    static char* put(char* to, auto bits) {
        return static_cast<char*>(std::memcpy(to, &bits, sizeof bits)) + sizeof bits;
    }

    static std::string gzipOf(std::string_view bytes) {
        z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                        .avail_in = static_cast<uInt>(bytes.size())};
        if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
        const std::unique_ptr<z_stream, decltype(&deflateEnd)> ender(&stream, deflateEnd);
        std::string packed(deflateBound(&stream, bytes.size()), 0);
        stream.next_out = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_out = packed.size();
        deflate(&stream, Z_FINISH);
        packed.resize(stream.total_out);
        return packed;
    }

    char* room(std::size_t length) {
        if (waiting_.size() + length > mostWaiting) flush();
        waiting_.resize(waiting_.size() + length);
        return waiting_.data() + waiting_.size() - length;
    }

    std::FILE* file_;
    Task task_;
    std::string waiting_;
};

namespace {

template <typename Number>
auto vectorOf(std::int64_t length, std::function<void(const Value::Emit<Number>&)> produce) {
    return [length, produce = std::move(produce)](Output& output) {
        output.integer(static_cast<int>(length));
        produce([&](std::span<const Number> values) { output.numbers(values); });
    };
}

template <typename Number>
auto vectorOf(std::vector<Number> values) {
    const std::int64_t length = std::ssize(values);
    return vectorOf<Number>(length, [values = std::move(values)](const auto& emit) { emit(values); });
}

}  // namespace

Value Value::logical(std::vector<int> truths) {
    return {Type::logical, vectorOf(std::move(truths))};
}

Value Value::integers(std::vector<int> values) {
    return {Type::integer, vectorOf(std::move(values))};
}

Value Value::reals(std::vector<double> values) {
    return {Type::real, vectorOf(std::move(values))};
}

Value Value::integers(std::int64_t length, std::function<void(const Emit<int>&)> produce) {
    return {Type::integer, vectorOf<int>(length, std::move(produce))};
}

Value Value::reals(std::int64_t length, std::function<void(const Emit<double>&)> produce) {
    return {Type::real, vectorOf<double>(length, std::move(produce))};
}

Value Value::texts(Texts values) {
    return {Type::texts, [values = std::move(values)](Output& output) {
                output.integer(static_cast<int>(values.size()));
                for (const std::string& value : values) output.text(value);
            }};
}

Value Value::factor(const Annotation& column) {
    Annotation ordered = column.inOrder();
    for (int& code : ordered.levelOf) code = code == unassigned ? missingInteger : code + 1;
    return integers(std::move(ordered.levelOf))
        .with("levels", texts(std::move(ordered.levels)))
        .with("class", texts({"factor"}));
}

Value Value::list(std::vector<Value> items) {
    return {Type::list, [items = std::move(items)](Output& output) {
                output.integer(static_cast<int>(items.size()));
                for (const Value& item : items) item.write(output);
            }};
}

Value Value::namedList(Named items) {
    Texts names;
    std::vector<Value> values;
    for (auto& [name, value] : items) {
        names.push_back(name);
        values.push_back(std::move(value));
    }
    return list(std::move(values)).with("names", texts(std::move(names)));
}

Value Value::dataFrame(Named columns, int rows, const Texts& rowNames) {
    return namedList(std::move(columns))
        .with("row.names", rowNames.empty() ? integers({missingInteger, -rows}) : texts(rowNames))
        .with("class", texts({"data.frame"}));
}

Value Value::s4(const std::string& className, const std::string& package, Named slots) {
    Value object(Type::s4, {});
    object.attributes_ = std::move(slots);
    return std::move(object).asS4(className, package);
}

Value Value::with(std::string attribute, Value value) && {
    attributes_.emplace_back(std::move(attribute), std::move(value));
    return std::move(*this);
}

Value Value::asS4(const std::string& className, const std::string& package) && {
    isS4_ = true;
    return std::move(*this).with("class", texts({className}).with("package", texts({package})));
}

void Value::write(Output& output) const {
    const bool hasClass = std::ranges::count(attributes_, "class", &Named::value_type::first) > 0;
    output.integer(static_cast<int>(type_) | (hasClass ? objectBit : 0) | (attributes_.empty() ? 0 : attributesBit) |
                   (isS4_ ? s4Bit : 0));
    if (content_) content_(output);
    for (const auto& [name, value] : attributes_) {
        output.integer(static_cast<int>(Type::pairs) | tagBit);
        output.integer(static_cast<int>(Type::symbol));
        output.text(name);
        value.write(output);
    }
    if (!attributes_.empty()) output.integer(static_cast<int>(Type::nothing));
}

void writeRds(const InputFile& file, const Value& value, const Task& task) {
    writeWholeFile(file, [&](const std::string& path) {
        std::unique_ptr<std::FILE, decltype(&std::fclose)> opened(std::fopen(path.c_str(), "wb"), std::fclose);
        if (!opened) throw Fault("it cannot be made");
        Output output(opened.get(), task.quiet());
        output.bytes("X\n");
        // The format's version, R 4.0.0 as the writer, and R 2.3.0 as the oldest reader.
        output.numbers(std::vector{2, 0x040000, 0x020300});
        value.write(output);
        output.flush();
        if (std::fclose(opened.release()) != 0) throw Fault("it is not whole");
    });
}

}  // namespace cellproof::rdata
