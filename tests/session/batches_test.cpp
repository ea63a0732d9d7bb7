#include "driven_session.hpp"

namespace cellproof {
namespace {

using BatchSession = DrivenSession;

TEST_F(BatchSession, TheKeyCannotBeTheBatchInEitherOrder) {
    const Json sealed = state();
    Json refused = set("/batches/column", "sample");
    EXPECT_NE(refused["error"].get<std::string>().find("cannot be the batch"), std::string::npos);
    EXPECT_EQ(refused["plan"], sealed["plan"]);

    send({{"do", "use_key"}, {"column", nullptr}});
    const Json corrected = set("/batches/column", "sample");
    ASSERT_TRUE(corrected["error"].is_null());
    refused = send({{"do", "use_key"}, {"column", "sample"}});
    EXPECT_NE(refused["error"].get<std::string>().find("cannot be the batch"), std::string::npos);
    EXPECT_EQ(refused["plan"], corrected["plan"]);
}

TEST_F(BatchSession, TheMapBeforeIsThatOfTheUncorrectedStudy) {
    send({{"do", "use_key"}, {"column", nullptr}});
    send({{"do", "run"}, {"stage", "umap"}});
    EXPECT_FALSE(done("pca_raw"));
    const std::vector<float> plain = numbers("map/umap");
    set("/batches/column", "sample");
    for (const char* stage : {"umap", "mixing"}) send({{"do", "run"}, {"stage", stage}});
    EXPECT_NE(numbers("map/umap"), plain);
    EXPECT_EQ(numbers("map/uncorrected"), plain);
    set("/batches/diversity", 1);
    EXPECT_TRUE(done("pca_raw"));
    EXPECT_FALSE(done("pca"));
}

}  // namespace
}  // namespace cellproof
