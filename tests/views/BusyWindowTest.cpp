#include "models/design/inputs/Parameters.h"
#include "tests/support/Designs.h"
#include "tests/support/Measured.h"
#include "tests/support/Testing.h"
#include "tests/support/WindowDriver.h"
#include "views/common/TableView.h"
#include "views/decision/SearchPage.h"

#include <QTemporaryDir>

#include <atomic>
#include <random>

namespace scalewright {
namespace {

constexpr int busyPatienceMilliseconds = 300'000;

void setBudget(Session& session, double dollars) {
    session.edit("Edit", [&](Design& design) { return setValue(design, "limits.budget", dollars); });
}

void open(testing::WindowDriver& app, const QString& sample) {
    app.window().open(":/sample_projects/" + sample);
    QTRY_VERIFY_WITH_TIMEOUT(app.design().options.size() > 1, busyPatienceMilliseconds);
}

} // namespace

class BusyWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void rapidEditsAndCancelsEndWithTheFiguresOfTheLastEdit() {
        const QTemporaryDir folder;
        testing::WindowDriver app;
        open(app, "nightly-var.json");
        Session& session = app.window().session();
        std::mt19937 random(1);
        for (int edit = 1; edit <= 40; ++edit) {
            setBudget(session, 1e6 * edit);
            if (edit % 4 == 0) {
                const QString log = folder.filePath(QString("%1.log").arg(edit));
                testing::writeFile(log, testing::ringLog(2, edit));
                app.drop({log});
            }
            QTest::qWait(std::uniform_int_distribution(0, 60)(random));
            if (edit % 3 == 0) {
                app.trigger("Stop Evaluating");
            } else if (edit % 7 == 0) {
                session.document().undoStack().undo();
            }
        }
        app.trigger("Stop Evaluating");
        setBudget(session, 7e7);
        QTRY_VERIFY_WITH_TIMEOUT(session.evaluator().isCurrent() && session.evaluation()->assessment.risk,
                                 busyPatienceMilliseconds);
        QVERIFY(session.evaluation()->design == app.design());
    }

    static void closingStopsTheRunningEvaluationAndWaitsForIt() {
        for (const char* sample : {"train-70b.json", "serve-70b.json"}) {
            std::atomic<int> started = 0;
            std::atomic<int> ended = 0;
            {
                testing::WindowDriver app([&](const Project& project, AssessCache& cache, const std::stop_token& stop) {
                    const bool counts = project.design.options.size() > 1;
                    started += counts ? 1 : 0;
                    auto evaluation = evaluate(project, cache, stop);
                    // Only the closing of the window ends it.
                    while (counts && !stop.stop_requested()) {
                        evaluation = evaluateWithRisk(project, cache, stop);
                    }
                    ended += counts ? 1 : 0;
                    return evaluation;
                });
                open(app, sample);
                QTRY_VERIFY_WITH_TIMEOUT(started > 0, busyPatienceMilliseconds);
                QTest::qWait(300);
            }
            QCOMPARE(ended.load(), started.load());
        }
    }

    static void aSearchIsStoppedStartedAgainAndAbandoned() {
        testing::WindowDriver app;
        open(app, "train-70b.json");
        QTRY_VERIFY_WITH_TIMEOUT(app.window().session().evaluator().isCurrent(), busyPatienceMilliseconds);
        app.chooseTab("Decision pages", "Search");
        const auto& page = *app.window().findChild<SearchPage*>();
        app.click("Search");
        app.click("Stop");
        QVERIFY(!page.isSearching());
        app.click("Search");
        QTRY_VERIFY_WITH_TIMEOUT(page.findChild<TableView*>()->isVisible(), busyPatienceMilliseconds);
    }
};

REGISTER_TEST(BusyWindowTest);

} // namespace scalewright

#include "BusyWindowTest.moc"
