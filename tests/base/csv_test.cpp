#include "base/csv.hpp"

#include <gtest/gtest.h>

namespace cellproof {

TEST(CsvWriter, KeepsTextAsTextAndNumbersAsNumbers) {
    CsvWriter csv;
    csv.text("T cell").text("a,\"b\"").text("=1+1").text("x;=2").text("").number(-3).number(0.25).endRow();
    EXPECT_EQ(csv.content(), "T cell,\"a,\"\"b\"\"\",'=1+1,\"x;=2\",,-3,0.25\n");
}

}  // namespace cellproof
