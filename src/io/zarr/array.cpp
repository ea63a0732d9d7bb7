#include "io/zarr/array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>

#include "io/utf8.hpp"
#include "io/zarr/codecs.hpp"

namespace cellproof::zarr {
namespace {

using store::Stretch;

/// A list counts as a matrix of one row.
using Pair = std::array<std::int64_t, 2>;

Pair asPair(const std::vector<std::int64_t>& sizes) {
    return {sizes.size() > 1 ? sizes[0] : 1, sizes.empty() ? 1 : sizes.back()};
}

template <typename Stored>
Stored valueAt(const char* bytes) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <typename Number>
Number nearestTo(double value) {
    if constexpr (std::is_integral_v<Number>) {
        constexpr double most = sizeof(Number) == 4 ? INT_MAX : 9e18;
        return static_cast<Number>(std::isnan(value) ? -most - 1 : std::clamp(value, -most - 1, most));
    } else {
        return static_cast<Number>(value);
    }
}

template <typename Stored>
void widen(const char* bytes, std::size_t stride, std::span<double> values) {
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = static_cast<double>(valueAt<Stored>(bytes + at * stride));
}

auto widenerFor(const Layout& layout) {
    const int size = std::countr_zero(layout.width);
    if (layout.type == 'f') return size == 2 ? widen<float> : widen<double>;
    return layout.type == 'i'
               ? std::array{widen<std::int8_t>, widen<std::int16_t>, widen<std::int32_t>, widen<std::int64_t>}.at(size)
               : std::array{widen<std::uint8_t>, widen<std::uint16_t>, widen<std::uint32_t>, widen<std::uint64_t>}.at(
                     size);
}

class ChunkedArray : public store::ArrayBackend {
public:
    ChunkedArray(std::shared_ptr<const StoreFiles> files, std::string path, Layout layout)
        : files_(std::move(files)), path_(std::move(path)), layout_(std::move(layout)), chunk_(asPair(layout_.chunk)) {
        const char type = layout_.type;
        kind = type == 0 || layout_.shape.size() > 2 ? Kind::other
               : type == 'b'                         ? Kind::boolean
               : type == 'f'                         ? Kind::real
               : type == 'i' || type == 'u'          ? Kind::integer
                                                     : Kind::text;
        width = layout_.width;
        shape = layout_.shape;
        chunk = layout_.chunk;
        const double bytes =
            static_cast<double>(chunk_[0]) * static_cast<double>(chunk_[1]) * static_cast<double>(width);
        if (bytes > store::largestChunk) throw Fault(path_ + " is stored in chunks of over 512 MB");
        if (bytes > static_cast<double>(files_->largestChunk()))
            throw Fault(path_ + " claims larger chunks than the store can hold");
        chunkBytes_ = static_cast<std::size_t>(bytes);
    }

    void readNumbers(std::span<const Stretch> box, Destination values) const override {
        const Stretch rows = box.size() > 1 ? box[0] : Stretch{0, 1};
        const Stretch columns = box.empty() ? Stretch{0, 1} : box.back();
        for (std::int64_t top = rows.start, bottom = 0; top < rows.start + rows.length; top = bottom) {
            bottom = std::min(rows.start + rows.length, (top / chunk_[0] + 1) * chunk_[0]);
            for (std::int64_t left = columns.start, right = 0; left < columns.start + columns.length; left = right) {
                right =
                    std::min({columns.start + columns.length, (left / chunk_[1] + 1) * chunk_[1], left + longestRun});
                load({top / chunk_[0], left / chunk_[1]});
                for (std::int64_t row = top; row < bottom; ++row) {
                    const std::span<const double> run = runAt(row % chunk_[0], left % chunk_[1], right - left);
                    const std::int64_t place = (row - rows.start) * columns.length + left - columns.start;
                    std::visit(
                        [&]<typename Number>(Number* first) {
                            std::ranges::transform(run, first + place,
                                                   [](double value) { return nearestTo<Number>(value); });
                        },
                        values);
                }
            }
        }
    }

    void appendTexts(Stretch stretch, Texts& texts) const override {
        for (std::int64_t at = stretch.start; at < stretch.start + stretch.length; ++at) {
            load({0, at / chunk_[1]});
            texts.push_back(bytes_ ? textAt(at % chunk_[1]) : "");
        }
    }

    /// A chunk of equal values may have no file, so only the whole store says how long a list can be.
    double storedBytes() const override { return static_cast<double>(files_->length()) / 8; }

    bool lacksChunks() const override {
        const std::int64_t perFile = asPair(layout_.shard.empty() ? chunk : layout_.shard)[1];
        // The last may hold one zero.
        for (std::int64_t file = 0; shape.size() == 1 && file * perFile + 1 < shape[0]; ++file) {
            if (!files_->has(keyOf({0, file}))) return true;
        }
        return false;
    }

private:
    static constexpr std::int64_t longestRun = 1 << 14;

