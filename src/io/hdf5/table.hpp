#pragma once

#include "io/format.hpp"
#include "io/hdf5/node.hpp"

namespace cellproof::hdf5 {

/// Columns about cells or genes: a group of lists, as loom and AnnData write it, or an array of records, as AnnData
/// did before version 0.7.
class Table {
public:
    Table(const Node& root, const std::string& path);

    /// The column that AnnData marks as the row names, or else the first of `usualNames` that is there. May be empty.
    std::string indexName(std::initializer_list<std::string_view> usualNames) const;

    /// Categories and masks are resolved, and a missing value is an empty text.
    Texts column(const std::string& name) const;

    /// Sets the sample's barcodes from `index`, and its annotations from the other columns.
    void describeCells(const std::string& index, const std::string& fileName, SampleContents& sample,
                       const Task& task) const;

    /// Sets the sample's features and their types. `index` stands in for ids or symbols that have no column.
    void describeFeatures(const std::string& index, const std::string& fileName, SampleContents& sample) const;

private:
    std::string firstOf(std::initializer_list<std::string_view> names) const;
    Texts columnOfLength(const std::string& name, std::size_t length) const;

    const Node& root_;
    Node node_;
    Texts names_;
};

}  // namespace cellproof::hdf5
