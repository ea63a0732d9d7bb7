#pragma once

#include "base/annotation.hpp"
#include "io/format.hpp"
#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// A data frame, or Bioconductor's DataFrame. Any other object has no rows and no columns.
class Frame {
public:
    Frame(const Object& object, Document& document);

    static bool isFrame(const Object& object) { return object.is("data.frame") || object.slot("nrows"); }

    std::int64_t rows() const { return rows_; }
    const Texts& titles() const { return titles_; }
    const Object& column(std::size_t place) const { return *columns_[place]; }

    /// Empty if they are only numbered.
    Texts rowNames() const;

    // These throw Fault for a column that is no plain vector or factor.
    Annotation annotation(std::size_t place) const;
    Texts texts(std::size_t place) const;

    /// Adds its columns to the sample's cells, by their names or, if it has none, in their order.
    void describeCells(SampleContents& sample) const;

    /// Sets the features from their names and its columns, if it has a row for each.
    void describeFeatures(const Texts& names, SampleContents& sample) const;

private:
    Document& document_;
    const Object* rowNames_;
    std::int64_t rows_ = 0;
    Texts titles_;
    std::vector<const Object*> columns_;
};

/// Throws Fault for what is no plain vector or factor.
Annotation annotationOf(const std::string& name, const Object& vector, Document& document);

}  // namespace cellproof::rdata
