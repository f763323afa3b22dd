#include "models/design/json/DesignJson.h"
#include "models/project/files/ProjectFiles.h"
#include "tests/support/Designs.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"

#include <QTemporaryDir>

namespace scalewright {

class OutsideFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theWindowAsksBeforeItReadsOutsideADesignsFolder() {
        const QTemporaryDir folder;
        QDir(folder.path()).mkdir("sent");
        const QString path = folder.filePath("sent/d.json");
        const QString log = folder.filePath("private.log");
        Design design = testing::roundDesign(2);
        design.evidence = {{.id = "log", .file = "../private.log"}};
        testing::writeFile(path, QByteArray::fromStdString(writeDesign(design)));
        testing::writeFile(log, testing::madeUpLog());

        testing::WindowDriver app;
        app.whenAskedPress("Cancel");
        app.window().open(path);
        QVERIFY(app.allAnswered());
        VERIFY_CONTAINS(app.lastMessage().toStdString(), QFileInfo(log).canonicalFilePath().toStdString());
        QVERIFY(app.design().evidence.empty());

        app.whenAskedPress("Open with These Files");
        app.window().open(path);
        QVERIFY(app.allAnswered());
        QTRY_COMPARE(app.design().evidence.size(), 1U);

        Document& document = app.window().session().document();
        VERIFY_FAILS_WITH(document.saveAs(log), "would replace");
        VERIFY_FAILS_WITH(document.saveAs(path), "it is a design");
        // Exporting over the design is how the window changes one.
        VERIFY_OK(exportDesign(path, document.project()));
        VERIFY_OK(exportDesign(path, openProject(path).value().project));
    }
};

REGISTER_TEST(OutsideFilesTest);

} // namespace scalewright

#include "OutsideFilesTest.moc"
