#pragma once

#include <span>

#include "io/rdata/input.hpp"
#include "io/stored_file.hpp"

namespace cellproof::rdata {

/// Reads an R file again, and goes back to its start only when it must.
class Rereader {
public:
    Rereader(StoredFile file, const Task& task) : file_(std::move(file)), task_(task.quiet()) {}

    Input& at(std::int64_t offset);

private:
    StoredFile file_;
    Task task_;
    std::optional<ByteStream> stream_;
    std::optional<Input> input_;
};

/// A logical, integer or real vector of a file. NA is NaN.
///
/// A file can only be unpacked from its start, and an object's names come after its values. So values that may be
/// wanted are kept as they pass, at about a byte each. Any others are read from the file again if they are wanted
/// after all.
class Numbers {
public:
    struct Keeping {
        bool asSteps = false;   // They mostly rise by little, as indices do.
        bool asFloats = false;  // They are expression, so negative ones are never wanted.
        bool fractions = true;  // Or else only whole numbers are.
    };

    /// Takes them from the input.
    Numbers(Input& input, bool isReal, std::int64_t length, Keeping keeping);
    /// A sequence that the file has only as a rule.
    Numbers(std::int64_t length, double first, double step) : length_(length), sequence_({first, step}) {}
    Numbers(const Numbers&) = delete;
    ~Numbers() { forget(); }

    std::int64_t length() const { return length_; }
    bool isKept() const { return isKept_; }

    struct FirstValues {
        std::vector<float> nonZeros;
        double lookedAt = 0;
    };
    static constexpr std::size_t valuesToJudge = 20'000;
    const FirstValues& firstValues(Rereader& file);

    /// Whether they were taken for expression, and are counts.
    bool areCounts() const { return areWhole_ && !first_.nonZeros.empty(); }

    void forget();

    std::vector<double> all(Rereader& file);

    class Cursor;

private:
    using Block = std::vector<std::uint8_t>;

    void readBlock(Input& input, std::int64_t count, std::vector<double>& values) const;
    bool keep(std::span<const double> values, Keeping keeping);
    void decode(const Block& block, std::span<double> values) const;
    void lookAt(std::span<const double> values);
    void release(Block& block);

    std::int64_t length_;
    std::optional<std::pair<double, double>> sequence_;
    std::int64_t offset_ = 0;
    bool isReal_ = false;
    bool bigEndian_ = true;
    bool asSteps_ = false;
    bool isKept_ = false;
    bool areWhole_ = true;
    std::vector<Block> blocks_;
    FirstValues first_;
};

class Numbers::Cursor {
public:
    /// A last reading frees what was kept as it goes.
    Cursor(Numbers& numbers, Rereader& file, bool isLast = false);

    /// Valid until the next call, and empty at the end. Vectors of one length come in blocks of the same lengths.
    std::span<const double> next();

private:
    Numbers& numbers_;
    Rereader& file_;
    bool fromMemory_;
    bool isLast_;
    std::int64_t place_ = 0;
    std::vector<double> values_;
};

}  // namespace cellproof::rdata
