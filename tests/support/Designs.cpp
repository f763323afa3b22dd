#include "tests/support/Designs.h"

#include "models/fabric/generate/Generators.h"
#include "models/project/BuiltIn.h"
#include "tests/support/Measured.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>

namespace scalewright::testing {

Catalog roundCatalog() {
    const BitsPerSecond speed = 400 * gigabitPerSecond;
    return {.accelerators = {{"gpu", "GPU", FlopsPerSecond(1e15), Bytes(100e9), BytesPerSecond(1e12),
                              BytesPerSecond(400e9)}},
            .nics = {{"nic", "NIC", 1, speed}},
            .nodes = {{"node", "Node", "gpu", 8, "nic", 8, 2, 10000 * hour, 10 * kilowatt, Money(100000)}},
            .switches = {{"switch", "Switch", 64, speed, Seconds(), kilowatt, Money(10000)}},
            .storage = {{"storage", "Storage", BytesPerSecond(20e9), Seconds(), 2, speed, Watts(), Money(50000)}},
            .links = {{"copper", "Copper", speed, Metres(2), Money(100)},
                      {"optical", "Optical", speed, Metres(100), Money(50), Money(500), Watts(10)}},
            .transports = {{"ideal", "Ideal", Seconds(10e-6), 1}}};
}

Cluster roundCluster(Count nodes, double oversubscription) {
    return generate({Topology::RailOptimized, "node", "switch", "ideal", nodes, oversubscription}, roundCatalog())
        .value();
}

FabricModel roundFabric(Count nodes, double oversubscription) {
    return compile(roundCluster(nodes, oversubscription), roundCatalog()).fabric.value();
}

Profile ringProfile() {
    return withBuiltInMethod(Profile{.algorithms = Algorithms::RingOnly}, builtInLibrary());
}

Phase computePhase(const std::string& id, Seconds onOneRank, double serialFraction) {
    return {.id = id, .given = ComputeGiven::MeasuredTime, .measuredTime = onOneRank, .serialFraction = serialFraction};
}

Phase collectivePhase(const std::string& id, Collective collective, Bytes size, Among among) {
    return {.id = id, .kind = PhaseKind::Collective, .collective = collective, .among = among, .size = size};
}

Design roundDesign(Count nodes) {
    return {.name = "Round numbers",
            .workloads = {{.id = "job",
                           .steps = 1000,
                           .phases = {computePhase("compute", Seconds(1000)),
                                      collectivePhase("sum", Collective::AllReduce, Bytes(1e9))},
                           .edges = {{"order", "compute", "sum"}}}},
            .options = {{.id = "a", .name = "A", .workload = "job", .cluster = roundCluster(nodes)}},
            .catalog = roundCatalog(),
            .profile = ringProfile(),
            .rules = withBuiltInMethod(ReviewRules(), builtInLibrary())};
}

Assessment assessed(const Design& design) {
    AssessCache cache;
    return assess(design, {}, cache).value();
}

QByteArray madeUpLog(double busbwGbs) {
    std::string log = "# Collective test starting: all_reduce_perf\n# Using devices\n";
    for (int rank = 0; rank < 16; ++rank) {
        log += fmt::format("#  Rank {0} Group 0 Pid {0} on host{1} device {2} [0x0{2}] Made-up GPU\n", rank, rank / 8,
                           rank % 8);
    }
    log += "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n";
    for (const auto& [size, share] : {std::pair{1 << 20, 0.25}, {1 << 25, 0.5}, {1 << 30, 1.0}}) {
        const double algbw = busbwGbs * share / 1.875;
        const std::string half = fmt::format("{:.1f} {:.2f} {:.2f} 0", size / algbw / 1e3, algbw, busbwGbs * share);
        log += fmt::format("{0} {1} float sum -1 {2} {2}\n", size, size / 4, half);
    }
    return QByteArray::fromStdString(log + "# Out of bounds values : 0 OK\n");
}

SharedEvidenceFile madeUpFile(double busbwGbs) {
    return fileOf(madeUpLog(busbwGbs));
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        qFatal("cannot write %s", qPrintable(path));
    }
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::string pdfText(const QString& path, const QStringList& options) {
    QProcess pdftotext;
    pdftotext.start("pdftotext", options + QStringList{"-raw", path, "-"});
    pdftotext.waitForFinished();
    return QString::fromUtf8(pdftotext.readAllStandardOutput()).simplified().toStdString();
}

QString sourcePath(const QString& relative) {
    return SCALEWRIGHT_SOURCE_DIR "/" + relative;
}

QString programPath() {
    return QCoreApplication::applicationDirPath() + "/scalewright";
}

} // namespace scalewright::testing
