#include "models/project/BuiltIn.h"

#include "models/design/json/DesignJson.h"

#include <QDir>
#include <QFile>

namespace scalewright {

std::string resourceText(const std::string& name) {
    QFile file(":/resources/" + QString::fromStdString(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

const Library& builtInLibrary() {
    static const Library library = [] {
        auto read = readLibrary(resourceText);
        if (!read) {
            qFatal("The program was built with a bad resource: %s", read.error().message.c_str());
        }
        return std::move(*read);
    }();
    return library;
}

QStringList samplePaths() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/sample_projects").entryInfoList({"*.json"})) {
        paths.append(file.filePath());
    }
    return paths;
}

QString samplePath() {
    return ":/sample_projects/train-70b.json";
}

} // namespace scalewright
