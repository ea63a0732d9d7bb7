#include "io/zarr/layout.hpp"

#include <charconv>
#include <cmath>

#include "io/line_reader.hpp"
#include "io/zarr/codecs.hpp"

namespace cellproof::zarr {
namespace {

constexpr std::int64_t longestAxis = std::int64_t{1} << 48;
constexpr std::size_t widestValue = 1 << 16;

class LayoutReader {
public:
    explicit LayoutReader(const std::string& path) : path_(path) {}

    void readVersion2(const Json& metadata) {
        layout.chunk = sizesIn(metadata.at("chunks"), 1);
        if (const Json& type = metadata.at("dtype"); type.is_string() && type.get<std::string>().size() > 1) {
            const std::string text = type;
            layout.bigEndian = text[0] == '>';
            setType(text[1], numberAtEnd(text) * (text[1] == 'U' ? 4 : 1));
        }
        layout.byColumn = metadata.value("order", "C") == "F";
        layout.separator = metadata.value("dimension_separator", Json()) == "/" ? "/" : ".";
        bool hasTexts = false;
        for (const Json& filter : metadata.value("filters", Json())) {
            const std::string name = filter.at("id");
            if (name != "vlen-utf8" && name != "vlen-bytes") refuseCodec(name);
            hasTexts = true;
        }
        if (layout.type == 'O' && !hasTexts) layout.type = 0;
        if (const Json& compressor = metadata.at("compressor"); !compressor.is_null()) addCodec(compressor.at("id"));
    }

    void readVersion3(const Json& metadata) {
        if (metadata.at("chunk_grid").at("name") != "regular") refuseCodec(metadata.at("chunk_grid").at("name"));
        layout.chunk = sizesIn(settingsOf(metadata.at("chunk_grid")).at("chunk_shape"), 1);
        readTypeOfVersion3(metadata.at("data_type"));
        const Json& keys = metadata.at("chunk_key_encoding");
        const bool isOld = keys.at("name") == "v2";
        layout.separator = settingsOf(keys).value("separator", isOld ? "." : "/");
        layout.keyStart = isOld ? "" : "c";
        readCodecs(metadata.at("codecs"));
    }

    std::vector<std::int64_t> sizesIn(const Json& list, std::int64_t least) const {
        std::vector<std::int64_t> sizes;
        for (const Json& size : list) {
            if (!size.is_number_integer() || size < least || size > longestAxis)
                throw Fault(path_ + " has no valid shape");
            sizes.push_back(size);
        }
        return sizes;
    }

    Layout layout;

private:
    static Json settingsOf(const Json& extension) { return extension.value("configuration", Json::object()); }

    static std::size_t numberAtEnd(const std::string& text) {
        std::uint16_t number = 0;
        std::from_chars(&text[text.find_last_not_of("0123456789") + 1], text.data() + text.size(), number);
        return number;
    }

    void setType(char type, std::size_t width) {
        const bool isWord = width == 1 || width == 2 || width == 4 || width == 8;
        const bool fits = type == 'O' || (type == 'b' && width == 1) || ((type == 'i' || type == 'u') && isWord) ||
                          (type == 'f' && (width == 4 || width == 8)) ||
                          ((type == 'S' || (type == 'U' && width % 4 == 0)) && width > 0 && width <= widestValue);
        if (!fits) return;
        layout.type = type;
        layout.width = type == 'O' ? 4 : width;
    }

    void readTypeOfVersion3(const Json& type) {
        const std::string name = type.is_string() ? type : type.at("name");
        if (name == "string" || name == "variable_length_bytes") return setType('O', 0);
        if (name == "bool") return setType('b', 1);
        if (name == "fixed_length_utf32" || name == "null_terminated_bytes") {
            const std::int64_t width = sizesIn(Json::array({settingsOf(type).at("length_bytes")}), 1)[0];
            return setType(name[0] == 'f' ? 'U' : 'S', std::min<std::int64_t>(width, widestValue + 1));
        }
        if (name.starts_with("int") || name.starts_with("uint") || name.starts_with("float"))
            setType(name[0], numberAtEnd(name) / 8);
    }

    void readCodecs(const Json& codecs) {
        for (const Json& codec : codecs) {
            const std::string name = codec.at("name");
            const Json settings = settingsOf(codec);
            if (name == "bytes") {
                layout.bigEndian = settings.value("endian", "little") == "big";
            } else if (name == "transpose") {
                layout.byColumn = settings.at("order") == Json::array({1, 0});
            } else if (name == "sharding_indexed" && codecs.size() == 1 && layout.shard.empty()) {
                layout.shard = std::exchange(layout.chunk, sizesIn(settings.at("chunk_shape"), 1));
                layout.indexIsFirst = settings.value("index_location", "end") == "start";
                for (const Json& ofIndex : settings.at("index_codecs"))
                    layout.indexHasChecksum |= ofIndex.at("name") == "crc32c";
                readCodecs(settings.at("codecs"));
            } else if (name != "vlen-utf8" && name != "vlen-bytes") {
                addCodec(name.substr(name.starts_with("numcodecs.") ? name.find('.') + 1 : 0));
            }
        }
    }

    void addCodec(const std::string& name) {
        constexpr std::size_t mostCodecs = 4;
        if (!isKnownCodec(name) || layout.codecs.size() == mostCodecs) refuseCodec(name);
        layout.codecs.push_back(name);
    }

    [[noreturn]] void refuseCodec(const std::string& name) const {
        throw Fault(path_ + " is packed with " + excerpt(name) +
                    ", and only Blosc, Zstandard, gzip, zlib, LZ4, bzip2 and xz can be unpacked");
    }

    const std::string& path_;
};

}  // namespace

Layout layoutOf(const Json& metadata, const std::string& path) try {
    LayoutReader reader(path);
    Layout& layout = reader.layout;
    layout.shape = reader.sizesIn(metadata.at("shape"), 0);
    if (metadata.contains("dtype")) {
        reader.readVersion2(metadata);
    } else {
        reader.readVersion3(metadata);
    }
    const Json fill = metadata.value("fill_value", Json());
    layout.fill = fill.is_number() ? fill.get<double>() : fill.is_string() && layout.type == 'f' ? NAN : fill == true;
    bool fits = layout.chunk.size() == layout.shape.size() &&
                (layout.shard.empty() || layout.shard.size() == layout.shape.size());
    for (std::size_t axis = 0; fits && axis < layout.shard.size(); ++axis)
        fits = layout.shard[axis] % layout.chunk[axis] == 0;
    if (!fits) throw Fault(path + " has no valid shape");
    return std::move(layout);
} catch (const Json::exception&) {
    throw Fault("the metadata of " + path + " are damaged");
}

}  // namespace cellproof::zarr
