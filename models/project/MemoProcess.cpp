#include "models/project/MemoProcess.h"

#include "models/project/ProjectFiles.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

namespace scalewright {

Result<QByteArray> renderMemoInChild(const QString& program, const Project& project, const std::stop_token& stop) {
    constexpr int pollMilliseconds = 20;
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return fail("The memo needs a temporary folder: {}", folder.errorString().toStdString());
    }
    const QString snapshot = folder.filePath("snapshot.scalewright");
    if (const auto saved = saveProject(snapshot, project, SaveMode::Replace); !saved) {
        return passOn(saved);
    }
    QFile pdf(folder.filePath("memo.pdf"));
    QProcess child;
    child.start(program, {"memo", snapshot, "-o", pdf.fileName()});
    while (child.state() != QProcess::NotRunning && !child.waitForFinished(pollMilliseconds)) {
        if (stop.stop_requested()) {
            child.kill();
        }
    }
    if (child.exitStatus() != QProcess::NormalExit || child.exitCode() != 0 || !pdf.open(QIODevice::ReadOnly)) {
        const QString said = QString::fromUtf8(child.readAllStandardError()).simplified();
        return fail("The memo could not be rendered: {}", (said.isEmpty() ? child.errorString() : said).toStdString());
    }
    return pdf.readAll();
}

} // namespace scalewright
