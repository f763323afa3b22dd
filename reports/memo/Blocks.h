#pragma once

#include "reports/content/Table.h"
#include "reports/content/memo/Tile.h"
#include "reports/memo/Block.h"

#include <string>
#include <vector>

namespace scalewright {

/// Collects the blocks of a document of one width.
class BlockList {
public:
    explicit BlockList(double width) : m_width(width) {}

    double width() const { return m_width; }
    const std::vector<Block>& blocks() const { return m_blocks; }
    /// The tables that the blocks show, with their numbers.
    const std::vector<Table>& tables() const { return m_tables; }

    /// The byline may be empty, and the logo null.
    void title(const std::string& text, const std::string& byline, const QImage& logo);
    /// It is listed in the table of contents.
    void heading(const std::string& text);
    /// A line that introduces what follows, and stays with it.
    void subheading(const std::string& text);
    /// A long paragraph may break between pages, though never after its first line or before its last.
    void paragraph(const std::string& text, const TextStyle& style = {});
    void bullets(const std::vector<std::string>& items, const TextStyle& style = {});
    /// A row of large figures, each with its label and its note. The one with the id `stressed` is in the accent
    /// colour.
    void tiles(const std::vector<Tile>& figures, std::string_view stressed = {});
    /// A sentence and its reasons, set off in a tinted box.
    void callout(const std::string& sentence, const std::vector<std::string>& reasons, Ink ink);
    /// A caption stays with the block before it.
    void caption(const std::string& text);
    void figure(double height, std::function<void(const Pen&, const QRectF&)> paint, double slack = 0);
    void table(const Table& table);
    void keepWithNext() { m_blocks.back().keepsWithNext = true; }
    /// Keeps the blocks from this index on, to the last so far, on one page.
    void keepTogetherFrom(std::size_t first);
    void endPage() { m_blocks.back().endsPage = true; }

private:
    Block& addText(const std::string& text, const TextStyle& style, double spaceBefore);

    double m_width;
    std::vector<Block> m_blocks;
    std::vector<Table> m_tables;
};

} // namespace scalewright
