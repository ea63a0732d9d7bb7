#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/points.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// A file of tests/fixtures/, written by the script of the same name in tools/reference/.
/// A path is a JSON pointer without its first slash, such as "sweep/0/inertia".
class Reference {
public:
    explicit Reference(const std::string& name);

    int size(const std::string& path) const;
    double number(const std::string& path) const;
    std::vector<double> numbers(const std::string& path) const;
    std::vector<int> integers(const std::string& path) const;
    std::vector<std::string> texts(const std::string& path) const;

    /// Both read a list of rows.
    Points points(const std::string& path) const;
    CountMatrix counts(const std::string& path) const;

private:
    struct Document;
    std::shared_ptr<const Document> document_;
};

}  // namespace cellproof
