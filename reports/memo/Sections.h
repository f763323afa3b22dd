#pragma once

#include "models/project/Evaluator.h"
#include "reports/memo/Blocks.h"

namespace scalewright {

/// The id of page one, which is always first and never left out.
inline constexpr std::string_view decisionPart = "decision";

/// Every section of the memo in the user's order, including those that are left out. A section that the user's list
/// lacks goes after the one that usually comes before it.
std::vector<MemoPart> arrangedParts(const MemoSettings& settings);

/// Whether the user wrote this section, as opposed to the program.
bool isOwnPart(const MemoPart& part);

/// The title under which the section is listed.
std::string titleOf(const MemoPart& part);

/// Adds the chosen sections that apply. A section about one option is about the assessment's featured option.
void addMemoSections(BlockList& memo, const Evaluation& evaluation);

} // namespace scalewright
