#include "key/sealed_key.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/sha256.hpp"

namespace cellproof {
namespace {

Annotation column(const std::vector<std::string>& texts) {
    return Annotation::fromTexts("type", texts);
}

TEST(SealedKey, ShowsItsLabelsAndOpensOnlyWithAFullRecord) {
    const SealedKey key(column({"T", "B", "", "T", "B"}));
    EXPECT_EQ(key.labels(), (std::vector<std::string>{"B", "T"}));
    EXPECT_EQ(key.labelled(), 4);
    EXPECT_THROW(key.open({}), std::logic_error);
    EXPECT_EQ(key.open({"a", "b", "c", "d"}).levelOf, (std::vector{1, 0, unassigned, 1, 0}));
}

TEST(SealedKey, RefusesLabelsThatCannotScore) {
    EXPECT_NE(whyNoKey(column({"T", "T", ""})).find("only one label"), std::string::npos);
    EXPECT_NE(whyNoKey(column({"a", "b", "c", "d", "d"})).find("mostly unique"), std::string::npos);
    EXPECT_THROW(SealedKey(column({"", ""})), InputError);
}

TEST(FreezeRecord, HashesItsFourLines) {
    EXPECT_EQ((FreezeRecord{"a", "b", "c", "d"}.hash()), sha256("a\nb\nc\nd\n"));
}

}  // namespace
}  // namespace cellproof
