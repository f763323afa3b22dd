#pragma once

#include <QString>

// What this run of the program has read, and may read. Files belong to the whole process, so these do too: no command
// or dialog can forget to pass them on. Any thread may call them.

namespace scalewright {

/// From then on, nothing is written over this file.
void noteInputFile(const QString& path);

/// Whether it is a noted file, under any name or link.
bool isInputFile(const QString& path);

/// Whether both exist, and are one file.
bool isSameFileOnDisk(const QString& first, const QString& second);

/// From then on, designs may name files outside their folders.
void allowOutsideFiles();
bool areOutsideFilesAllowed();

} // namespace scalewright
