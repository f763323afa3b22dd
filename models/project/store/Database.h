#pragma once

#include "models/core/Result.h"

#include <QString>
#include <QVariantList>

#include <functional>
#include <optional>

class QSqlQuery;

namespace scalewright {

/// One connection to an SQLite file, for one thread. After a statement fails, later ones do nothing, so that a run of
/// them needs one look at status(). Closing rolls back a transaction that was not committed.
class Database {
public:
    enum class Access { ReadOnly, ReadWrite };
    using ValuesAt = std::function<QVariantList(std::size_t)>;

    Database(const QString& path, Access access);
    ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    void run(const QString& statement, const QVariantList& values = {});
    /// Like run(), but a statement that duplicate rows prevent from running does not count as a failure.
    void runIfUnique(const QString& statement);
    /// Runs one statement for each list of values.
    void runForEach(const QString& statement, const std::vector<QVariantList>& rows);

    /// Runs one statement a given number of times, making each list of values only when it is needed.
    void runForEach(const QString& statement, std::size_t count, const ValuesAt& valuesAt);
    void select(const QString& statement, const QVariantList& values,
                const std::function<void(const QSqlQuery&)>& onRow);
    /// The first column of the last row; null if there is none.
    QVariant valueOf(const QString& statement, const QVariantList& values = {});

    Result<> status() const;

private:
    void execute(const QString& statement, std::size_t count, const ValuesAt& valuesAt,
                 const std::function<void(const QSqlQuery&)>& onRow);

    QString m_connection;
    std::optional<Error> m_failure;
};

} // namespace scalewright
