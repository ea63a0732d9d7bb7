#include "base/cluster_numbers.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace cellproof {

TEST(ClusterNumbers, GiveBackTheirListInAFewBitsACell) {
    Random random(Seed{1});
    for (int bits = 0; bits <= 25; ++bits) {
        for (const int cells : {0, 1, 31, 32, 33, 500}) {
            std::vector<int> numbers(cells, (1 << bits) - 2);
            for (int cell = 1; cell < cells; ++cell) numbers[cell] = random.below(1 << bits) - 1;
            const ClusterNumbers packed(numbers);
            EXPECT_EQ(packed.list(), numbers);
            EXPECT_LE(packed.words().size(), cells * bits / 32 + 3);
            const std::vector words(packed.words().begin(), packed.words().end());
            EXPECT_EQ(ClusterNumbers::fromWords(words, cells), packed);
            EXPECT_EQ(ClusterNumbers::fromWords(words, cells + 32).has_value(), bits == 0 || cells == 0);
        }
    }
    EXPECT_EQ(ClusterNumbers(std::vector<int>()), ClusterNumbers());
    EXPECT_NE(ClusterNumbers(std::vector{0, 1}), ClusterNumbers(std::vector{1, 0}));
    EXPECT_FALSE(ClusterNumbers::fromWords({}, 0));
    EXPECT_FALSE(ClusterNumbers::fromWords({32, 0, 0}, 1));
}

}  // namespace cellproof
