#include "models/project/files/CatalogFiles.h"

#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/TextFile.h"
#include "models/project/files/WholeFile.h"

namespace scalewright {

Result<Catalog> openCatalog(const QString& path) {
    return readAsUtf8(path, "a catalog")
        .and_then([](const std::string& json) { return readCatalog(json, builtInLibrary()); })
        .map_error([&](const Error& error) { return errorInFile(path, error); });
}

Result<> exportCatalog(const QString& path, const Catalog& catalog) {
    return writeBytes(path, QByteArray::fromStdString(writeCatalog(catalog)), FileKind::Catalog);
}

} // namespace scalewright
