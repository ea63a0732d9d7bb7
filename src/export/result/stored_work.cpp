#include "base/sha256.hpp"
#include "export/result/result.hpp"
#include "export/work/work.hpp"
#include "io/store/array.hpp"

namespace cellproof {
namespace {

constexpr const char* arrayMark = "$array";

template <typename Number>
void writeBinary(const hdf5::Writer& arrays, const std::string& name, const Json::binary_t& bytes) {
    arrays.numbers(name, std::span(reinterpret_cast<const Number*>(bytes.data()), bytes.size() / sizeof(Number)));
}

template <typename Number>
Json readBinary(const store::Array& array, ArrayType type) {
    std::vector<Number> values;
    array.read({{0, array.length()}}, values);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    return Json::binary({bytes, bytes + values.size() * sizeof(Number)}, static_cast<int>(type));
}

void moveArraysOut(Json& value, std::string name, const hdf5::Writer& arrays, std::set<std::string>& taken) {
    if (value.is_structured()) {
        for (const auto& item : value.items())
            moveArraysOut(item.value(), name.empty() ? item.key() : name + "." + item.key(), arrays, taken);
    }
    if (!value.is_binary()) return;
    std::ranges::replace(name, '/', '_');
    while (!taken.insert(name).second) name += "_";
    const auto type = static_cast<ArrayType>(value.get_binary().subtype());
    const auto write = type == ArrayType::float32   ? writeBinary<float>
                       : type == ArrayType::float64 ? writeBinary<double>
                                                    : writeBinary<int>;
    write(arrays, name, value.get_binary());
    value = {{arrayMark, name}, {"type", static_cast<int>(type)}};
}

void moveArraysIn(Json& value, const store::Node& arrays, int depth) {
    constexpr int deepest = 64;
    if (depth > deepest) throw Fault("its saved work is damaged");
    if (value.contains(arrayMark) && value.contains("type")) {
        const auto type = static_cast<ArrayType>(value.at("type").get<int>());
        const auto read = type == ArrayType::float32   ? readBinary<float>
                          : type == ArrayType::float64 ? readBinary<double>
                                                       : readBinary<int>;
        value = read(store::Array(arrays.child(value.at(arrayMark))), type);
    } else if (value.is_structured()) {
        for (Json& part : value) moveArraysIn(part, arrays, depth + 1);
    }
}

}  // namespace

void writeWork(const hdf5::Writer& group, const Study& study) {
    std::set<std::string> taken;
    const hdf5::Writer arrays = group.dictionary("arrays");
    // Record by record, since all at once would be a second copy of every result.
    const Json work = savedWork(
        study, [&](const std::string& name, Json& record) { moveArraysOut(record, "stages." + name, arrays, taken); });
    const std::string outline = jsonText(work);
    group.text("outline", outline);
    group.text("outline_sha256", sha256(outline));
}

Json readWork(const store::Node& group) {
    const std::string outline = store::Array(group.child("outline")).text();
    if (sha256(outline) != store::Array(group.child("outline_sha256")).text()) {
        throw Fault("its saved work is damaged");
    }
    try {
        Json work = Json::parse(outline);
        moveArraysIn(work, group.child("arrays"), 0);
        return work;
    } catch (const Json::exception&) {
        throw Fault("its saved work is damaged");
    }
}

}  // namespace cellproof
