#include "reports/memo/Pagination.h"

#include <algorithm>
#include <span>

namespace scalewright {
namespace {

/// If the last page is no fuller than this, the pages before it are set more tightly, to save it.
constexpr double shortPageShare = 0.3;

/// The total height and the total slack of the first block and of those that must stay on its page.
std::pair<double, double> measureGroup(std::span<const Block> blocks, double spacing) {
    double height = blocks.front().height;
    double slack = blocks.front().slack;
    for (std::size_t next = 1; next < blocks.size() && blocks[next - 1].keepsWithNext; ++next) {
        height += blocks[next].spaceBefore * spacing + blocks[next].height;
        slack += blocks[next].slack;
    }
    return {height, slack};
}

/// `tightness` is the share of every slack, and of half of every space, that is given up from the start.
std::vector<Page> fillPages(const std::vector<Block>& blocks, double height, double tightness) {
    const double spacing = 1 - tightness / 2;
    std::vector<Page> pages(1);
    double top = 0;
    // The share of its slack that each block of the present group gives up.
    double squeeze = 0;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        const double space = block->spaceBefore * spacing;
        double needed = block->height - squeeze * block->slack;
        if (block == blocks.begin() || !(block - 1)->keepsWithNext) {
            const auto [together, slack] = measureGroup({block, blocks.end()}, spacing);
            const double excess = top + space + together - height;
            squeeze = excess > 0 && excess < slack ? std::max(tightness, excess / slack) : tightness;
            needed = together > height ? block->height - squeeze * block->slack : together - squeeze * slack;
        }
        const bool isEnded = block != blocks.begin() && (block - 1)->endsPage;
        if (!pages.back().empty() && (isEnded || top + space + needed > height + 1e-6)) {
            pages.emplace_back();
            top = 0;
            if (block->headings) {
                top = block->headings->height;
                pages.back().push_back({block->headings.get(), 0, top});
            }
        }
        top += pages.back().empty() ? 0 : space;
        pages.back().push_back({&*block, top, block->height - squeeze * block->slack});
        top += pages.back().back().height;
    }
    return pages;
}

} // namespace

std::vector<Page> paginate(const std::vector<Block>& blocks, double height) {
    std::vector<Page> pages = fillPages(blocks, height, 0);
    if (pages.size() > 1 && pages.back().back().top + pages.back().back().height < shortPageShare * height) {
        for (const double tightness : {0.2, 0.4, 0.6}) {
            if (std::vector<Page> tighter = fillPages(blocks, height, tightness); tighter.size() < pages.size()) {
                return tighter;
            }
        }
    }
    return pages;
}

} // namespace scalewright
