#include "figure/pdf.hpp"

#include <zlib.h>

#include <new>
#include <set>

#include "figure/pdf_fonts.hpp"

namespace cellproof {
namespace {

std::string pdfStream(const std::string& content) {
    uLongf size = compressBound(content.size());
    std::string packed(size, '\0');
    // Higher levels take several times as long on a map's digits, to save a tenth.
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(content.data()),
                  content.size(), Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return "<</Length " + std::to_string(size) + "/Filter/FlateDecode>>\nstream\n" + packed + "\nendstream";
}

/// The first object is the catalogue, and the second describes the document.
std::string pdfFile(const std::vector<std::string>& objects) {
    const std::string count = std::to_string(objects.size() + 1);
    std::string file = "%PDF-1.5\n%\xE2\xE3\xCF\xD3\n", places = "xref\n0 " + count + "\n0000000000 65535 f \n";
    for (std::size_t object = 0; object < objects.size(); ++object) {
        const std::string place = std::to_string(file.size());
        places += std::string(10 - place.size(), '0') + place + " 00000 n \n";
        file += std::to_string(object + 1) + " 0 obj\n" + objects[object] + "\nendobj\n";
    }
    return file + places + "trailer\n<</Size " + count + "/Root 1 0 R/Info 2 0 R>>\nstartxref\n" +
           std::to_string(file.size()) + "\n%%EOF\n";
}

class PdfSheet : public Sheet {
public:
    std::string file(const Figure& figure, float width) {
        const float height = print(figure, width);
        const std::string wide = shortNumber(width * pointsInPixel), high = shortNumber(height * pointsInPixel);
        const std::string scale = std::to_string(pointsInPixel);
        // From here on, places are pixels from the top left corner, as on any canvas.
        const std::string start =
            "1 g 0 0 " + wide + " " + high + " re f " + scale + " 0 0 -" + scale + " 0 " + high + " cm 1 j\n";
        std::vector<std::string> objects{"<</Type/Catalog/Pages 3 0 R>>",
                                         "<</Title" + pdfString(figure.title) + "/Producer(Cellproof)>>",
                                         "<</Type/Pages/Kids[5 0 R]/Count 1>>", pdfStream(start + body_), ""};
        std::string resources = "/Font<<";
        for (const int font : fonts_) {
            const int first = static_cast<int>(objects.size()) + 1;
            resources += "/F" + std::to_string(font) + " " + std::to_string(first) + " 0 R";
            for (std::string& object : pdfFontObjects(font, first)) objects.push_back(std::move(object));
        }
        resources += ">>/ExtGState<<";
        for (const int alpha : alphas_) {
            const std::string share = shortNumber(alpha / 255.f, 3);
            resources += "/A" + std::to_string(alpha) + "<</ca " + share + "/CA " + share + ">>";
        }
        objects[4] = "<</Type/Page/Parent 3 0 R/MediaBox[0 0 " + wide + " " + high + "]/Contents 4 0 R/Resources<<" +
                     resources + ">>>>>>";
        return pdfFile(objects);
    }

private:
    void setColour(Colour colour, std::string_view command) {
        for (const int part : {colour.red, colour.green, colour.blue}) write(part / 255.f, 3, " ");
        body_ += command;
        if (colour.alpha == alpha_) return;
        alpha_ = colour.alpha;
        alphas_.insert(alpha_);
        body_ += "/A" + std::to_string(alpha_) + " gs ";
    }

    void openPath(Paint paint) override {
        setColour(paint.colour, paint.filled() ? "rg " : "RG ");
        if (!paint.filled()) write(paint.thickness, 2, paint.shape == Shape::Dot ? " w 1 J\n" : " w 0 J\n");
    }

    void closePath(Paint paint) override { body_ += paint.filled() ? "f\n" : "S\n"; }

    void addCorner(Spot spot, bool first) override {
        write(spot.x, 2, " ");
        write(spot.y, 2, first ? " m " : " l\n");
    }

    void addBox(Box box) override {
        for (const float number : {box.left, box.top, box.width(), box.height()}) write(number, 2, " ");
        body_ += "re\n";
    }

    /// A closed path of one point is a dot, if ends are round.
    void addDot(Spot centre) override {
        write(centre.x, 1, " ");
        write(centre.y, 1, " m h\n");
    }

    void addText(Spot onBaseline, std::string_view text, Lettering lettering) override {
        const std::vector<PdfRun> runs = pdfRuns(text, lettering.bold, lettering.italic);
        float width = 0;
        for (const PdfRun& run : runs) width += run.width * printFontSize / 1000;
        const float before = lettering.align == Align::Left ? 0 : lettering.align == Align::Centre ? width / 2 : width;
        setColour(lettering.colour, "rg ");
        body_ += lettering.upright ? "BT 0 -1 -1 0 " : "BT 1 0 0 -1 ";
        write(onBaseline.x - (lettering.upright ? 0 : before), 2, " ");
        write(onBaseline.y + (lettering.upright ? before : 0), 2, " Tm");
        for (const PdfRun& run : runs) {
            fonts_.insert(run.font);
            body_ += "/F" + std::to_string(run.font) + " " + shortNumber(printFontSize) + " Tf";
            // A character that the reader's font lacks can still be found and copied.
            body_ += run.unicode.empty() ? "<" + run.codes + ">Tj"
                                         : "/Span<</ActualText<FEFF" + run.unicode + "> >>BDC<" + run.codes + ">Tj EMC";
        }
        body_ += " ET\n";
    }

    std::set<int> fonts_;
    std::set<int> alphas_;
    int alpha_ = 255;
};

}  // namespace

std::string printedPdf(const Figure& figure, float millimetres) {
    return PdfSheet().file(figure, millimetres / millimetresInPixel);
}

}  // namespace cellproof
