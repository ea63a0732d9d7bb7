// Runs the fuzzers' seeds and findings. A case is accepted if its name starts with "good", and otherwise refused.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz/targets.hpp"

namespace cellproof::fuzz {
namespace {

void replay(const std::string& folder, bool (*target)(std::string_view)) {
    int cases = 0;
    for (const auto& entry : std::filesystem::directory_iterator(PROJECT_FOLDER "/tests/fuzz/cases/" + folder)) {
        std::ifstream file(entry.path(), std::ios::binary);
        const std::string bytes(std::istreambuf_iterator<char>(file), {});
        const std::string name = entry.path().filename();
        SCOPED_TRACE(name);
        EXPECT_EQ(target(bytes), name.starts_with("good"));
        // Where a file is cut is where parsers run off the end.
        const std::size_t step = 1 + bytes.size() / 512;
        for (std::size_t size = 0; size < bytes.size(); size += step)
            EXPECT_NO_THROW(target(bytes.substr(0, size))) << size;
        ++cases;
    }
    EXPECT_GT(cases, 0);
}

TEST(Replay, MatrixMarket) {
    replay("matrix_market", matrixMarket);
}

TEST(Replay, CountTable) {
    replay("count_table", countTable);
}

TEST(Replay, LabelTable) {
    replay("label_table", labelTable);
}

TEST(Replay, RData) {
    replay("r_data", rData);
}

TEST(Replay, ZarrStore) {
    replay("zarr_store", zarrStore);
}

TEST(Replay, Workbook) {
    replay("workbook", workbook);
}

TEST(Replay, Lzf) {
    replay("lzf", lzf);
}

}  // namespace
}  // namespace cellproof::fuzz
