#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Program.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/help/Manual.h"
#include "views/inspector/ParameterField.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QSet>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTextBlock>
#include <QTextBrowser>

namespace scalewright {
namespace {

/// The class of each control in view that the keyboard reaches and a screen reader could not name.
QString unnamedControls(const QWidget& window) {
    QString unnamed;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        const bool isNamed = !widget->accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty());
        if (widget->isVisible() && widget->focusProxy() == nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
            !isNamed) {
            unnamed += QString("%1 in %2; ")
                           .arg(widget->metaObject()->className(), widget->parentWidget()->metaObject()->className());
        }
    }
    return unnamed;
}

QString manualPage(const QString& name) {
    return QString::fromUtf8(testing::readFile(":/docs/" + name));
}

bool linkLeadsSomewhere(const QString& from, const QString& link) {
    static const QRegularExpression heading("^#+ (.*)$", QRegularExpression::MultilineOption);
    const QString page = link.startsWith('#') ? from : link.section('#', 0, 0);
    bool hasAnchor = !link.contains('#');
    for (const QRegularExpressionMatch& found : heading.globalMatch(hasAnchor ? QString() : manualPage(page))) {
        hasAnchor = hasAnchor || anchorOf(found.captured(1)) == link.section('#', 1);
    }
    return QFile::exists(":/docs/" + page) && hasAnchor;
}

} // namespace

class FirstRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachQuestionOfTheStartPageOpensAVerdict() {
        for (const char* question :
             {"Plan a purchase", "Train by a date", "Finish in a window", "Serve at a latency"}) {
            testing::WindowDriver app;
            app.window().start({});
            app.click(question);
            QTRY_VERIFY_WITH_TIMEOUT(app.design().name != "Untitled", 60000);
            app.figure("ranks");
            VERIFY_CONTAINS(app.find<QLabel>("verdict").text().toStdString(), "Choose");
            QCOMPARE(app.design().description, "");
        }
    }

    static void tabReachesEveryButtonOfEachWorkspace() {
        testing::WindowDriver app;
        app.openSample();
        for (int page = 1; page <= 7; ++page) {
            app.press({QString("Ctrl+%1").arg(page)});
            app.find<QWidget>("Inspector");
            QSet<const QWidget*> reached;
            for (int press = 0; press < 120; ++press) {
                app.press({Qt::Key_Tab});
                reached.insert(QApplication::focusWidget());
            }
            QString missed;
            for (const auto* button : app.window().findChildren<QPushButton*>()) {
                missed += button->isVisible() && button->isEnabled() && !reached.contains(button)
                              ? button->text() + "; "
                              : "";
            }
            QCOMPARE(missed, "");
        }
    }

    static void theWindowComesBackAtItsSize() {
        {
            testing::WindowDriver app;
            app.window().resize(760, 560);
            app.window().close();
        }
        testing::WindowDriver app;
        app.window().start({});
        QVERIFY(app.window().width() < 1366 && app.window().height() < 740);
    }

    static void everyControlHasANameAndEveryFieldAMeaning() {
        testing::WindowDriver app;
        app.openSample();
        for (int page = 1; page <= 7; ++page) {
            app.press({QString("Ctrl+%1").arg(page)});
            app.find<QWidget>("Inspector");
            QCOMPARE(unnamedControls(app.window()), "");
        }
        app.press({"Ctrl+1"});
        VERIFY_CONTAINS(app.find<QWidget>("limits.deadline").parentWidget()->toolTip().toStdString(),
                        "lead time included.<br>Written like");
    }

    static void theManualOpensOfflineAndFollowsItsLinks() {
        testing::WindowDriver app;
        app.press({"F1"});
        const auto& text = app.find<QTextBrowser>("Page");
        VERIFY_CONTAINS(text.toPlainText().left(40).toStdString(), "Tutorial");
        app.window().findChild<Manual*>()->showPage("money.md#the-verdict");
        QCOMPARE(text.textCursor().block().text(), "The verdict");
        QCOMPARE(app.find<QListWidget>("Pages").count(), QDir(":/docs").entryList({"*.md"}).size());
    }

    static void theManualHasTheGlossaryAndTheNotices() {
        testing::WindowDriver app;
        app.press({"F1"});
        const auto& text = app.find<QTextBrowser>("Page");
        app.window().findChild<Manual*>()->showPage("glossary.md");
        VERIFY_CONTAINS(text.toPlainText().toStdString(), "Total cost of ownership (TCO)");
        app.window().findChild<Manual*>()->showPage("notices.md");
        VERIFY_CONTAINS(text.toPlainText().toStdString(), "A distributed binary is GPL-3.0");
    }

    static void theNoticesListEveryRepositoryThatMeasurementsCite() {
        static const QRegularExpression cited(R"(([\w.-]+/[\w.-]+)@|github\.com/([\w.-]+/[\w.-]+))");
        const QString sources =
            qText(resourceText("measured/sources.csv")) + qText(resourceText("measured/collectives.csv"));
        const QString notices = manualPage("notices.md");
        QVERIFY(sources.contains(cited));
        for (const QRegularExpressionMatch& found : cited.globalMatch(sources)) {
            const QString repository = found.captured(found.lastCapturedIndex());
            QVERIFY2(notices.contains(repository, Qt::CaseInsensitive), qPrintable(repository));
        }
    }

    static void theManualIsUnderThirtyThousandWords() {
        // As `wc -w` counts them, so the bars of a table are words too.
        QString text = QString::fromUtf8(testing::readFile(":/README.md"));
        for (const QString& page : QDir(":/docs").entryList({"*.md"})) {
            text += ' ' + manualPage(page);
        }
        VERIFY_CONTAINS(text.toStdString(), "# Tutorial");
        const qsizetype words = text.simplified().count(' ') + 1;
        QVERIFY2(words < 30'000, qPrintable(QString::number(words)));
    }

    static void everyLinkOfTheManualLeadsSomewhere() {
        static const QRegularExpression link(R"(\]\(([^):]+)\))");
        static const QRegularExpression code("```.*?```", QRegularExpression::DotMatchesEverythingOption);
        QString broken;
        for (const QString& page : QDir(":/docs").entryList({"*.md"})) {
            const QString prose = manualPage(page).remove(code);
            for (const QRegularExpressionMatch& found : link.globalMatch(prose)) {
                broken += linkLeadsSomewhere(page, found.captured(1)) ? "" : page + ": " + found.captured(1) + "; ";
            }
        }
        QCOMPARE(broken, "");
    }

    static void theSchemaTakesEverySampleAndRefusesAMisspeltKey() {
        const QTemporaryDir folder;
        testing::writeFile(folder.filePath("schema.json"),
                           QByteArray::fromStdString(testing::runScalewright({"schema"}).output));
        const auto meetsIt = [&](const QByteArray& design) {
            testing::writeFile(folder.filePath("design.json"), design);
            return QProcess::execute("/usr/bin/python3",
                                     {"-W", "ignore", "-m", "jsonschema", "--error-format", "{error.json_path} ", "-i",
                                      folder.filePath("design.json"), folder.filePath("schema.json")}) == 0;
        };
        for (const QString& sample : samplePaths()) {
            QVERIFY2(meetsIt(testing::readFile(sample)), qPrintable(sample));
        }
        const QByteArray released = testing::readFile(testing::sourcePath("tests/fixtures/v1/design.json"));
        QVERIFY(meetsIt(
            QByteArray::fromStdString(writeDesign(readDesign(released.toStdString(), builtInLibrary()).value()))));
        QVERIFY(!meetsIt(testing::readFile(samplePath()).replace("\"budget\"", "\"budgte\"")));
    }

    static void anInstalledCopyWritesTheMemoOfItsOwnSample() {
        const QTemporaryDir prefix;
        QCOMPARE(QProcess::execute("cmake",
                                   {"--install", QCoreApplication::applicationDirPath(), "--prefix", prefix.path()}),
                 0);
        QCOMPARE(QProcess::execute(prefix.filePath("bin/scalewright"),
                                   {"memo", prefix.filePath("share/scalewright/sample_projects/nightly-var.json"), "-o",
                                    prefix.filePath("m.pdf")}),
                 0);
        VERIFY_CONTAINS(testing::pdfText(prefix.filePath("m.pdf")), "Choose “72 rented H100”");
        QVERIFY(QFile::exists(prefix.filePath("share/applications/scalewright.desktop")));
        QVERIFY(QFile::exists(prefix.filePath("share/doc/scalewright/docs/notices.md")));
    }
};

REGISTER_TEST(FirstRunTest);

} // namespace scalewright

#include "FirstRunTest.moc"
