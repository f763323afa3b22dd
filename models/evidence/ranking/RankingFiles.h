#pragma once

#include "models/evidence/ranking/RankingList.h"

// The forms in which the lists are published. Each function gives the entries in the file's order, and may give none.

namespace scalewright {

/// A spreadsheet or its CSV export, or the table of one of the lists' web pages.
bool startsAsRankingTable(std::string_view start);
Result<RankingList> readRankingTable(std::string_view text);

/// TOP500_YYYYMM_all.xml.
bool startsAsRankingXml(std::string_view start);
Result<RankingList> readRankingXml(std::string_view text);

inline constexpr std::size_t entriesOfWholeList = 500;

/// A text of an entry is cut to this length.
inline constexpr std::size_t longestEntryText = 240;

/// No count in a list is larger.
inline constexpr double largestListedCount = 1e12;

} // namespace scalewright
