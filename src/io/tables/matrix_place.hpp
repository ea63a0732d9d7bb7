#pragma once

#include <string>

namespace cellproof {

/// Which sample and which of its layers a MatrixMarket file is, by the names that kallisto and STARsolo give.
struct MatrixPlace {
    /// `prefix` is the file's stem without "matrix".
    MatrixPlace(const std::string& folder, const std::string& prefix);

    std::string origin;
    std::string layer;
    int rank = 0;             // See Layer.
    std::string tablePrefix;  // Of the name tables that the sample's layers share.
    bool isStarsolo = false;
};

}  // namespace cellproof
