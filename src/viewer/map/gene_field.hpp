#pragma once

#include "viewer/engine.hpp"

namespace cellproof::viewer {

/// A field for a gene's symbol or id.
class GeneField {
public:
    /// Returns the gene's query once the engine has found what was typed.
    std::optional<std::string> draw(Engine& engine, std::string_view label, std::string_view placeholder);
    /// Says why what was typed is no gene, if it is none.
    void explain(Engine& engine) const;

private:
    std::string sought_;
};

}  // namespace cellproof::viewer
