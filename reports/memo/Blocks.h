#pragma once

#include "reports/content/Table.h"
#include "reports/content/decision/OptionContent.h"
#include "reports/drawing/Pen.h"

#include <functional>

namespace scalewright {

/// A strip of a page that is never split.
struct Block {
    double height = 0;
    std::function<void(const Pen&, const QRectF&)> paint;
    double spaceBefore = 0;
    bool keepsWithNext = false;
    /// For a table's row: the headings to repeat if it comes first on a page.
    std::shared_ptr<const Block> headings;
    /// How much shorter it may be drawn, to fill the foot of a page.
    double slack = 0;
    /// Whether nothing follows it on a page that it leaves over two-thirds full.
    bool endsFullPage = false;
};

/// Collects the blocks of a document of one width.
class BlockList {
public:
    explicit BlockList(double width) : m_width(width) {}

    double width() const { return m_width; }
    const std::vector<Block>& blocks() const { return m_blocks; }

    /// The byline may be empty, and the logo null.
    void title(const std::string& text, const std::string& byline, const QImage& logo);
    void heading(const std::string& text);
    /// A line that introduces what follows, and stays with it.
    void subheading(const std::string& text);
    /// A long one may break between pages, though never after its first line or before its last.
    void paragraph(const std::string& text, const TextStyle& style = {});
    void bullets(const std::vector<std::string>& items, const TextStyle& style = {});
    /// A row of large figures, each with its label and its note.
    void tiles(const std::vector<Headline>& figures);
    /// Text set off in a tinted box.
    void callout(const std::string& text, Ink ink);
    /// A caption stays with the block before it.
    void caption(const std::string& text);
    void figure(double height, std::function<void(const Pen&, const QRectF&)> paint, double slack = 0);
    void table(const Table& table);
    void endPageIfMostlyFull() { m_blocks.back().endsFullPage = true; }

private:
    Block& addText(const std::string& text, const TextStyle& style, double spaceBefore);

    double m_width;
    std::vector<Block> m_blocks;
};

struct PlacedBlock {
    const Block* block = nullptr;
    double top = 0;
    double height = 0;
};

using Page = std::vector<PlacedBlock>;

/// Fills pages of `height`. Blocks that keep together move to the next page together, unless their slack lets
/// them fit, or no page could hold them. All is set more tightly if that saves a last page that is nearly empty.
std::vector<Page> paginate(const std::vector<Block>& blocks, double height);

} // namespace scalewright
