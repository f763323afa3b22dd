#pragma once

#include "reports/content/Table.h"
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
};

/// Collects the blocks of a document of one width.
class BlockList {
public:
    explicit BlockList(double width) : m_width(width) {}

    double width() const { return m_width; }
    const std::vector<Block>& blocks() const { return m_blocks; }

    void title(const std::string& text);
    void heading(const std::string& text);
    /// A line that introduces what follows, and stays with it.
    void subheading(const std::string& text);
    void paragraph(const std::string& text, const TextStyle& style = {});
    /// Text set off in a tinted box.
    void callout(const std::string& text, Ink ink);
    /// A caption stays with the block before it.
    void caption(const std::string& text);
    void figure(double height, std::function<void(const Pen&, const QRectF&)> paint);
    void table(const Table& table);

private:
    Block& addText(const std::string& text, const TextStyle& style, double spaceBefore);

    double m_width;
    std::vector<Block> m_blocks;
};

struct PlacedBlock {
    const Block* block = nullptr;
    double top = 0;
};

using Page = std::vector<PlacedBlock>;

/// Fills pages of `height`. Blocks that keep together move to the next page together, unless no page could hold them.
std::vector<Page> paginate(const std::vector<Block>& blocks, double height);

} // namespace scalewright
