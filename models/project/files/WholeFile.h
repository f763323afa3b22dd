#pragma once

#include "models/project/files/Replaceable.h"

#include <functional>
#include <vector>

class QIODevice;

// Every file that the program writes is written here: as a draft beside it, which takes its place only once all of it
// is on the disk. A symbolic link stays, and the file that it leads to is replaced.

namespace scalewright {

/// Writes a file's content. It need not check its writes: the first that fails is reported in place of its own result.
using FileWriter = std::function<Result<>(QIODevice&)>;

/// Puts the file's name before the message.
Error errorInFile(const QString& path, const Error& error);

/// Files that change together or not at all. Errors start with the file's name.
class FileBatch {
public:
    FileBatch() = default;
    /// Removes the drafts that were not committed.
    ~FileBatch();
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;

    Result<> add(const QString& path, const FileWriter& write, FileKind kind = FileKind::Other);
    Result<> add(const QString& path, const QByteArray& bytes, FileKind kind = FileKind::Other);
    /// Puts the drafts in place, in the order in which they were added.
    Result<> commit();

private:
    struct Entry {
        QString name;
        QString target;
        QString draft;
        /// The old file is kept under this name until the whole batch is in place, so that it can be restored.
        QString earlier;
    };

    std::vector<Entry> m_entries;
};

/// A batch of one file.
Result<> writeWholeFile(const QString& path, const FileWriter& write, FileKind kind = FileKind::Other);
Result<> writeBytes(const QString& path, const QByteArray& bytes, FileKind kind = FileKind::Other);

/// Writes a database in the same way. `write` creates it at the draft's path, which it is given. Errors do not name the
/// file.
Result<> writeDatabaseFile(const QString& path, const std::function<Result<>(const QString&)>& write);

/// Removes a database with the files that SQLite keeps beside it.
void removeDatabaseFile(const QString& path);

} // namespace scalewright
