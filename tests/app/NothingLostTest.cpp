#include "models/project/files/ProjectFiles.h"
#include "tests/support/Measured.h"
#include "tests/support/Program.h"
#include "tests/support/SameFile.h"
#include "tests/support/Testing.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThread>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace scalewright {
namespace {

using testing::runScalewright;

/// A project, and a log that takes a while to store in it.
struct ProjectAndLog {
    QTemporaryDir folder;
    QString path = folder.filePath("p.scalewright");
    QString log = folder.filePath("run.log");
    QByteArray original;

    ProjectAndLog() {
        runScalewright({"new", path, "--from", ":/sample_projects/nightly-var.json"});
        original = testing::readFile(path);
        testing::writeFile(log, testing::ringLog(2, 100).repeated(150));
    }

    /// Gives the exit status and the errors of importing the log, in a process that `restrict` has prepared.
    std::pair<int, std::string> importUnder(const std::function<void()>& restrict) const {
        // A copy, since another user may not reach the build.
        const QTemporaryDir place;
        QFile::setPermissions(place.path(), QFile::Permissions(0x7755));
        QFile::copy(testing::programPath(), place.filePath("scalewright"));
        QProcess program;
        program.setChildProcessModifier(restrict);
        program.start(place.filePath("scalewright"), {"import", path, log});
        program.waitForFinished(-1);
        return {program.exitCode(), program.readAllStandardError().toStdString()};
    }
};

} // namespace

class NothingLostTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aKilledImportOrSaveLeavesTheProjectAsItWasBeforeOrAfter() {
        constexpr int kills = 200;
        const ProjectAndLog project;
        const Project before = openProject(project.path)->project;
        QElapsedTimer clock;
        clock.start();
        QCOMPARE(runScalewright({"import", project.path, project.log}).status, 0);
        std::uniform_int_distribution<qint64> microseconds(0, clock.nsecsElapsed() / 900);
        const Project after = openProject(project.path)->project;
        std::mt19937 random(1);
        int inTransaction = 0;
        for (int kill = 0; kill < kills; ++kill) {
            testing::writeFile(project.path, project.original);
            QProcess program;
            program.start(testing::programPath(), {"import", project.path, project.log});
            QThread::usleep(microseconds(random));
            program.kill();
            program.waitForFinished(-1);
            inTransaction += QFile::exists(project.path + "-journal") ? 1 : 0;
            const auto opened = openProject(project.path);
            VERIFY_OK(opened);
            const Project& expected = opened->project.design == before.design ? before : after;
            QVERIFY(opened->project.design == expected.design);
            for (const auto& [sha256, file] : expected.files) {
                QVERIFY(testing::isSameFile(*opened->project.files.at(sha256), *file));
            }
            QFile::remove(project.path + "-journal");
        }
        qInfo("%d of %d kills fell inside the transaction", inTransaction, kills);
    }

    static void aFullDiskIsReportedAndLosesNothing() {
        const ProjectAndLog project;
        const auto [status, errors] = project.importUnder([most = static_cast<rlim_t>(project.original.size())] {
            const rlimit limit{most, most};
            setrlimit(RLIMIT_FSIZE, &limit);
            static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
        });
        QCOMPARE(status, 2);
        VERIFY_CONTAINS(errors, "p.scalewright: it could not be saved");
        QCOMPARE(openProject(project.path)->project.design.evidence.size(), 1U);
    }

    static void aReadOnlyFolderIsReportedAndLosesNothing() {
        const ProjectAndLog project;
        QFile::setPermissions(project.folder.path(), QFile::Permissions(0x5555));
        const auto [status, errors] = project.importUnder([] {
            constexpr uid_t nobody = 65534;
            // Nothing is read-only to root.
            if (geteuid() == 0 && setuid(nobody) != 0) {
                _exit(1);
            }
        });
        QFile::setPermissions(project.folder.path(), QFile::Permissions(0x7700));
        QCOMPARE(status, 2);
        VERIFY_CONTAINS(errors, "its folder is read-only");
        QCOMPARE(testing::readFile(project.path), project.original);
    }
};

REGISTER_TEST(NothingLostTest);

} // namespace scalewright

#include "NothingLostTest.moc"
