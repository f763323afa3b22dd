#include "models/calibration/sweeps/SweepFit.h"

#include "models/calibration/LeastSquares.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Testing.h"

#include <random>

namespace scalewright {
namespace {

SweepFit fitTo(const std::function<double(double)>& seconds, const std::vector<Count>& sizes, bool isWeak = false) {
    ScalingSweep sweep{.isWeak = isWeak};
    for (const Count size : sizes) {
        sweep.points.push_back({size, Seconds(seconds(real(size)))});
    }
    return {sweep,
            {.strongSweepFloor = 0.05,
             .weakSweepFloor = 0.01,
             .fitting = builtInLibrary().defaults.profile.calibration.fitting}};
}

double widthAt(const SweepFit& fit, double size) {
    return fit.at(size).high / fit.at(size).low;
}

} // namespace

class SweepFitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void itRecoversTheLawThatMadeTheTimes() {
        const auto strong = [](double n) { return 900 / n + 100 + 3 * std::log2(n); };
        VERIFY_NEAR(fitTo(strong, {1, 2, 4, 8, 16}).at(1024).time.value, strong(1024), 1e-6);
        const auto weak = [](double n) { return 10 + 0.5 * std::log2(n); };
        VERIFY_NEAR(fitTo(weak, {8, 16, 32}, true).at(4096).time.value, 16.0, 1e-6);
    }

    static void oneSizeScalesIdeallyAndTwoFollowAmdahl() {
        const auto amdahl = [](double n) { return 900 / n + 100; };
        VERIFY_NEAR(fitTo(amdahl, {4}).at(8).time.value, 325 / 2.0, 1e-9);
        VERIFY_NEAR(fitTo(amdahl, {4, 8}).at(100).time.value, 109.0, 1e-9);
        QVERIFY(widthAt(fitTo(amdahl, {4, 8}), 16) > widthAt(fitTo(amdahl, {2, 4, 8}), 16));
    }

    static void aSuperlinearSweepIsNeverForecastFasterThanIdeal() {
        const SweepFit fit = fitTo([](double n) { return 1000 / (n * n); }, {1, 2, 4, 8});
        VERIFY_NEAR(fit.at(64).time.value, 1000.0 / 64 / 8, 1e-9);
    }

    static void theRangeIsNarrowAtAMeasurementAndWidensPastTheLast() {
        const SweepFit fit = fitTo([](double n) { return 900 / n + 100; }, {1, 2, 4, 8});
        VERIFY_NEAR(widthAt(fit, 16), std::exp(2 * 1.2816 * 0.05), 1e-6);
        VERIFY_NEAR(widthAt(fit, 64), std::pow(widthAt(fit, 16), 3), 1e-6);
        QVERIFY(widthAt(fit, 8) < widthAt(fit, 16));
        QVERIFY(fit.at(9).isExtrapolated && !fit.at(6).isExtrapolated);
    }

    static void noPointOfAGridBeatsTheNonNegativeFit() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> entry(0, 1);
        for (int trial = 0; trial < 20; ++trial) {
            std::vector<std::vector<double>> rows(5, std::vector<double>(3));
            for (auto& row : rows) {
                std::ranges::generate(row, [&] { return entry(random); });
            }
            const auto missOf = [&](const std::vector<double>& x) {
                double sum = 0;
                for (const auto& row : rows) {
                    sum += std::pow(row[0] * x[0] + row[1] * x[1] + row[2] * x[2] - 1, 2);
                }
                return sum;
            };
            const std::vector<double> fit = nonNegativeFit(rows);
            QVERIFY(std::ranges::min(fit) >= 0);
            for (int point = 0; point < 8000; ++point) {
                const auto [rest, x] = std::div(point, 20);
                const auto [z, y] = std::div(rest, 20);
                QVERIFY(missOf(fit) <= missOf({x / 10.0, y / 10.0, z / 10.0}) + 1e-9);
            }
        }
    }
};

REGISTER_TEST(SweepFitTest);

} // namespace scalewright

#include "SweepFitTest.moc"
