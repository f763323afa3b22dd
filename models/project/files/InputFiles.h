#pragma once

#include <QString>

// A record of the files that this process has read, and may read. It is process-wide, so that no command or dialog can
// forget to pass it on. Any thread may call these functions.

namespace scalewright {

/// Protects this file from being written over for the rest of the process.
void noteInputFile(const QString& path);

/// Whether it is a noted file, under any name or link.
bool isInputFile(const QString& path);

/// Whether both exist, and are one file.
bool isSameFileOnDisk(const QString& first, const QString& second);

/// Lets designs name files outside their folders for the rest of the process.
void allowOutsideFiles();
bool areOutsideFilesAllowed();

} // namespace scalewright
