#include "tests/support/Testing.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <cstdio>
#include <map>

namespace scalewright::testing {
namespace {

std::map<std::string, TestFactory>& registry() {
    static std::map<std::string, TestFactory> factories;
    return factories;
}

} // namespace

bool registerTest(const char* name, TestFactory factory) {
    registry().emplace(name, std::move(factory));
    return true;
}

} // namespace scalewright::testing

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const auto& factories = scalewright::testing::registry();
    const auto chosen = arguments.size() > 1 ? factories.find(arguments.takeAt(1).toStdString()) : factories.end();
    if (chosen == factories.end()) {
        std::puts("Usage: scalewright_tests CLASS [QtTest arguments]. The classes:");
        for (const auto& entry : factories) {
            std::puts(entry.first.c_str());
        }
        return 2;
    }

    // Tests must not touch the user's settings.
    const QTemporaryDir settingsFolder;
    qputenv("XDG_DATA_HOME", settingsFolder.path().toUtf8());
    QApplication::setOrganizationName("ScalewrightTests");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settingsFolder.path());

    // Text is not wrapped, whatever the terminal, unless a test asks for a width.
    qputenv("COLUMNS", "100000");

    return QTest::qExec(chosen->second().get(), arguments);
}
