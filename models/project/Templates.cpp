#include "models/project/Templates.h"

#include "models/design/DesignJson.h"
#include "models/project/BuiltIn.h"

#include <QDir>
#include <QFile>

#include <algorithm>

namespace scalewright {

const std::vector<Design>& builtInTemplates() {
    static const std::vector<Design> templates = [] {
        std::vector<Design> designs;
        for (const QFileInfo& entry : QDir(":/resources/templates").entryInfoList({"*.json"})) {
            QFile file(entry.filePath());
            auto design = readDesign(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string(),
                                     builtInLibrary());
            if (!design) {
                qFatal("The program was built with a bad template: %s: %s", qPrintable(entry.fileName()),
                       design.error().message.c_str());
            }
            designs.push_back(std::move(*design));
        }
        std::ranges::sort(designs, {}, &Design::name);
        return designs;
    }();
    return templates;
}

} // namespace scalewright
