#pragma once

#include "models/design/Design.h"

#include <span>

// Edits of several results at once. Each result is named by its path, and a missing one is skipped.

namespace scalewright {

/// Null if the path lies in no file of the design.
const EvidenceRef* fileAt(const Design& design, const std::string& path);

/// The note of the result at a path, which is added if need be. Null if the path is not a result's.
RunNote* noteAt(Design& design, const std::string& path);

void removeFiles(Design& design, std::span<const std::string> paths);

/// Freezes the option, and names it as the files' system.
void markMeasuredOn(Design& design, std::span<const std::string> paths, const Option& option);

/// Sets the files' flag, or clears it if all of them have it.
void toggleBaseline(Design& design, std::span<const std::string> paths);
void toggleProduction(Design& design, std::span<const std::string> paths);

/// Leaves the results out, or takes them back in if all of them are left out.
void toggleLeftOut(Design& design, std::span<const std::string> paths);

} // namespace scalewright
