#pragma once

#include "models/project/files/DesignFiles.h"
#include "models/project/files/WholeFile.h"

// Opening and writing whole projects. Every error starts with the file's name.

namespace scalewright {

struct OpenedProject {
    Project project;
    /// The file if it is a stored project. Empty for a JSON design, which is never written to by saving.
    QString storePath;
};

/// Opens a stored project or a JSON design, telling them apart by their content.
Result<OpenedProject> openProject(const QString& path, const std::stop_token& stop = {},
                                  const OutsideConsent& consent = {});

enum class SaveMode { Update, Replace };
Result<> saveProject(const QString& path, const Project& project, SaveMode mode);

/// Writes the revision's PDF, and adds the revision to a stored project. If it cannot be added, no PDF is written.
Result<> publishRevision(const QString& pdfPath, const QString& storePath, const Revision& revision,
                         const Project& project);

} // namespace scalewright
