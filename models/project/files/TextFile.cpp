#include "models/project/files/TextFile.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

namespace scalewright {

Result<std::string> readAsUtf8(const QString& path, std::string_view expected) {

    const QFileInfo info(path);
    if (!info.isFile()) {
        return fail("{}", info.exists() ? "it is not a file" : "there is no such file");
    }
    if (info.size() == 0 || info.size() > largestTextFileBytes) {
        return fail("it is {}, so it is not {}", info.size() == 0 ? "empty" : "over 32 MiB", expected);
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return fail("it cannot be opened ({})", file.errorString().toStdString());
    }
    const QByteArray bytes = file.readAll();
    QStringDecoder decode(QStringConverter::encodingForData(bytes, u'{').value_or(QStringConverter::Utf8));
    const QString decoded = decode(bytes);
    if (decode.hasError()) {
        return fail("it is not {}: JSON must be saved as UTF-8 or UTF-16 text", expected);
    }
    return decoded.toStdString();
}

} // namespace scalewright
