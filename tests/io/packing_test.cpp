#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "io/limits.hpp"
#include "io/line_reader.hpp"
#include "scratch_folder.hpp"

namespace cellproof {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

std::string contentOf(const StoredFile& file) {
    std::string content;
    ByteStream stream(file, Task());
    for (std::string_view bytes; !(bytes = stream.next()).empty();) content += bytes;
    return content;
}

std::int64_t sizeOf(const StoredFile& file) {
    std::int64_t size = 0;
    ByteStream stream(file, Task());
    for (std::string_view bytes; !(bytes = stream.next()).empty();) size += std::ssize(bytes);
    return size;
}

std::string withWrongCrc(std::string gzip) {
    gzip[gzip.size() - 8] ^= 1;
    return gzip;
}

class Packing : public testing::Test, protected ScratchFolder {
protected:
    std::vector<StoredFile> list(const std::string& name, const std::string& bytes) {
        const InputFile file = write(name, bytes);
        return listFiles({&file, 1}, Task());
    }
};

TEST_F(Packing, RefusesAWrongCrc) {
    const std::string longMatrix = cleanMatrix + repeated("\n", 600'000);
    EXPECT_EQ(read(sampleFiles("", {.matrix = gzipped(longMatrix)})), cleanRows);
    for (const std::string& matrix : {cleanMatrix, longMatrix}) {
        expectRefusal([&] { read(sampleFiles("", {.matrix = withWrongCrc(gzipped(matrix))})); },
                      {"matrix.mtx", "damaged", "incorrect data check"});
    }
    const std::string paddedTar = tarred(sampleFiles("")) + std::string(600'000, '\0');
    EXPECT_EQ(read({{"a.tar.gz", gzipped(paddedTar)}}), cleanRows);
    expectRefusal([&] { survey({{"a.tar.gz", withWrongCrc(gzipped(paddedTar))}}); }, {"a.tar.gz", "damaged"});
}

TEST_F(Packing, ReadsJoinedPaddedAndRepeatedGzip) {
    EXPECT_EQ(contentOf(list("a.gz", gzipped("one ") + gzipped("two") + std::string(9, '\0'))[0]), "one two");
    EXPECT_EQ(contentOf(list("a.gz", gzipped(gzipped("twice")))[0]), "twice");
    EXPECT_EQ(contentOf(list("a", "\x1F")[0]), "\x1F");
    expectRefusal([&] { list("a.gz", gzipped(gzipped(gzipped(gzipped("x"))))); }, {"a.gz", "more than 3 layers"});
}

TEST_F(Packing, RefusesABombButNotATableOfZeros) {
    const std::string bomb = repeated(gzipped(std::string(16 << 20, '\n')), 64);
    expectRefusal([&] { sizeOf(list("bomb.gz", bomb)[0]); }, {"bomb.gz", "1,000 unpacked bytes"});
    // Each layer alone is within the limit.
    const std::string twoLayers = zipped({{"inner.gz", repeated(gzipped(std::string(20'000, '\n')), 20'000)}});
    expectRefusal([&] { sizeOf(list("bomb.zip", twoLayers)[0]); }, {"bomb.zip", "1,000 unpacked bytes"});

    std::string rows;
    for (int gene = 0; gene < 100; ++gene) rows += "G" + std::to_string(gene) + repeated(",0", 20'000) + "\n";
    const std::string packed = gzipped(rows);
    ASSERT_GT(rows.size(), 500 * packed.size());
    const int copies = static_cast<int>(limits::freeExpansion / rows.size()) + 2;
    EXPECT_EQ(sizeOf(list("zeros.csv.gz", repeated(packed, copies))[0]), std::ssize(rows) * copies);
}

TEST_F(Packing, RefusesAnEndlessLineAndEndlessMembers) {
    const StoredFile line = list("line.gz", repeated(gzipped(std::string(1 << 20, 'x')), 70))[0];
    expectRefusal([&] { LineReader(line, Task()).next(); }, {"line.gz", "64,000,000 bytes in one line"});
    const std::string header = tarred({{".hidden", ""}}).substr(0, 512);
    const std::string crowd = repeated(gzipped(repeated(header, 1000)), 101);
    expectRefusal([&] { list("crowd.tar.gz", crowd); }, {"crowd.tar.gz", "100,000 files"});
}

TEST_F(Packing, ReachesAMemberOfATarGzWithoutReadingWhatPrecedesIt) {
    FileSet members;
    for (int i = 0; i < 5; ++i) {
        std::string text;
        for (int line = 0; text.size() < 2'500'000 + 70'001 * i; ++line) text += std::to_string(line / 99 + i) + "\n";
        members.emplace_back(std::to_string(i) + std::string(40 * i, 'n'), text);  // Long names take extra headers.
    }
    const std::string whole = gzipped(tarred(members));
    std::vector<StoredFile> files = list("a.tar.gz", whole);
    ASSERT_EQ(files.size(), members.size());
    EXPECT_TRUE(contentOf(files[0]) == members[0].second);
    const std::string wiped = write("wiped", std::string(100, '?') + whole.substr(100)).path;
    for (std::size_t i = 1; i < files.size(); ++i) {
        files[i].path = wiped;
        EXPECT_TRUE(contentOf(files[i]) == members[i].second) << i;
    }
}

class Codec : public Packing, public testing::WithParamInterface<std::string> {
protected:
    static std::string named(const std::string& stem) { return stem + "." + GetParam(); }

    static std::string packed(const std::string& stem) {
        std::ifstream file(PROJECT_FOLDER "/tests/fixtures/packing/" + named(stem), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
};

TEST_P(Codec, ReadsAFileAloneAroundATarAndInsideOne) {
    const FileSet loose{
        {named("matrix.mtx"), packed("matrix.mtx")}, {"barcodes.tsv", cleanBarcodes}, {"genes.tsv", cleanGenes}};
    const FileSet archive{{named("liver.tar"), packed("sample.tar")}};
    EXPECT_EQ(read(loose), cleanRows);
    EXPECT_EQ(read(archive), cleanRows);
    EXPECT_EQ(survey(archive).samples.at(0).name, "liver");
    EXPECT_EQ(read({{"a.tar.gz", gzipped(tarred(loose))}}), cleanRows);
    EXPECT_EQ(read({{"a.zip", zipped(archive)}}), cleanRows);
    EXPECT_EQ(read({{"served.gz", gzipped(packed("sample.tar"))}}), cleanRows);
}

TEST_P(Codec, ReadsJoinedStreamsAsParallelPackersWriteThem) {
    EXPECT_EQ(contentOf(list("a", repeated(packed("matrix.mtx"), 3))[0]), repeated(cleanMatrix, 3));
}

TEST_P(Codec, RefusesACutOrChangedFile) {
    for (const std::string stem : {"matrix.mtx", "sample.tar"}) {
        const std::string whole = packed(stem);
        for (const std::size_t place : {std::size_t{11}, whole.size() / 2, whole.size() - 2}) {
            std::string changed = whole;
            changed[place] ^= 1;
            for (const std::string& bytes : {whole.substr(0, place), changed}) {
                expectRefusal([&] { contentOf(list(named(stem), bytes).at(0)); }, {named(stem), "damaged"});
            }
        }
    }
}

TEST_P(Codec, RefusesABomb) {
    expectRefusal([&] { sizeOf(list("bomb", repeated(packed("lines"), 17))[0]); }, {"bomb", "1,000 unpacked bytes"});
}

INSTANTIATE_TEST_SUITE_P(Packing, Codec, testing::Values("bz2", "xz", "zst"));

TEST_F(Packing, LeavesTextThatStartsLikeBzip2) {
    EXPECT_EQ(contentOf(list("a.csv", "BZh1,BZh2,BZh3\n")[0]), "BZh1,BZh2,BZh3\n");
}

}  // namespace
}  // namespace cellproof
