#include "models/project/store/Database.h"

#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace scalewright {
namespace {

Error errorFrom(const QSqlError& error) {
    return {(error.databaseText().isEmpty() ? error.driverText() : error.databaseText()).simplified().toStdString()};
}

} // namespace

Database::Database(const QString& path, Access access) : m_connection(QUuid::createUuid().toString()) {
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_connection);
    database.setDatabaseName(QFileInfo(path).absoluteFilePath());
    if (access == Access::ReadOnly) {
        database.setConnectOptions("QSQLITE_OPEN_READONLY");
    }
    if (!database.open()) {
        m_failure = errorFrom(database.lastError());
    }
    run("PRAGMA foreign_keys = ON");
}

Database::~Database() {
    QSqlDatabase::database(m_connection, false).close();
    QSqlDatabase::removeDatabase(m_connection);
}

void Database::run(const QString& statement, const QVariantList& values) {
    select(statement, values, {});
}

void Database::runIfUnique(const QString& statement) {
    const bool wasWell = !m_failure;
    run(statement);
    if (wasWell && m_failure && m_failure->message.starts_with("UNIQUE constraint failed")) {
        m_failure.reset();
    }
}

void Database::runForEach(const QString& statement, const std::vector<QVariantList>& rows) {
    runForEach(statement, rows.size(), [&](std::size_t index) { return rows[index]; });
}

void Database::runForEach(const QString& statement, std::size_t count, const ValuesAt& valuesAt) {
    execute(statement, count, valuesAt, {});
}

void Database::select(const QString& statement, const QVariantList& values,
                      const std::function<void(const QSqlQuery&)>& onRow) {
    execute(statement, 1, [&](std::size_t) { return values; }, onRow);
}

QVariant Database::valueOf(const QString& statement, const QVariantList& values) {
    QVariant value;
    select(statement, values, [&](const QSqlQuery& row) { value = row.value(0); });
    return value;
}

Result<> Database::status() const {
    return m_failure ? tl::unexpected(*m_failure) : Result<>();
}

void Database::execute(const QString& statement, std::size_t count, const ValuesAt& valuesAt,
                       const std::function<void(const QSqlQuery&)>& onRow) {
    if (m_failure || count == 0) {
        return;
    }
    QSqlQuery query(QSqlDatabase::database(m_connection, false));
    query.setForwardOnly(true);
    bool isWell = query.prepare(statement);
    for (std::size_t row = 0; isWell && row < count; ++row) {
        const QVariantList values = valuesAt(row);
        for (int index = 0; index < values.size(); ++index) {
            query.bindValue(index, values[index]);
        }
        isWell = query.exec();
        while (isWell && onRow && query.next()) {
            onRow(query);
        }
        isWell = isWell && !query.lastError().isValid();
    }
    if (!isWell) {
        m_failure = errorFrom(query.lastError());
    }
}

} // namespace scalewright
