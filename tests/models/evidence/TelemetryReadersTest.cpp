// All samples are made up.

#include "tests/models/evidence/ResultSamples.h"

namespace scalewright {

using namespace testing;

class TelemetryReadersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void readsDevices_data() {
        addResultColumns();
        const QByteArray headings = "#Entity  TENSO  SACLK  SMCLK\nID\n";
        const QByteArray dmon =
            headings + "GPU 0  0.000  1900  600\nGPU 1  0.500  1900  N/A\n" + headings + "GPU 0  N/A  1900  800\n";
        addResult("dcgmi dmon", dmon, "format=dcgm; gpus=2; samples=3; mean_tensor_active=0.25; mean_sm_clock_mhz=700");
        addResult("cut row", dmon + "GPU 1  0.9", "samples=3; warning: line 8: the row does not have");
        addResult("impossible", replaced(dmon, "0.500", "50"),
                  "mean_tensor_active=0; warning: line 4: an activity of 50");
        addResult("nvidia-smi dmon",
                  "#Date Time gpu pwr sm mclk pclk\n#YYYYMMDD HH:MM:SS Idx W % MHz MHz\n"
                  "20260102 03:04:05 0 70 - 2600 900\n",
                  "gpus=1; mean_sm_clock_mhz=900");
        addResult("nvidia-smi's tensor activity", "# gpu pclk mmaact\n# Idx MHz GPM:%\n0 900 40\n1 900 -\n",
                  "gpus=2; mean_tensor_active=0.4");
        const QByteArray scrape = "# HELP DCGM_FI_DEV_SM_CLOCK SM clock\n"
                                  "DCGM_FI_DEV_SM_CLOCK{gpu=\"0\",modelName=\"Acme X1\",GPU_I_ID=\"1\"} 500\n"
                                  "DCGM_FI_DEV_SM_CLOCK{gpu=\"0\",GPU_I_ID=\"2\"} 9223372036854775794\n"
                                  "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE{gpu=\"0\", GPU_I_ID=\"1\"} 0.2 1700000000000\n"
                                  "DCGM_FI_PROF_PIPE_TENSOR_ACTIVE{gpu=\"0\",GPU_I_ID=\"2\"} 0.4\n";
        addResult("scrape", scrape, "gpus=1; samples=2; mean_tensor_active=0.3; mean_sm_clock_mhz=500");
        addResult("two scrapes", scrape + scrape, "gpus=1; samples=4");
        const QByteArray query =
            "index, clocks.max.sm [MHz], clocks.current.sm [MHz], power.draw [W]\n"
            "0, 1900 MHz, 300 MHz, 70.50 W\n1, 1900 MHz, [N/A], 70.50 W\n0, 1900 MHz, 500 MHz, [Not Supported]\n";
        const char* queried = "gpus=2; samples=3; mean_tensor_active=-; mean_sm_clock_mhz=400";
        addResult("query", query, queried);
        addResult("semicolons",
                  "Run 7\n" + replaced(replaced(query, ", ", ";"), ".50", ",5").toUpper().replace("MHZ", "MHz"),
                  queried);
        addResult("no index", "clocks.sm, power.draw\n300, 70\n", "gpus=-; samples=1; warning: no column tells");
    }
    static void readsDevices() { verifyResult(); }

