// All samples are made up.

#include "models/evidence/input/TaskLabel.h"

#include "tests/models/evidence/ResultSamples.h"

namespace scalewright {

using namespace testing;

namespace {

/// As two tasks print them side by side, a line each in turn.
QByteArray sideBySide(const QByteArray& first, const QByteArray& second, const QList<QByteArray>& labels) {
    const std::array lines{first.trimmed().split('\n'), second.trimmed().split('\n')};
    QByteArray text;
    for (qsizetype line = 0; line < std::max(lines[0].size(), lines[1].size()); ++line) {
        for (std::size_t task = 0; task < lines.size(); ++task) {
            if (line < lines.at(task).size()) {
                text += labels[static_cast<qsizetype>(task)] + lines.at(task)[line] + "\n";
            }
        }
    }
    return text;
}

void addLaunchers() {
    QTest::addColumn<QList<QByteArray>>("labels");
    QTest::addColumn<QString>("second");
    QTest::newRow("srun") << QList<QByteArray>{" 9: ", "10: "} << "task 10";
    QTest::newRow("Open MPI 4") << QList<QByteArray>{"[1,0]<stdout>:", "[1,1]<stdout>:"} << "task 1";
    QTest::newRow("Open MPI 5") << QList<QByteArray>{"[prterun-a-7@1,0]<stdout>: ", "[prterun-a-7@1,1]<stdout>: "}
                                << "task 1";
    QTest::newRow("pdsh") << QList<QByteArray>{"elm01: ", "oak.lab: "} << "oak.lab";
}

} // namespace

class TaskLabelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachHostHasItsOwnGpus_data() { addLaunchers(); }
    static void eachHostHasItsOwnGpus() {
        QFETCH(QList<QByteArray>, labels);
        QFETCH(QString, second);
        for (const QByteArray output :
             {"index, clocks.current.sm [MHz]\n0, 1700 MHz\n", "#Entity SMCLK\nID\nGPU 0 1700\n",
              "#Date Time gpu pclk\n#YYYYMMDD HH:MM:SS Idx MHz\n20260102 03:04:05 0 1700\n",
              "# TYPE DCGM_FI_DEV_SM_CLOCK gauge\nDCGM_FI_DEV_SM_CLOCK{gpu=\"0\"} 1700\n",
              "GPU  GFX_CLK\n  0  1700 MHz\n", "gpu,gfx_clk\n0,1700\n",
              "[\n{\n\"gpu\": 0,\n\"gfx_clk\": {\"value\": 1700, \"unit\": \"MHz\"}\n}\n]\n"}) {
            const auto devices =
                measuredIn<DeviceTelemetry>(sideBySide(output, replaced(output, "1700", "1200"), labels)).at(0).devices;
            QVERIFY2(devices.size() == 2, output.constData());
            const auto slow = std::ranges::find(devices, second.toStdString(), &DeviceSeries::host);
            QVERIFY2(slow != devices.end(), output.constData());
            QCOMPARE(slow->smClockMegahertz.value(), 1200.0);
        }
    }

    static void eachHostHasItsOwnPorts_data() { addLaunchers(); }
    static void eachHostHasItsOwnPorts() {
        QFETCH(QList<QByteArray>, labels);
        for (const QByteArray output : {"NIC statistics:\n  rx_discards_phy: 3\n  tx_discards_phy: 4\n",
                                        "mlx5_0/ports/1/counters/port_xmit_discards:7\n"}) {
            QCOMPARE(outcomeOf(readingOf(sideBySide(output, output, labels))),
                     outcomeOf(readingOf("link a/1 port_xmit_discards 7\nlink b/1 port_xmit_discards 7\n")));
        }
    }

    static void testsThatRanSideBySideAreNotMixed_data() { addLaunchers(); }
    static void testsThatRanSideBySideAreNotMixed() {
        QFETCH(QList<QByteArray>, labels);
        const QByteArray slower = replaced(wholeLog(), "100.0  20.00  30.00", "125.0  16.00  24.00");
        QCOMPARE(summaryOf(readingOf(sideBySide(wholeLog(), slower, labels))),
                 "all_reduce 4/2 2 rows 30; all_reduce 4/2 2 rows 24");
    }

    static void theFailureOfAnotherRankStaysWithItsTest() {
        const QByteArray failed = prefixed(wholeLog().left(wholeLog().indexOf(secondRow)), "0: ") +
                                  "1: b: Test NCCL failure common.cu:1 'internal error'\n";
        const auto runs = readingOf(failed + prefixed(wholeLog(), "0: "))->collectiveRuns;
        QCOMPARE(runs.size(), 2U);
        QVERIFY(runs[0].stopsEarly && !runs[1].stopsEarly);
    }

    static void formatsThatAreKnownByHowTheyStartAreFoundUnderALabel() {
        for (const QByteArray& output :
             {wholeJson(), QByteArray("SwitchName=s0 Nodes=n[1-4]\nSwitchName=s1 Nodes=n[5-8]\n")}) {
            QVERIFY(readingOf(prefixed(output, "0: ")).value() == readingOf(output).value());
        }
    }

    static void theKeysOfAConfigurationAreNoHosts() {
        const std::vector<std::string_view> lines{"fp8: hybrid", "bf16: true", "layers: 32", "INFO: a", "INFO: b"};
        QVERIFY(!isLabelledByHost(lines));
        QCOMPARE(splitTaskLabel("fp8: hybrid", false).text, "fp8: hybrid");
        QCOMPARE(splitTaskLabel("12:30:01 step 4", true).label, "");
    }
};

REGISTER_TEST(TaskLabelTest);

} // namespace scalewright

#include "TaskLabelTest.moc"
