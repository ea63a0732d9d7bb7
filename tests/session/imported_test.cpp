#include "driven_session.hpp"
#include "support/examples.hpp"

namespace cellproof {

using ImportedClusters = DrivenSession;

TEST_F(ImportedClusters, GoWhenTheyBecomeTheKeyAfterARun) {
    const Json file = {{"path", projectPath("tests/fixtures/result/processed.h5ad.gz")}, {"name", "p.h5ad.gz"}};
    send({{"do", "open"}, {"files", {file}}});
    EXPECT_TRUE(order("run")["summary"]["partitions"].contains("file_leiden"));
    send({{"do", "use_key"}, {"column", "leiden"}});
    EXPECT_FALSE(answers("partition/file_leiden"));
    order("run");
    const Json partitions = order("open_key")["summary"]["partitions"];
    EXPECT_FALSE(partitions.contains("file_leiden"));
    EXPECT_TRUE(partitions["recommended"]["ari"].contains("leiden"));
}

}  // namespace cellproof
