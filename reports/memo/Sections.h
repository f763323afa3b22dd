#pragma once

#include "models/project/Evaluator.h"
#include "reports/memo/Blocks.h"

namespace scalewright {

/// The id of page one, which is always first and never left out.
inline constexpr std::string_view decisionPart = "decision";

/// The memo's two documents.
enum class Volume { BoardPaper, Appendix };

/// Every section of the memo in the user's order, including those that are left out, with the board paper's first. A
/// section that the user's list lacks goes after the one that usually comes before it.
std::vector<MemoPart> arrangedParts(const MemoSettings& settings);

/// How many of those are in the board paper. A section of the user's own is in the same volume as the one before it.
std::size_t boardPaperPartCount(std::span<const MemoPart> arranged);

/// Whether the user wrote this section, as opposed to the program.
bool isOwnPart(const MemoPart& part);

/// The title under which the section is listed.
std::string titleOf(const MemoPart& part);

/// Adds a volume's chosen sections that apply. A section about one option is about the assessment's featured option.
void addMemoSections(BlockList& memo, const Evaluation& evaluation, Volume volume);

} // namespace scalewright