    static void readsAmdsTools_data() {
        addResultColumns();
        const char* two = "format=amd-smi; gpus=2; samples=2; mean_sm_clock_mhz=1,800";
        const QByteArray monitor = "GPU  POWER  PWR_CAP  GPU_T  MEM_T  GFX_CLK  GFX%  MEM%  MEM_CLOCK\n"
                                   "  0  700 W    750 W  71 °C  60 °C  1900 MHz  99 %  41 %  1300 MHz\n"
                                   "  1    N/A    750 W  71 °C    N/A  1700 MHz  99 %  41 %  1300 MHz\n";
        addResult("monitor", monitor, two);
        addResult("cut row", monitor + "  0  700 W    750 W  71 °C  60 °C  19",
                  "samples=2; warning: line 4: the row does not");
        addResult("processes", monitor + "PROCESS INFO:\nGPU NAME PID GTT_MEM GFX\n0 rvs 15 0.0 B 0 ns\n", two);
        addResult("release 6.2",
                  "GPU POWER GPU_TEMP MEM_TEMP GFX_UTIL GFX_CLOCK\n0 171 W 32 °C 33 °C 0 % 1900 MHz\n"
                  "1 171 W 32 °C 33 °C 0 % 1700 MHz\n",
                  two);
        addResult("CSV", "gpu,xcp,power_usage,gfx_clk,gfx,mem_clock\n0,0,700,1900,99,1300\n1,0,N/A,1700,99,1300\n",
                  two);
        addResult("saved by a spreadsheet",
                  "\"Gfx clk\";\"gfx\";\"gpu\"\n\"1.900\";\"99\";\"0\"\n\"1.700\";\"99\";\"1\"\n", two);
        addResult("JSON",
                  R"([{"gpu":0,"gfx_clk":{"value":1900,"unit":"MHz"}},)"
                  R"({"gpu":1,"power_usage":"N/A","gfx_clk":{"value":1700,"unit":"MHz"}}])",
                  two);
        addResult("rocm-smi",
                  "Device  Node  IDs  Temp  Power  Partitions  SCLK  MCLK  Fan  Perf  PwrCap  VRAM%  GPU%\n====\n"
                  "0  2  0x74a1,  23018  46.0°C  169.0W  NPS1, SPX, 0  1900Mhz  900Mhz  0%  auto  750.0W  0%  9%\n"
                  "1  3  0x74a1,  53458  52.0°C  176.0W  NPS1, SPX, 0  1700Mhz  900Mhz  0%  auto  750.0W  0%  9%\n",
                  two);
        addResult("a user's table", "GPU POWER GPU_TEMP\n0 700 71\n1 690 70\n", "format=table");
    }
    static void readsAmdsTools() { verifyResult(); }

    static void everyFormOfOneSampleGivesItsFields() {
        const QByteArray notice = "'CTRL' + 'C' to stop watching output:\n";
        const QByteArray dcgm =
            "DCGM_FI_DEV_BOARD_POWER_WATTS{gpu=\"0\"} 700 86400000\nDCGM_FI_DEV_GPU_TEMP_CELSIUS{gpu=\"0\"} 71\n"
            "DCGM_FI_DEV_GPU_UTIL_RATIO{gpu=\"0\"} 25\nDCGM_FI_PROF_TENSOR_UTIL_RATIO{gpu=\"0\"} 0.52\n";
        const QList<QByteArray> forms{
            dcgm,
            notice + " TIMESTAMP GPU XCP POWER GPU_T GFX_CLK GFX% VRAM_USAGE\n86400 0 0 700 W 71 °C 1900 MHz 25 % 2.9/ "
                     "15.9 GB\n",
            notice + "timestamp,gpu,power_usage,hotspot_temperature,gfx\n86400,0,700,71,25\n",
            notice + "[\n" +
                R"({"timestamp":86400,"gpu":0,"power_usage":{"value":700,"unit":"W"},)"
                R"("hotspot_temperature":{"value":71,"unit":"C"},"gfx":{"value":25,"unit":"%"}})" +
                "\n]\n"};
        for (const QByteArray& form : forms) {
            const DeviceSample sample = measuredIn<DeviceTelemetry>(form).at(0).devices.at(0).samples.at(0);
            QCOMPARE(sample.at.value().value, 86400.0);
            QCOMPARE(sample.power.value().value, 700.0);
            QCOMPARE(sample.celsius, 71.0);
            QCOMPARE(sample.busy, 0.25);
        }
        QCOMPARE(measuredIn<DeviceTelemetry>(dcgm).at(0).devices.at(0).tensorActive.value(), 0.52);
    }

