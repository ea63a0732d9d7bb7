#include "study/knowledge.hpp"

#include <zlib.h>

#include <memory>

#include "base/error.hpp"
#include "study/views.hpp"

namespace cellproof {

std::function<std::string(const std::string& file)>& knowledgeSource() {
    static std::function<std::string(const std::string& file)> source;
    return source;
}

std::string knowledgeTable(const std::string& name) {
    const std::string file = name + ".tsv.gz";
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> stream(gzopen(knowledgeSource()(file).c_str(), "rb"), gzclose);
    std::string table, block(1 << 18, '\0');
    for (int got = 0; stream && (got = gzread(stream.get(), block.data(), block.size())) > 0;)
        table.append(block, 0, got);
    int status = Z_ERRNO;
    if (stream) gzerror(stream.get(), &status);
    if (status == Z_OK && table.find('\t') < table.find('\n')) return table;
    throw InputError("Cellproof could not fetch its own file knowledge/" + file +
                     ". Check that you are online, then continue the study.");
}

const GeneDictionary& geneDictionary() {
    static const GeneDictionary dictionary(knowledgeTable("genes"));
    return dictionary;
}

std::optional<AtlasView> atlasViewOf(const Source& source, std::optional<Species> given) {
    const GeneDictionary::Match match = given ? geneDictionary().match(source.genes(), given) : source.inDictionary();
    if (!match.species) return {};
    static const Atlas atlas = Atlas::read(knowledgeTable("atlas"));
    return AtlasView(atlas, match.entryOf, *match.species);
}

}  // namespace cellproof
