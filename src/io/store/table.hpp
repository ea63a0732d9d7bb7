#pragma once

#include "io/format.hpp"
#include "io/store/node.hpp"

namespace cellproof::store {

/// Columns about cells or genes: a group of lists, as loom, AnnData and h5Seurat write it, or an array of records, as
/// AnnData did before version 0.7.
class Table {
public:
    Table(Node owner, const std::string& name);

    const Texts& names() const { return names_; }

    /// The column that is marked as the row names, or else the first of `usualNames` that is there. May be empty.
    std::string indexName(std::initializer_list<std::string_view> usualNames) const;

    /// Categories and masks are resolved, and a missing value is an empty text.
    Texts column(const std::string& name) const;

    /// The same, without a text for each row. Refuses one of another length.
    Annotation annotation(const std::string& name, std::size_t length) const;

    /// Sets the sample's barcodes from `index`, and its annotations from the other columns.
    void describeCells(const std::string& index, const std::string& fileName, SampleContents& sample,
                       const Task& task) const;

    /// Sets the sample's features and their types. `index` stands in for ids or symbols that have no column.
    void describeFeatures(const std::string& index, const std::string& fileName, SampleContents& sample) const;

private:
    std::variant<Texts, Annotation> read(const std::string& name, bool asTexts) const;
    void requireLength(const std::string& name, std::size_t found, std::size_t length) const;

    Node owner_;
    Node node_;
    Texts names_;
};

/// A group of categories and codes, as AnnData or h5Seurat writes it.
Annotation factorIn(const Node& group, const std::string& name);

}  // namespace cellproof::store
