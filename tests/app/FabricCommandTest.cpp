#include "tests/support/Designs.h"
#include "tests/support/Testing.h"

#include <QProcess>

#include <nlohmann/json.hpp>

namespace scalewright {
namespace {

/// What it prints: standard output if it succeeds, and standard error if it refuses.
std::string fabricSays(const QString& flags) {
    QProcess program;
    program.start(testing::programPath(), QStringList("fabric") + flags.split(' '));
    program.waitForFinished(-1);
    return program.exitCode() == 2 ? "refused: " + program.readAllStandardError().toStdString()
                                   : program.readAllStandardOutput().toStdString();
}

Count fabricCount(const QString& flags, const std::string& pointer) {
    return nlohmann::json::parse(fabricSays(flags + " --json")).at(nlohmann::json::json_pointer(pointer)).get<Count>();
}

} // namespace

class FabricCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void countsSwitchesAndCables() {
        QCOMPARE(fabricCount("--nodes 96", "/switches/spine"), 16);
        QCOMPARE(fabricCount("--nodes 512", "/switches/core"), 64);
        QCOMPARE(fabricCount("--nodes 96 --oversubscription 3:1", "/cables/switch"), 96 * 8 / 3);
        QCOMPARE(fabricCount("--topology rail-only --nodes 64", "/switches/total"), 8);
        QCOMPARE(fabricCount("--topology torus --shape 8x8×4", "/cables/direct"), 3 * 256);
        VERIFY_CONTAINS(fabricSays("--nodes 128"), "128 nodes, 48 switches, 2,048 cables");
    }

    static void badFlagsAreRefusedByName() {
        VERIFY_CONTAINS(fabricSays("--topology torus"), "refused: scalewright: --nodes is required");
        VERIFY_CONTAINS(fabricSays("--nodes 0"), "refused: scalewright: --nodes:");
        VERIFY_CONTAINS(fabricSays("--nodes 8 --planes 2"), "--planes does not apply");
        VERIFY_CONTAINS(fabricSays("--topology torus --shape 4xx4"), "such as 8x8x4");
        VERIFY_CONTAINS(fabricSays("--nodes 64 --switch-radix 4"), "use a larger radix");
    }
};

REGISTER_TEST(FabricCommandTest);

} // namespace scalewright

#include "FabricCommandTest.moc"
