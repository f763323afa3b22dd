#include "models/project/files/ProjectFiles.h"

#include "models/project/BuiltIn.h"
#include "models/project/store/ProjectStore.h"

#include <QFileInfo>

namespace scalewright {

Result<OpenedProject> openProject(const QString& path, const std::stop_token& stop, const OutsideConsent& consent) {
    const bool isStored = isDatabaseFile(path);
    auto project = isStored ? loadStoredProject(path, builtInLibrary()) : openDesign(path, stop, consent);
    if (!project) {
        return tl::unexpected(errorInFile(path, project.error()));
    }
    return OpenedProject{std::move(*project), isStored ? QFileInfo(path).absoluteFilePath() : QString()};
}

Result<> saveProject(const QString& path, const Project& project, SaveMode mode) {
    return (mode == SaveMode::Update ? updateStoredProject(path, project) : createStoredProject(path, project))
        .map_error([&](const Error& error) { return errorInFile(path, error); });
}

Result<> publishRevision(const QString& pdfPath, const QString& storePath, const Revision& revision,
                         const Project& project) {
    FileBatch batch;
    return batch.add(pdfPath, revision.pdf)
        .and_then([&] {
            return appendRevision(storePath, revision, project).map_error([&](const Error& error) {
                return errorInFile(pdfPath, {"it was not written, because its revision could not be kept in " +
                                             errorInFile(storePath, error).message});
            });
        })
        .and_then([&] { return batch.commit(); });
}

} // namespace scalewright
