#pragma once

#include <functional>

#include "markers/atlas_view.hpp"

namespace cellproof {

class Source;

// The tables of assets/knowledge/. They are too large to compile in, so the host fetches each when it is first needed.

/// Set by the host. It makes a file of that folder readable and gives its path, or "" if it cannot.
std::function<std::string(const std::string& file)>& knowledgeSource();

/// Throws InputError if the table cannot be had.
std::string knowledgeTable(const std::string& name);

const GeneDictionary& geneDictionary();

/// Nothing if the genes are those of neither human nor mouse, and no species is given.
std::optional<AtlasView> atlasViewOf(const Source& source, std::optional<Species> given = {});

}  // namespace cellproof
