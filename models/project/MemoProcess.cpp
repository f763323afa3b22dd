#include "models/project/MemoProcess.h"

#include "models/project/files/ProjectFiles.h"
#include "models/project/store/RevisionTables.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

namespace scalewright {
namespace {

/// One run of the child process. Its copy of the project and its PDF are in a temporary folder, which is removed with
/// this object.
class ChildRun {
public:
    Result<> run(const QString& program, Project project, const QStringList& command,
                 const std::stop_token& stop) const {
        constexpr int pollMilliseconds = 20;
        if (!m_folder.isValid()) {
            return fail("The PDF needs a temporary folder: {}", m_folder.errorString().toStdString());
        }
        project.revisions.clear();
        project.storedDigest.clear();
        if (auto saved = saveProject(snapshot(), project, SaveMode::Replace); !saved) {
            return saved;
        }
        QProcess child;
        child.start(program, command + QStringList{snapshot(), "-o", pdf()});
        while (child.state() != QProcess::NotRunning && !child.waitForFinished(pollMilliseconds)) {
            if (stop.stop_requested()) {
                child.kill();
            }
        }
        if (child.exitStatus() != QProcess::NormalExit || child.exitCode() != 0 || !QFile::exists(pdf())) {
            const QString said = QString::fromUtf8(child.readAllStandardError()).simplified();
            return fail("The PDF could not be rendered: {}",
                        (said.isEmpty() ? child.errorString() : said).toStdString());
        }
        return {};
    }

    QString snapshot() const { return m_folder.filePath("snapshot.scalewright"); }
    QString pdf() const { return m_folder.filePath("rendered.pdf"); }

private:
    QTemporaryDir m_folder;
};

QStringList memoCommandFor(PdfKind kind) {
    if (kind == PdfKind::Memo) {
        return {"memo"};
    }
    return {"memo", "--only", kind == PdfKind::BoardPaper ? "paper" : "appendix"};
}

} // namespace

Result<QByteArray> renderInChild(const QString& program, const Project& project, PdfKind kind,
                                 const std::stop_token& stop) {
    const ChildRun child;
    return child
        .run(program, project, kind == PdfKind::Slides ? QStringList{"slides"} : memoCommandFor(kind) << "--draft",
             stop)
        .and_then([&]() -> Result<QByteArray> {
            QFile pdf(child.pdf());
            if (!pdf.open(QIODevice::ReadOnly)) {
                return fail("The PDF could not be read back: {}", pdf.errorString().toStdString());
            }
            return pdf.readAll();
        });
}

Result<SharedRevision> freezeInChild(const QString& program, const Project& project, PdfKind kind,
                                     const std::stop_token& stop) {
    const ChildRun child;
    return child.run(program, project, memoCommandFor(kind), stop).and_then([&]() -> Result<SharedRevision> {
        Database database(child.snapshot(), Database::Access::ReadOnly);
        const std::vector<SharedRevision> frozen = loadRevisions(database);
        if (frozen.empty()) {
            return fail("The memo's revision could not be read back.");
        }
        return frozen.front();
    });
}

} // namespace scalewright
