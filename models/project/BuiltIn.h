#pragma once

#include "models/design/catalog/Library.h"

#include <QString>
#include <QStringList>

namespace scalewright {

/// The catalog, constants and palettes of resources/, which are compiled into the program.
const Library& builtInLibrary();

/// The text of a file of resources/.
std::string resourceText(const std::string& name);

/// The path of the worked example, which is compiled in too.
QString samplePath();

/// The paths of all the worked examples.
QStringList samplePaths();

} // namespace scalewright
