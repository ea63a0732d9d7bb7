#include "figure/pdf.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

namespace cellproof {
namespace {

std::string pdfSaying(const std::string& text, Lettering lettering = {}) {
    return printedPdf({"", 20, [&](Canvas& canvas, Box) { canvas.text({100, 50}, text, lettering); }}, 85);
}

std::string pageContentOf(const std::string& pdf) {
    const std::size_t start = pdf.find("stream\n") + 7, length = std::stoi(pdf.substr(pdf.find("/Length ") + 8));
    EXPECT_EQ(pdf.substr(start + length, 10), "\nendstream");
    std::string content(10'000, '\0');
    uLongf size = content.size();
    EXPECT_EQ(uncompress(reinterpret_cast<Bytef*>(content.data()), &size, reinterpret_cast<const Bytef*>(&pdf[start]),
                         length),
              Z_OK);
    return content.substr(0, size);
}

bool pdfHas(const std::string& pdf, const std::string& part) {
    return pdf.find(part) != std::string::npos;
}

TEST(Pdf, ListsThePlaceOfEveryObject) {
    const std::string pdf = pdfSaying("γδ T 細胞");
    const std::size_t table = std::stoi(pdf.substr(pdf.rfind("startxref\n") + 10));
    // Five for the document, one each for Helvetica and Symbol, and three for the ideographs.
    const std::string head = "xref\n0 11\n";
    ASSERT_EQ(pdf.substr(table, head.size()), head);
    for (int object = 1; object <= 10; ++object) {
        const std::size_t place = std::stoi(pdf.substr(table + head.size() + 20 * object, 10));
        EXPECT_TRUE(pdf.substr(place).starts_with(std::to_string(object) + " 0 obj\n")) << object;
    }
    EXPECT_TRUE(pdfHas(pdf, "/MediaBox[0 0 240.94 "));
}

TEST(Pdf, KeepsItsOwnSyntaxAsText) {
    EXPECT_TRUE(pdfHas(pageContentOf(pdfSaying(")>\\ ET\n\xFFé–")), "Tf<293E5C2045542020E996>Tj ET"));
}

TEST(Pdf, SetsEachScriptInAFontThatHasIt) {
    EXPECT_TRUE(pdfHas(pageContentOf(pdfSaying("γ≥")), "/F4 12 Tf/Span<</ActualText<FEFF03B32265> >>BDC<67B3>Tj"));
    EXPECT_TRUE(pdfHas(pageContentOf(pdfSaying("細胞🧬")), "<7D3080DED83EDDEC>Tj"));
    EXPECT_TRUE(pdfHas(pdfSaying("ナイーブ細胞"), "UniJIS-UTF16-H"));
    EXPECT_TRUE(pdfHas(pdfSaying("细胞"), "UniGB-UTF16-H"));
    EXPECT_TRUE(pdfHas(pdfSaying("세포"), "UniKS-UTF16-H"));
}

TEST(Pdf, TurnsSlantsAndAlignsText) {
    const std::string pdf = pdfSaying("CD4", {.align = Align::Right, .italic = true, .upright = true});
    // The three letters are 722 + 722 + 556 thousandths of 12 wide.
    EXPECT_TRUE(pdfHas(pageContentOf(pdf), "BT 0 -1 -1 0 104.2 74 Tm/F2 ")) << pageContentOf(pdf);
    EXPECT_TRUE(pdfHas(pdf, "/Helvetica-Oblique"));
}

}  // namespace
}  // namespace cellproof
