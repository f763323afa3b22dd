#include "models/project/CatalogFiles.h"

#include "models/design/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/ProjectFiles.h"
#include "models/project/TextFile.h"

#include <QIODevice>

namespace scalewright {

Result<Catalog> openCatalog(const QString& path) {
    return readAsUtf8(path, "a catalog")
        .and_then([](const std::string& json) { return readCatalog(json, builtInLibrary()); })
        .map_error([&](const Error& error) {
            return Error{fmt::format("{}: {}", path.simplified().toStdString(), error.message)};
        });
}

Result<> exportCatalog(const QString& path, const Catalog& catalog) {
    return writeWholeFile(path, [&](QIODevice& file) {
        file.write(QByteArray::fromStdString(writeCatalog(catalog)));
        return Result<>();
    });
}

} // namespace scalewright
