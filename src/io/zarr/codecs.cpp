#include "io/zarr/codecs.hpp"

#define ZLIB_CONST
#include <blosc.h>
#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

#include "io/decoder.hpp"
#include "io/fault.hpp"

namespace cellproof::zarr {
namespace {

using Unpacked = std::optional<std::string>;

template <int windowBits>
Unpacked fromDeflate(std::string& packed, std::size_t most) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit2(&stream, windowBits) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
    std::string bytes;
    int status = Z_OK;
    while (status == Z_OK && bytes.size() <= most) {
        bytes.resize(std::min<std::uint64_t>(most + 1, 2ULL * bytes.size() + 4ULL * packed.size() + 64));
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data()) + stream.total_out;
        stream.avail_out = bytes.size() - stream.total_out;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    bytes.resize(stream.total_out);
    return status == Z_STREAM_END ? Unpacked(std::move(bytes)) : std::nullopt;
}

Unpacked fromBlosc(std::string& packed, std::size_t most) {
    std::size_t size = 0;
    if (blosc_cbuffer_validate(packed.data(), packed.size(), &size) != 0 || size > most) return {};
    std::string bytes(size, 0);
    return blosc_decompress_ctx(packed.data(), bytes.data(), size, 1) == size ? Unpacked(std::move(bytes))
                                                                              : std::nullopt;
}

Unpacked fromZstd(std::string& packed, std::size_t most) {
    const auto stated = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (stated != ZSTD_CONTENTSIZE_UNKNOWN && stated > most) return {};
    std::string bytes(std::min<std::uint64_t>(stated, most), 0);
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) != 0) return {};
    bytes.resize(size);
    return bytes;
}

/// Numcodecs puts the size before the block.
Unpacked fromLz4(std::string& packed, std::size_t most) {
    std::uint32_t size = 0;
    if (packed.size() < sizeof size) return {};
    std::memcpy(&size, packed.data(), sizeof size);
    if (size > most) return {};
    std::string bytes(size, 0);
    const int written = LZ4_decompress_safe(packed.data() + sizeof size, bytes.data(),
                                            static_cast<int>(packed.size() - sizeof size), static_cast<int>(size));
    return written == size ? Unpacked(std::move(bytes)) : std::nullopt;
}

Unpacked fromBzip2OrXz(std::string& packed, std::size_t most) try {
    ByteSource source = [unread = std::string_view(packed)]() mutable { return std::exchange(unread, {}); };
    const auto decoder = libraryDecoder(std::string_view(packed).substr(0, signatureLength), source, "");
    if (!decoder) return {};
    std::string bytes;
    for (std::string_view more; bytes.size() <= most && !(more = decoder->next()).empty();) bytes += more;
    return bytes;
} catch (const InputError&) {
    return {};
}

Unpacked withoutChecksum(std::string& packed, std::size_t /*most*/) {
    std::uint32_t stated = 0;
    if (packed.size() < sizeof stated) return {};
    const std::size_t size = packed.size() - sizeof stated;
    std::memcpy(&stated, &packed[size], sizeof stated);
    packed.resize(size);
    boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> castagnoli;
    castagnoli.process_bytes(packed.data(), size);
    return castagnoli.checksum() == stated ? Unpacked(std::move(packed)) : std::nullopt;
}

const auto& decoderOfCodec() {
    constexpr int eitherHeader = 32 + MAX_WBITS;
    static const std::map<std::string, Unpacked (*)(std::string&, std::size_t)> decoders{
        {"blosc", fromBlosc},
        {"zstd", fromZstd},
        {"gzip", fromDeflate<eitherHeader>},
        {"zlib", fromDeflate<eitherHeader>},
        {"lz4", fromLz4},
        {"bz2", fromBzip2OrXz},
        {"lzma", fromBzip2OrXz},
        {"crc32c", withoutChecksum},
        {zipCodec, fromDeflate<-MAX_WBITS>}};
    return decoders;
}

}  // namespace

bool isKnownCodec(const std::string& codec) {
    return decoderOfCodec().contains(codec);
}

std::string decoded(const std::string& codec, std::string&& packed, std::size_t most, const std::string& subject) {
    Unpacked bytes = decoderOfCodec().at(codec)(packed, most);
    if (!bytes || bytes->size() > most) throw Fault(subject + " is cut short or damaged");
    return std::move(*bytes);
}

}  // namespace cellproof::zarr
