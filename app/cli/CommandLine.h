#pragma once

namespace scalewright {

/// Runs a subcommand, or opens the window if none is given. Bad input or a failed write gives one line on standard
/// error and returns 2.
int runProgram(int argc, char** argv);

} // namespace scalewright
