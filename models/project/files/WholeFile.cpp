#include "models/project/files/WholeFile.h"

#include "models/project/store/Database.h"

#include <QDir>
#include <QScopeGuard>
#include <QUuid>

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace scalewright {
namespace {

/// SQLite applies what it finds under these suffixes to whichever database has the name.
constexpr std::array sqliteSideSuffixes{"-wal", "-shm", "-journal"};

tl::unexpected<Error> cannotWrite(int cause) {
    return fail("it cannot be written ({})", std::generic_category().message(cause));
}

/// A file that remembers its first failure. QSaveFile in Qt 6.4 commits a file whose last flush failed, and QFile
/// loses the cause of a write that is cut short.
class CheckedFile : public QIODevice {
public:
    CheckedFile(const QString& path, const char* mode)
        : m_file(std::fopen(QFile::encodeName(path).constData(), mode),
                 [](std::FILE* file) { return std::fclose(file); }) {
        check(m_file != nullptr);
        setOpenMode(WriteOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }
    Result<> status() const { return m_cause == 0 ? Result<>() : cannotWrite(m_cause); }

    Result<> finish() {
        if (m_file) {
            check(std::fflush(m_file.get()) == 0);
            check(fsync(fileno(m_file.get())) == 0 || errno == EINVAL); // some file systems cannot sync
            check(std::fclose(m_file.release()) == 0);
        }
        return status();
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        const auto count = static_cast<std::size_t>(size);
        if (m_cause == 0) {
            check(std::fwrite(data, 1, count, m_file.get()) == count);
        }
        return size; // libpng would print a line of its own if it were told of the failure
    }

private:
    void check(bool isDone) {
        if (!isDone && m_cause == 0) {
            m_cause = errno == 0 ? EIO : errno;
        }
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file;
    int m_cause = 0;
};

/// Follows links, even to a file that does not exist yet.
QString finalTarget(const QString& path) {
    constexpr int mostLinks = 40;
    QFileInfo file(path);
    for (int link = 0; link < mostLinks; ++link) {
        if (const QString folder = QFileInfo(file.path()).canonicalFilePath(); !folder.isEmpty()) {
            file.setFile(QDir(folder), file.fileName());
        }
        if (!file.isSymLink()) {
            break;
        }
        file.setFile(file.symLinkTarget());
    }
    return file.filePath();
}

QString draftBeside(const QString& target) {
    return QString("%1/.%2.draft").arg(QFileInfo(target).path(), QUuid::createUuid().toString(QUuid::Id128));
}

/// The draft has the old file's permissions before it has any content.
Result<> writeDraft(const QString& draft, const QString& target, const FileWriter& write) {
    CheckedFile file(draft, "wbx");
    if (file.status() && QFileInfo::exists(target)) {
        QFile::setPermissions(draft, QFile::permissions(target));
    }
    const Result<> written = file.status().and_then([&] { return write(file); });
    return file.finish().and_then([&] { return Result<>(written); });
}

Result<> moveOver(const QString& from, const QString& to) {
    const bool isMoved = std::rename(QFile::encodeName(from).constData(), QFile::encodeName(to).constData()) == 0;
    return isMoved ? Result<>() : cannotWrite(errno);
}

Result<> removeSideFiles(const QString& database) {
    for (const char* suffix : sqliteSideSuffixes) {
        if (QFile side(database + suffix); side.exists() && !side.remove()) {
            return fail("{} is in its way, and cannot be removed ({})", side.fileName().toStdString(),
                        side.errorString().toStdString());
        }
    }
    return {};
}

} // namespace

Error errorInFile(const QString& path, const Error& error) {
    return {fmt::format("{}: {}", path.simplified().toStdString(), error.message)};
}

FileBatch::~FileBatch() {
    for (const Entry& entry : m_entries) {
        QFile::remove(entry.draft);
    }
}

Result<> FileBatch::add(const QString& path, const FileWriter& write, FileKind kind) {
    const QString target = finalTarget(path);
    const QString draft = draftBeside(target);
    const auto written = checkReplaceable(path, kind).and_then([&] { return writeDraft(draft, target, write); });
    if (!written) {
        QFile::remove(draft);
        return tl::unexpected(errorInFile(path, written.error()));
    }
    m_entries.push_back({path, target, draft});
    return {};
}

Result<> FileBatch::add(const QString& path, const QByteArray& bytes, FileKind kind) {
    const auto write = [&](QIODevice& target) {
        target.write(bytes);
        return Result<>();
    };
    return add(path, write, kind);
}

Result<> FileBatch::commit() {
    Result<> outcome;
    for (auto entry = m_entries.begin(); outcome && entry != m_entries.end(); ++entry) {
        if (entry + 1 != m_entries.end() && QFileInfo::exists(entry->target)) {
            entry->earlier = draftBeside(entry->target);
            outcome = moveOver(entry->target, entry->earlier);
        }
        outcome =
            outcome.and_then([&] { return moveOver(entry->draft, entry->target); }).map_error([&](const Error& error) {
                return errorInFile(entry->name, error);
            });
    }
    for (const Entry& entry : m_entries) {
        if (!entry.earlier.isEmpty()) {
            static_cast<void>(outcome ? QFile::remove(entry.earlier)
                                      : moveOver(entry.earlier, entry.target).has_value());
        } else if (!outcome && !QFileInfo::exists(entry.draft)) {
            QFile::remove(entry.target);
        }
    }
    return outcome;
}

Result<> writeWholeFile(const QString& path, const FileWriter& write, FileKind kind) {
    FileBatch batch;
    return batch.add(path, write, kind).and_then([&] { return batch.commit(); });
}

Result<> writeBytes(const QString& path, const QByteArray& bytes, FileKind kind) {
    FileBatch batch;
    return batch.add(path, bytes, kind).and_then([&] { return batch.commit(); });
}

Result<> writeDatabaseFile(const QString& path, const std::function<Result<>(const QString&)>& write) {
    const QString target = finalTarget(path);
    const QString draft = draftBeside(target);
    const auto removeDraft = qScopeGuard([&] { removeDatabaseFile(draft); });
    return checkReplaceable(path, FileKind::Project)
        .and_then([&] { return writeDraft(draft, target, [](QIODevice&) { return Result<>(); }); })
        .and_then([&] { return write(draft); })
        .and_then([&] { return CheckedFile(draft, "ab").finish(); })
        .and_then([&] {
            if (isDatabaseFile(target)) {
                // The old database's write-ahead log is merged into it first, so that it is complete if it cannot be
                // replaced.
                Database(target, Database::Access::ReadWrite).run("PRAGMA wal_checkpoint(TRUNCATE)");
            }
            return removeSideFiles(target);
        })
        .and_then([&] { return moveOver(draft, target); });
}

void removeDatabaseFile(const QString& path) {
    QFile::remove(path);
    static_cast<void>(removeSideFiles(path));
}

} // namespace scalewright
