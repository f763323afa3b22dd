#include "models/project/files/InputFiles.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>

namespace scalewright {
namespace {

struct InputRegister {
    std::mutex mutex;
    std::set<QString> paths;
    bool allowsOutside = false;
};

InputRegister& inputRegister() {
    static InputRegister inputs;
    return inputs;
}

} // namespace

void noteInputFile(const QString& path) {
    const std::scoped_lock lock(inputRegister().mutex);
    inputRegister().paths.insert(QFileInfo(path).canonicalFilePath());
}

bool isInputFile(const QString& path) {
    const std::scoped_lock lock(inputRegister().mutex);
    return std::ranges::any_of(inputRegister().paths,
                               [&](const QString& input) { return isSameFileOnDisk(input, path); });
}

bool isSameFileOnDisk(const QString& first, const QString& second) {
    std::error_code missing;
    return std::filesystem::equivalent(QFileInfo(first).filesystemFilePath(), QFileInfo(second).filesystemFilePath(),
                                       missing);
}

void allowOutsideFiles() {
    const std::scoped_lock lock(inputRegister().mutex);
    inputRegister().allowsOutside = true;
}

bool areOutsideFilesAllowed() {
    const std::scoped_lock lock(inputRegister().mutex);
    return inputRegister().allowsOutside;
}

} // namespace scalewright
