#include "io/rdata/numbers.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

namespace cellproof::rdata {
namespace {

constexpr std::int64_t blockValues = 1 << 15;
constexpr std::int64_t mostKeptBytes = 600 << 20;  // Of all files together.
std::atomic<std::int64_t> keptBytes = 0;

// A byte is a small number, or one of these.
constexpr int zerosMark = 0;  // How many follows.
constexpr int floatMark = 254;
constexpr int doubleMark = 255;

template <typename Number>
std::uint8_t* putNumber(std::uint8_t* to, Number number) {
    std::memcpy(to, &number, sizeof number);
    return to + sizeof number;
}

template <typename Number>
Number takeNumber(const std::uint8_t*& from) {
    Number number{};
    std::memcpy(&number, from, sizeof number);
    from += sizeof number;
    return number;
}

}  // namespace

Input& Rereader::at(std::int64_t offset) {
    if (!input_ || input_->offset() > offset) {
        stream_.emplace(file_, task_);
        input_.emplace([this] { return stream_->next(); });
    }
    input_->skip(offset - input_->offset());
    return *input_;
}

Numbers::Numbers(Input& input, bool isReal, std::int64_t length, Keeping keeping)
    : length_(length),
      offset_(input.offset()),
      isReal_(isReal),
      bigEndian_(input.bigEndian),
      asSteps_(keeping.asSteps),
      isKept_(true) {
    std::vector<double> values;
    std::int64_t left = length;
    for (; left > 0 && isKept_; left -= std::ssize(values)) {
        readBlock(input, std::min(left, blockValues), values);
        if (keeping.asFloats && first_.nonZeros.size() < valuesToJudge) lookAt(values);
        if (keep(values, keeping)) continue;
        forget();
    }
    input.skip(left * (isReal ? 8 : 4));
}

void Numbers::lookAt(std::span<const double> values) {
    for (const double value : values) {
        if (value != 0 && std::abs(value) < 1e30) first_.nonZeros.push_back(static_cast<float>(value));
    }
    first_.lookedAt += static_cast<double>(values.size());
}

const Numbers::FirstValues& Numbers::firstValues(Rereader& file) {
    if (first_.lookedAt > 0) return first_;
    Cursor cursor(*this, file);
    for (std::span<const double> more; first_.nonZeros.size() < valuesToJudge && !(more = cursor.next()).empty();)
        lookAt(more);
    return first_;
}

void Numbers::readBlock(Input& input, std::int64_t count, std::vector<double>& values) const {
    values.resize(count);
    if (isReal_) {
        input.read(values.data(), count * sizeof(double));
        if (!bigEndian_) return;
        // As bytes, since a number in the wrong order may be a NaN, whose bits need not survive.
        for (double& value : values) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            value = std::bit_cast<double>(__builtin_bswap64(bits));
        }
        return;
    }
    std::vector<std::uint32_t> words(count);
    input.read(words.data(), count * sizeof(std::uint32_t));
    std::ranges::transform(words, values.begin(), [swap = bigEndian_](std::uint32_t bits) {
        const auto number = static_cast<std::int32_t>(swap ? __builtin_bswap32(bits) : bits);
        return number == missingInteger ? NAN : static_cast<double>(number);
    });
}

bool Numbers::keep(std::span<const double> values, Keeping keeping) {
    thread_local std::vector<std::uint8_t> coded;
    coded.resize(std::max(coded.size(), values.size() * (1 + sizeof(double))));
    std::uint8_t* to = coded.data();
    std::uint8_t* zeros = nullptr;
    double previous = 0;
    for (const double value : values) {
        const double step = value - previous;
        if (asSteps_) previous = value;
        if (step == 0) {
            if (zeros == nullptr || zeros + 1 != to || *zeros == 255) {
                *to++ = zerosMark;
                *(zeros = to++) = 0;
            }
            ++*zeros;
        } else if (step >= 1 && step < floatMark && static_cast<int>(step) == step) {
            *to++ = static_cast<int>(step);
        } else {
            areWhole_ &= value == std::floor(value);
            if ((keeping.asFloats && value < 0) || (!keeping.fractions && !areWhole_)) return false;
            const bool isFloat = std::abs(value) < 1e30 && (keeping.asFloats || static_cast<float>(value) == value);
            *to++ = isFloat ? floatMark : doubleMark;
            to = isFloat ? putNumber(to, static_cast<float>(value)) : putNumber(to, value);
        }
    }
    return (keptBytes += std::ssize(blocks_.emplace_back(coded.data(), to))) <= mostKeptBytes;
}

void Numbers::decode(const Block& block, std::span<double> values) const {
    const std::uint8_t* from = block.data();
    double previous = 0;
    for (auto to = values.begin(); to != values.end();) {
        const int mark = *from++;
        if (mark == zerosMark) {
            to = std::fill_n(to, *from++, previous);
            continue;
        }
        const double value = mark < floatMark    ? previous + mark
                             : mark == floatMark ? takeNumber<float>(from)
                                                 : takeNumber<double>(from);
        *to++ = value;
        if (asSteps_) previous = value;
    }
}

void Numbers::release(Block& block) {
    keptBytes -= std::ssize(block);
    block = Block();
    isKept_ = false;
}

void Numbers::forget() {
    for (Block& block : blocks_) release(block);
    blocks_.clear();
    isKept_ = false;
}

std::vector<double> Numbers::all(Rereader& file) {
    std::vector<double> values;
    Cursor cursor(*this, file);
    for (std::span<const double> more; !(more = cursor.next()).empty();)
        values.insert(values.end(), more.begin(), more.end());
    return values;
}

Numbers::Cursor::Cursor(Numbers& numbers, Rereader& file, bool isLast)
    : numbers_(numbers), file_(file), fromMemory_(numbers.isKept_), isLast_(isLast) {}

std::span<const double> Numbers::Cursor::next() {
    const std::int64_t count = std::min(blockValues, numbers_.length_ - place_);
    values_.resize(count);
    if (count == 0) return {};
    if (const auto& sequence = numbers_.sequence_) {
        for (int at = 0; at < count; ++at)
            values_[at] = sequence->first + static_cast<double>(place_ + at) * sequence->second;
    } else if (fromMemory_) {
        Block& block = numbers_.blocks_[place_ / blockValues];
        numbers_.decode(block, values_);
        if (isLast_) numbers_.release(block);
    } else {
        numbers_.readBlock(file_.at(numbers_.offset_ + place_ * (numbers_.isReal_ ? 8 : 4)), count, values_);
    }
    place_ += count;
    return values_;
}

}  // namespace cellproof::rdata
