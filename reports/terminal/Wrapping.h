#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scalewright {

/// The number of columns that output may fill: COLUMNS if it is set, else the width of the terminal on standard
/// output, else 80.
std::size_t terminalWidth();

/// The number of columns that UTF-8 text fills. An East Asian character fills two, and a combining mark none.
std::size_t columnsOf(std::string_view text);

/// The pieces of one line between which it may be broken. A number stays with its unit, and no phrase in `keptWhole`
/// is divided.
std::vector<std::string> unbrokenPieces(std::string_view line, const std::vector<std::string>& keptWhole = {});

/// Fills lines of at most `width` columns, each but the first starting with `hanging`. A piece that is too wide for
/// any line stays whole. There is always at least one line.
std::vector<std::string> filledLines(const std::vector<std::string>& pieces, std::size_t width,
                                     std::string_view first = {}, std::string_view hanging = {});

/// Wraps the lines that are wider than `width`, and leaves the others as they are. A wrapped line continues under its
/// own text: after its indent, its bullet or the flag that it describes. A shell comment continues as a comment.
std::string wrappedText(std::string_view text, std::size_t width, const std::vector<std::string>& keptWhole = {});

} // namespace scalewright
