#include "features/types/marker_list.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/error.hpp"

namespace cellproof {
namespace {

using MarkerTypes = std::vector<MarkerList::Type>;

MarkerTypes markersIn(const std::string& text, const std::string& source = "list.txt") {
    const std::set<std::string> genes{"CD3D", "CD3E", "CD2", "MS4A1", "CD79A", "CD4", "GNLY"};
    return readMarkerList(text, source,
                          [&](const std::string& name) {
                              return genes.contains(name) ||
                                     (name.size() > 1 && name[0] == 'G' && std::isdigit(name[1]));
                          })
        .types;
}

std::string shown(const MarkerTypes& types) {
    return jsonText(toJson(types));
}

TEST(MarkerList, EveryFormGivesTheSameTypes) {
    const MarkerTypes expected{{"T cells", {"CD3D", "CD3E", "CD2"}}, {"B cells", {"MS4A1", "CD79A"}}};
    for (const char* text : {
             "cell_type,gene\nT cells,CD3D\nT cells,CD3E\nT cells,CD2\nB cells,MS4A1\nB cells,CD79A\n",
             "T cells,CD3D\nT cells,CD3E\nB cells,MS4A1\nT cells,CD2\nB cells,CD79A\nT cells,CD3D",
             "CD3D\tT cells\nCD3E\tT cells\nCD2\tT cells\nMS4A1\tB cells\nCD79A\tB cells\n",
             "Gen;Zelltyp\nCD3D;T cells\nCD3E;T cells\nCD2;T cells\nMS4A1;B cells\nCD79A;B cells\n",
             ("Table S1: markers\n\nTissue,Cell type,Marker,Source\nBlood,T cells,CD3D,a\n,,CD3E,b\n,,CD2,c\n"
              "Blood,B cells,MS4A1,d\n,,CD79A,e\n"),
             "type,markers\nT cells,\"CD3D, CD3E, CD2\"\nB cells,MS4A1|CD79A\n",
             "type,markers\nT cells,CD3D,CD3E,CD2\nB cells,MS4A1,CD79A\n",
             "type,gene1,gene2,gene3\nT cells,CD3D,CD3E,CD2\nB cells,MS4A1,CD79A,NA\n",
             "cellName,geneSymbolmore1,geneSymbolmore2\nT cells,\"CD3D,CD3E,CD2\",MS4A1\nB cells,\"MS4A1,CD79A\",CD2\n",
             "T cells,CD3D;CD3E;CD2\nB cells,MS4A1;CD79A\n",
             "T cells,CD3D,CD3E,CD2\nB cells,MS4A1,CD79A\n",
             "T cells\tCD3D, CD3E, CD2\nB cells\tMS4A1, CD79A\n",
             "T cells,B cells\nCD3D,MS4A1\nCD3E,CD79A\nCD2,\n",
             "Remarks,T cells,B cells\nok,CD3D,MS4A1\nok,CD3E,CD79A\nok,CD2,\n",
             ",T cells,B cells\n0,CD3D,MS4A1\n1,CD3E,CD79A\n2,CD2,NaN\n",
             "\"T cells\" \"B cells\"\n\"1\" \"CD3D\" \"MS4A1\"\n\"2\" \"CD3E\" \"CD79A\"\n\"3\" \"CD2\" NA\n",
             "T cells\thttp://example.org/t\tCD3D\tCD3E\tCD2\nB cells\tna\tMS4A1\tCD79A\n",
             "T cells: CD3D, CD3E, CD2\nB cells: MS4A1 and CD79A.\n",
             "T cells: CD3D+ CD3E+ CD2+ CD4-; B cells: MS4A1 CD79A",
             "My markers:\n- **T cells**: CD3D, CD3E,\n  CD2\n- **B cells:** MS4A1, CD79A\n",
             "T cells - CD3D CD3E CD2\nB cells = MS4A1; CD79A\n",
             "T cells:\n  - CD3D\n  - CD3E\n  - CD2\nB cells:\n  - MS4A1\n  - CD79A\n",
             "m <- list(`T cells` = c(\"CD3D\", \"CD3E\",\n \"CD2\"), # GNLY\n \"B cells\" = c('MS4A1', 'CD79A'))",
             "markers = {\n    'T cells': ['CD3D', 'CD3E', 'CD2'],\n    'B cells': ('MS4A1', 'CD79A'),\n}\n",
             R"({"T cells":["CD3D","CD3E","CD2"],"B cells":["MS4A1","CD79A"]})",
         }) {
        EXPECT_EQ(shown(markersIn(text)), shown(expected)) << text;
    }
}

TEST(MarkerList, NamesStayAsTheyAre) {
    const std::string name = "CD4-positive, alpha-beta T cell (CL:0000624)";
    EXPECT_EQ(shown(markersIn(name + ": CD4, ODD1\nCD4: CD3D\n")), shown({{name, {"CD4", "ODD1"}}, {"CD4", {"CD3D"}}}));
    EXPECT_EQ(shown(markersIn("CD4,CD3D\nCD4,CD2\nNK,GNLY\n")), shown({{"CD4", {"CD3D", "CD2"}}, {"NK", {"GNLY"}}}));
    EXPECT_EQ(shown(markersIn("T\tCD4\tCD3D\nB\tCD4\tCD79A\n", "a.gmt")), shown({{"T", {"CD3D"}}, {"B", {"CD79A"}}}));
}

TEST(MarkerList, OfATestOnlyTheBestRaisedGenesAreTaken) {
    std::string seurat = "\"\";p_val;avg_log2FC;pct.1;p_val_adj;cluster;gene\n";
    std::string scanpy = ",group,names,scores,logfoldchanges,pvals,pvals_adj\n";
    std::string own = "partition,cluster,rank,gene,gene_id,z,log2_fold_change,p,adjusted_p\n";
    MarkerTypes expected{{"0"}, {"1"}};
    for (int row = 0; row < 60; ++row) {
        const int place = row % 30;
        const std::string cluster = std::to_string(row / 30), gene = "G" + std::to_string(row);
        const std::string effect = row == 1 ? "-2" : row == 31 ? "−2" : "2", p = place == 2 ? "3" : "0";
        seurat += gene + ".1;0;" + effect + ",5;0,9;0," + p + ";" + cluster + ";" + gene + "\n";
        scanpy += std::to_string(row) + "," + cluster + "," + gene + ",9," + effect + ",0,0." + p + "\n";
        own += "recommended," + cluster + "," + std::to_string(place) + "," + gene + ",ID,9," + effect + ",0,0." + p +
               "\n";
        if (place != 1 && place != 2 && place < 22) expected[row / 30].genes.push_back(gene);
    }
    own += "kmeans,0,0,CD4,ID,9,2,0,0\n";
    for (const std::string& text : {seurat, scanpy, own}) EXPECT_EQ(shown(markersIn(text)), shown(expected)) << text;
}

TEST(MarkerList, ATextWithoutTypesOrGenesIsRefused) {
    for (const char* text : {"", "\n", "CD3D, CD3E, CD2", "CD3D\nCD3E\n", "CD3D,CD3E\nMS4A1,CD79A\n", "gene\nCD3D\n",
                             "barcode,label\nAAAC-1,T cells\n", "T cells: none", "\"", "a = #"})
        EXPECT_THROW(markersIn(text), InputError) << text;
}

}  // namespace
}  // namespace cellproof
