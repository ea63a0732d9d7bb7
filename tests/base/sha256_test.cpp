#include "base/sha256.hpp"

#include <gtest/gtest.h>

namespace cellproof {

TEST(Sha256, GivesFourMessagesTheDigestsThatTheyHaveAlone) {
    for (const int shortest : {0, 63, 64, 700'001}) {
        const std::array lengths{600'000, shortest, 1'500'003, 640'000};
        std::array<std::string, 4> messages;
        const auto digests = Sha256::hexOfFour([&](int lane, std::vector<std::uint8_t>& bytes) {
            std::string& message = messages[lane];
            const int piece = std::min<int>(1000 + lane, lengths[lane] - std::ssize(message));
            for (int i = 0; i < piece; ++i)
                message += static_cast<char>(bytes.emplace_back(message.size() % (251 - lane)));
            return piece > 0;
        });
        for (int lane = 0; lane < 4; ++lane) {
            EXPECT_EQ(messages[lane].size(), lengths[lane]);
            EXPECT_EQ(digests[lane], sha256(messages[lane]));
        }
    }
}

TEST(Sha256, GivesThePublishedDigests) {
    EXPECT_EQ(sha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
              "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
    EXPECT_EQ(sha256(std::string(1000000, 'a')), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(Sha256, KeepsTextsApart) {
    EXPECT_NE(Sha256().addText("ab").addText("c").hex(), Sha256().addText("a").addText("bc").hex());
}

}  // namespace cellproof
