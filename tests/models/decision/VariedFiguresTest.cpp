#include "models/decision/risk/VariedFigures.h"

#include "tests/support/Testing.h"

namespace scalewright {
namespace {

constexpr double normalP90 = 1.2816;

/// A run of 10 h, with an 80% range from 8 h to 15 h.
VariedFigures tenHourRun(Seconds limiting, LimitingRun limitingIs) {
    const RunTimes run{10 * hour, 8 * hour, 15 * hour, limiting, limitingIs};
    return {{{.run = run.expected}, Need{.held = run.expected, .run = run, .range = {0.8, 1.5}}}, true};
}

} // namespace

class VariedFiguresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void slowerStepsLengthenARunOfFixedWork() {
        const VariedFigures slowed = slowedBy(tenHourRun(10 * hour, LimitingRun::Expected), 2);
        QCOMPARE(slowed.basis.run, 20 * hour);
        QCOMPARE(slowed.need->run->limiting, 20 * hour);
        QCOMPARE(slowed.need->stepShare, 1.0);
    }

    static void slowerStepsTakeMoreOfARunOfFixedTime() {
        VariedFigures figures = tenHourRun(10 * hour, LimitingRun::Expected);
        figures.need->run->isFixed = true;
        const VariedFigures slowed = slowedBy(figures, 2);
        QCOMPARE(slowed.basis.run, 10 * hour);
        QCOMPARE(slowed.need->stepShare, 2.0);
    }

    static void aSlowerServiceIsStillCostedForAYear() {
        const VariedFigures service{{{.run = year}, Need{.held = year, .fleet = FleetSensitivity()}}, true};
        const VariedFigures slowed = slowedBy(service, 2);
        QCOMPARE(slowed.basis.run, year);
        QCOMPARE(slowed.need->fleet->slowdown, 2.0);
    }

    static void theErrorReachesTheEndsOfTheRangeAtP10AndP90() {
        const VariedFigures figures = tenHourRun(10 * hour, LimitingRun::Expected);
        VERIFY_NEAR(withModelError(figures, -normalP90).basis.run / hour, 8.0, 1e-12);
        VERIFY_NEAR(withModelError(figures, 0).basis.run / hour, 10.0, 1e-12);
        VERIFY_NEAR(withModelError(figures, normalP90).need->run->limiting / hour, 15.0, 1e-12);
    }

    static void theErrorIsNotAddedToASlowestRun() {
        const VariedFigures measured = tenHourRun(15 * hour, LimitingRun::SlowestMeasured);
        QCOMPARE(withModelError(measured, normalP90).need->run->limiting, 15 * hour);
        const VariedFigures forecast = tenHourRun(18 * hour, LimitingRun::SlowestForecast);
        VERIFY_NEAR(withModelError(forecast, normalP90).need->run->limiting / hour, 18.0, 1e-12);
        VERIFY_NEAR(withModelError(forecast, 0).need->run->limiting / hour, 12.0, 1e-12);
    }
};

REGISTER_TEST(VariedFiguresTest);

} // namespace scalewright

#include "VariedFiguresTest.moc"
