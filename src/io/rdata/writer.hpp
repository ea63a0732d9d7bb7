#pragma once

#include <span>

#include "base/annotation.hpp"
#include "base/text.hpp"
#include "io/input.hpp"
#include "io/rdata/input.hpp"

namespace cellproof::rdata {

class Output;

/// A value of R that can write itself. Long vectors are made only as they are written.
class Value {
public:
    using Named = std::vector<std::pair<std::string, Value>>;
    /// Gives the next values of a long vector.
    template <typename Number>
    using Emit = std::function<void(std::span<const Number>)>;

    /// NULL.
    Value() = default;

    static Value logical(std::vector<int> truths);
    /// `missingInteger` is NA.
    static Value integers(std::vector<int> values);
    /// NaN is NA.
    static Value reals(std::vector<double> values);
    static Value integers(std::int64_t length, std::function<void(const Emit<int>&)> produce);
    static Value reals(std::int64_t length, std::function<void(const Emit<double>&)> produce);
    /// An empty text is NA.
    static Value texts(Texts values);
    static Value factor(const Annotation& column);
    static Value list(std::vector<Value> items);
    static Value namedList(Named items);
    /// Without names, the rows are numbered.
    static Value dataFrame(Named columns, int rows, const Texts& rowNames = {});
    static Value s4(const std::string& className, const std::string& package, Named slots);

    Value with(std::string attribute, Value value) &&;
    /// For an S4 class that extends a vector.
    Value asS4(const std::string& className, const std::string& package) &&;

    void write(Output& output) const;

private:
    Value(Type type, std::function<void(Output&)> content) : type_(type), content_(std::move(content)) {}

    Type type_ = Type::nothing;
    bool isS4_ = false;
    std::function<void(Output&)> content_;
    Named attributes_;
};

/// As `saveRDS`. The file appears only when it is whole. Throws InputError if it cannot be written.
void writeRds(const InputFile& file, const Value& value, const Task& task);

}  // namespace cellproof::rdata
