#pragma once

#include "models/project/Project.h"

#include <QStringList>

#include <functional>

// A design as a JSON file, with its imported files beside it.

namespace scalewright {

/// Says whether these files, which a design names and which lie outside its folder, may be read. Each is an absolute
/// path, with its links followed.
using OutsideConsent = std::function<bool(const QStringList&)>;

/// If any file is outside the design's folder, none is read without `consent` or allowOutsideFiles. Errors do not name
/// the design.
Result<Project> openDesign(const QString& path, const std::stop_token& stop, const OutsideConsent& consent);

/// Writes the design, and its imported files into a folder beside it. If any file cannot be written, none is changed.
Result<> exportDesign(const QString& path, const Project& project);

} // namespace scalewright
