#include "models/project/files/Replaceable.h"

#include "models/project/files/InputFiles.h"
#include "models/project/files/TextFile.h"

#include <QFile>
#include <QFileInfo>

#include <array>

namespace scalewright {
namespace {

/// Looks for keys in the text without parsing it, since a design with a typing error is still worth protecting.
FileKind kindOfFile(const QString& path) {
    if (isDatabaseFile(path)) {
        return FileKind::Project;
    }
    QFile file(path);
    QByteArray text = file.open(QIODevice::ReadOnly) ? file.read(largestTextFileBytes) : QByteArray();
    // Without these bytes, the keys read the same in UTF-16 and after a byte-order mark.
    text.removeIf([](char byte) { return byte == '\0' || static_cast<unsigned char>(byte) > 127; });
    text = text.trimmed();
    if ((!text.startsWith('{') && !text.startsWith('/')) || !text.contains(R"("format_version")")) {
        return FileKind::Other;
    }
    return text.contains(R"("options")") || text.contains(R"("workloads")") ? FileKind::Design : FileKind::Catalog;
}

} // namespace

bool isDatabaseFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(15) == "SQLite format 3";
}

Result<> checkReplaceable(const QString& path, FileKind kind) {
    const QFileInfo file(path);
    if (file.fileName().isEmpty() || file.isDir()) {
        return fail("it is {}; give the name of a file", path.isEmpty() ? "an empty name" : "a folder");
    }
    if (!file.exists()) {
        return {};
    }
    if (!file.isFile() || isSameFileOnDisk(path, "/dev/stdout") || isSameFileOnDisk(path, "/dev/stderr")) {
        return fail("it is a pipe, a device or the program's own output; give the name of an ordinary file");
    }
    if (isInputFile(path)) {
        return fail("it would replace a file that was read as input; choose another name");
    }
    if (const FileKind present = kindOfFile(path); present != kind && present != FileKind::Other) {
        constexpr std::array names{"project", "design", "catalog"};
        return fail("it is a {}, and would be lost; choose another name", names.at(static_cast<std::size_t>(present)));
    }
    return file.isWritable() ? Result<>() : fail("it cannot be written, because it is read-only");
}

} // namespace scalewright