    static void aLostHeadingIsNamed() {
        for (const auto& [row, tool] : {std::pair{"GPU 0  0.998  0.885\n", "dcgmi dmon"},
                                        {"0, 99 %, 1755 MHz, 650.00 W\n", "nvidia-smi --query-gpu"},
                                        {"2026/12/01 10:00:00.000, 0, 99, 1755\n", "nvidia-smi --query-gpu"},
                                        {"0, 99, 1755, 650.00\n", "nvidia-smi --query-gpu"},
                                        {"0 650 70 60 99 40 0 0 - - 2619 1755\n", "nvidia-smi dmon"},
                                        {"0  700 W  71 °C  1890 MHz  99 %\n", "amd-smi monitor"}}) {
            const auto reading = readingOf(QByteArray(row).repeated(3));
            VERIFY_FAILS_WITH(reading, fmt::format("line 1 looks like a row of {}", tool));
            VERIFY_FAILS_WITH(reading, "the heading that names its columns is missing");
        }
        VERIFY_CONTAINS(outcomeOf(readingOf("GPU 0 0.9\n#Entity TENSO\nGPU 0 0.5\n")), "1 row above the first heading");
    }

    static void thinsALongSeriesButNotItsMean() {
        const auto results =
            measuredIn<DeviceTelemetry>("#Entity TENSO\n" + QByteArray("GPU 0 0\nGPU 0 1\n").repeated(250'000));
        QCOMPARE(results.at(0).devices.size(), 1U);
        QCOMPARE(results.at(0).devices[0].sampleCount, 500'000);
        QCOMPARE(results.at(0).devices[0].samples.size(), 250'000U);
        QCOMPARE(results.at(0).devices[0].tensorActive.value(), 0.5);
    }

    static void keepsTheFieldsOfASample() {
        const auto results =
            measuredIn<DeviceTelemetry>("timestamp, index, utilization.gpu [%], power.draw [W], temperature.gpu\n"
                                        "1970/01/02 00:00:01.500, 0, 25 %, 70.50 W, 41\n");
        const DeviceSample sample = results.at(0).devices.at(0).samples.at(0);
        QCOMPARE(sample.at.value().value, 86401.5);
        QCOMPARE(sample.busy, 0.25);
        QCOMPARE(sample.power.value().value, 70.5);
        QCOMPARE(sample.celsius, 41.0);
    }

    static void readsCounters_data() {
        addResultColumns();
        const QByteArray ethtool =
            "  [0]: rx_stat_discard: 99\n  rx_discards_phy: 3\n  tx_discards_phy: 4\n  rx_pause_ctrl_phy: 0\n";
        addResult("ethtool", "NIC statistics:\n" + ethtool,
                  "format=fabric-counters; ports=1; port_discards=7; rx_pause_frames=0; ecn_marked=-");
        addResult("two lists", ethtool + ethtool,
                  "ports=2; port_discards=14; warning: the lists of counters name no port");
        const QByteArray perfquery =
            "# Port counters: Lid 4 port 1 (CapMask: 0x1)\nPortXmitDiscards:....1\nPortXmitWait:....20\n";
        addResult("perfquery", perfquery + replaced(perfquery, "port 1", "port 2"),
                  "ports=2; port_discards=2; xmit_wait=40");
        addResult("snapshots", perfquery + replaced(perfquery, "20", "30"),
                  "ports=1; xmit_wait=30; warning: a port is listed more");
        addResult("rdma text",
                  "link mlx5_0/1 out_of_buffer 2 np_cnp_sent 5\nlink mlx5_1/1 out_of_buffer 1 np_cnp_sent 6\n",
                  "ports=2; cnp_sent=11; host_buffer_drops=3");
        addResult(
            "rdma JSON",
            R"([{"ifname":"a","port":1,"rx_rdma_ecn_pkts":2},{"ifname":"b","port":1,"np_ecn_marked_roce_packets":3}])",
            "ports=2; ecn_marked=5");
        addResult("sysfs", "mlx5_0/ports/1/hw_counters/np_cnp_sent:8\nmlx5_0/ports/1/counters/port_xmit_wait:9\n",
                  "ports=1; cnp_sent=8; xmit_wait=9");
    }
    static void readsCounters() { verifyResult(); }
};

REGISTER_TEST(TelemetryReadersTest);

} // namespace scalewright

#include "TelemetryReadersTest.moc"