    std::string keyOf(Pair file) const {
        std::string key = layout_.keyStart;
        for (const std::int64_t number : std::span(file).last(shape.size()))
            key += (key.empty() ? "" : layout_.separator) + std::to_string(number);
        return path_ + "/" + (key.empty() ? "0" : key);
    }

    std::optional<std::string> packedInShard(Pair place, std::string& key) const {
        const Pair shard = asPair(layout_.shard);
        const Pair across{shard[0] / chunk_[0], shard[1] / chunk_[1]};
        key = keyOf({place[0] / across[0], place[1] / across[1]});
        if (!files_->has(key)) return {};
        constexpr std::int64_t entryBytes = 16;
        if (key != indexKey_) {
            const std::int64_t size = files_->sizeOf(key);
            if (across[0] > size / entryBytes / across[1]) throw Fault(key + " is cut short or damaged");
            const std::int64_t length = across[0] * across[1] * entryBytes + (layout_.indexHasChecksum ? 4 : 0);
            std::string index = files_->read(key, Stretch{layout_.indexIsFirst ? 0 : size - length, length});
            index_ = layout_.indexHasChecksum ? decoded("crc32c", std::move(index), length, key) : std::move(index);
            indexKey_ = key;
        }
        const auto stretch =
            valueAt<Stretch>(&index_[(place[0] % across[0] * across[1] + place[1] % across[1]) * entryBytes]);
        if (stretch.start == -1 && stretch.length == -1) return {};
        return files_->read(key, stretch);
    }

    void load(Pair place) const {
        if (loaded_ == place) return;
        loaded_.reset();
        std::string key = keyOf(place);
        bytes_ = !layout_.shard.empty() ? packedInShard(place, key)
                 : files_->has(key)     ? std::optional(files_->read(key))
                                        : std::nullopt;
        if (bytes_) {
            // One codec's packing may be a little longer than what it packs.
            const std::size_t most =
                layout_.type == 'O' ? files_->largestChunk() : chunkBytes_ + chunkBytes_ / 8 + 1024;
            for (auto codec = layout_.codecs.rbegin(); codec != layout_.codecs.rend(); ++codec)
                bytes_ = decoded(*codec, std::move(*bytes_), most, key);
            if (layout_.type == 'O' ? !findTexts() : bytes_->size() != chunkBytes_)
                throw Fault(key + " is cut short or damaged");
            if (layout_.bigEndian && layout_.type != 'O' && layout_.type != 'S')
                reverseBytes(layout_.type == 'U' ? 4 : width);
        }
        loaded_ = place;
    }

    void reverseBytes(std::size_t unit) const {
        for (auto at = bytes_->begin(); at != bytes_->end(); at += unit) std::reverse(at, at + unit);
    }

    /// Their number comes first, and then each after its length. Returns whether they fill the chunk.
    bool findTexts() const {
        std::string_view rest = *bytes_;
        texts_.clear();
        if (rest.size() < 4) return false;
        for (rest.remove_prefix(4); rest.size() >= 4;) {
            const auto length = valueAt<std::uint32_t>(&rest.front());
            if (length > rest.size() - 4) return false;
            texts_.push_back(rest.substr(4, length));
            rest.remove_prefix(4 + length);
        }
        return rest.empty() && std::ssize(texts_) == chunk_[0] * chunk_[1];
    }

    std::string textAt(std::size_t place) const {
        if (layout_.type == 'O') return std::string(texts_[place]);
        const char* letters = &(*bytes_)[place * width];
        if (layout_.type == 'S') return {letters, strnlen(letters, width)};
        std::wstring wide(width / 4, 0);
        std::memcpy(wide.data(), letters, width);
        return utf8Of(wide);
    }

    std::span<const double> runAt(std::int64_t row, std::int64_t column, std::int64_t length) const {
        run_.resize(length);
        if (!bytes_) {
            std::ranges::fill(run_, layout_.fill);
        } else if (layout_.byColumn) {
            widenerFor(layout_)(&(*bytes_)[(column * chunk_[0] + row) * width], chunk_[0] * width, run_);
        } else {
            widenerFor(layout_)(&(*bytes_)[(row * chunk_[1] + column) * width], width, run_);
        }
        return run_;
    }

    std::shared_ptr<const StoreFiles> files_;
    std::string path_;
    Layout layout_;
    Pair chunk_;
    std::size_t chunkBytes_ = 0;

    // The chunk and the shard's index that were last read.
    mutable std::optional<Pair> loaded_;
    mutable std::optional<std::string> bytes_;
    mutable std::vector<std::string_view> texts_;
    mutable std::string indexKey_;
    mutable std::string index_;
    mutable std::vector<double> run_;
};

}  // namespace

std::unique_ptr<const store::ArrayBackend> arrayOf(std::shared_ptr<const StoreFiles> files, const std::string& path,
                                                   Layout layout) {
    return std::make_unique<ChunkedArray>(std::move(files), path, std::move(layout));
}

}  // namespace cellproof::zarr
