#include "base/csv.hpp"

#include <gtest/gtest.h>

namespace cellproof {

TEST(CsvWriter, KeepsTextAsTextAndNumbersAsNumbers) {
    CsvWriter csv;
    csv.text("T cell").text("a,\"b\"").text("=1+1").text("x;=2").text("").number(-3).number(0.25).endRow();
    EXPECT_EQ(csv.content(), "T cell,\"a,\"\"b\"\"\",'=1+1,\"x;=2\",,-3,0.25\n");
}

TEST(CsvWriter, ANegativeNumberInTextIsNoFormula) {
    CsvWriter csv;
    csv.text("-0.123456789012").text("-1e-3").text("-1+1").text("-").text("-inf").endRow();
    EXPECT_EQ(csv.content(), "-0.123456789012,-1e-3,'-1+1,'-,'-inf\n");
}

}  // namespace cellproof
