#include "figure/pdf_fonts.hpp"

#include <array>

#include "figure/print_text.hpp"

namespace cellproof {
namespace {

// The first four are Helvetica's styles.
enum PdfFont { symbolFont = 4, japaneseFont, chineseFont, koreanFont };
constexpr std::array standardFonts{"Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique",
                                   "Symbol"};

struct AsianFont {
    std::string name, encoding, ordering;
    int supplement = 0;
};

// From code 0x80, with a space where there is none.
constexpr std::u32string_view windowsExtras = U"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
// Each of these has the code and the width at its place in the next two.
constexpr std::u32string_view symbols = U"αβχδεφγηικλμνοπθρστυωξψζςΔΦΓΛΠΘΣΩΞΨ−≤≥≠≈→←↑↓↔∞′";
constexpr std::string_view symbolCodes =
    "abcdefghiklmnopqrstuwxyzVDFGLPQSWXY-\xA3\xB3\xB9\xBB\xAE\xAC\xAD\xAF\xAB\xA5\xA2";
constexpr std::array<short, 47> symbolWidths{631, 549, 549, 494, 439, 521, 411, 603, 329,  549, 549, 576,
                                             521, 549, 549, 521, 549, 603, 439, 576, 686,  493, 686, 494,
                                             439, 612, 763, 603, 686, 768, 741, 592, 768,  645, 795, 549,
                                             549, 549, 549, 549, 987, 987, 603, 603, 1042, 713, 247};
static_assert(symbols.size() == symbolCodes.size() && symbols.size() == symbolWidths.size());

std::string hexDigits(unsigned code, int digits) {
    std::string text;
    while (digits-- > 0) text += "0123456789ABCDEF"[code >> 4 * digits & 15];
    return text;
}

std::string utf16Digits(char32_t code) {
    if (code < 0x10000) return hexDigits(code, 4);
    return hexDigits(0xD800 + ((code - 0x10000) >> 10), 4) + hexDigits(0xDC00 + (code & 0x3FF), 4);
}

/// Only the Chinese font has all common ideographs, and only the Japanese one has most Latin and Cyrillic letters.
PdfFont fontForTheRest(std::string_view text) {
    PdfFont font = japaneseFont;
    while (!text.empty()) {
        const char32_t code = takeCharacter(text);
        if (code >= 0x3040 && code < 0x3100) return japaneseFont;
        if (code >= 0xAC00 && code < 0xD7B0) return koreanFont;
        if (code >= 0x4E00 && code < 0xA000) font = chineseFont;
    }
    return font;
}

}  // namespace

std::vector<PdfRun> pdfRuns(std::string_view text, bool bold, bool italic) {
    const int helvetica = (bold ? 1 : 0) + (italic ? 2 : 0), forTheRest = fontForTheRest(text);
    std::vector<PdfRun> runs;
    while (!text.empty()) {
        const char32_t code = takeCharacter(text);
        const std::size_t extra = windowsExtras.find(code), symbol = symbols.find(code);
        const PdfRun one =
            code < 0x100 || extra != std::u32string_view::npos
                ? PdfRun{helvetica, hexDigits(code < 0x100 ? code : 0x80 + extra, 2), "", characterWidth(code, bold)}
            : symbol != std::u32string_view::npos
                ? PdfRun{symbolFont, hexDigits(static_cast<unsigned char>(symbolCodes[symbol]), 2), utf16Digits(code),
                         symbolWidths[symbol]}
                : PdfRun{forTheRest, utf16Digits(code), utf16Digits(code), code < 0x2E80 ? 600 : 1000};
        if (runs.empty() || runs.back().font != one.font) runs.push_back({one.font});
        runs.back().codes += one.codes;
        runs.back().unicode += one.unicode;
        runs.back().width += one.width;
    }
    return runs;
}

std::vector<std::string> pdfFontObjects(int font, int firstObject) {
    if (font <= symbolFont) {
        return {std::string("<</Type/Font/Subtype/Type1/BaseFont/") + standardFonts[font] +
                (font == symbolFont ? ">>" : "/Encoding/WinAnsiEncoding>>")};
    }
    const auto [name, encoding, ordering, supplement] =
        font == japaneseFont  ? AsianFont{"HeiseiKakuGo-W5", "UniJIS-UTF16-H", "Japan1", 5}
        : font == chineseFont ? AsianFont{"STSong-Light", "UniGB-UTF16-H", "GB1", 4}
                              : AsianFont{"HYGoThic-Medium", "UniKS-UTF16-H", "Korea1", 2};
    return {"<</Type/Font/Subtype/Type0/BaseFont/" + name + "/Encoding/" + encoding + "/DescendantFonts[" +
                std::to_string(firstObject + 1) + " 0 R]>>",
            "<</Type/Font/Subtype/CIDFontType0/BaseFont/" + name + "/CIDSystemInfo<</Registry(Adobe)/Ordering(" +
                ordering + ")/Supplement " + std::to_string(supplement) + ">>/FontDescriptor " +
                std::to_string(firstObject + 2) + " 0 R" +
                (font == japaneseFont ? "/W[1 632 600 8720 9353 600 15729 15975 600]>>" : ">>"),
            "<</Type/FontDescriptor/FontName/" + name +
                "/Flags 4/FontBBox[-100 -250 1010 920]/ItalicAngle 0/Ascent 880/Descent -120/CapHeight 740/StemV 90>>"};
}

std::string pdfString(std::string_view text) {
    std::string digits = "<FEFF";
    while (!text.empty()) digits += utf16Digits(takeCharacter(text));
    return digits + ">";
}

}  // namespace cellproof
