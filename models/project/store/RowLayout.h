#pragma once

#include "models/core/Units.h"
#include "models/project/store/Database.h"

#include <QSqlQuery>
#include <QStringList>

#include <cmath>
#include <functional>
#include <optional>

// How a list of records lies in a table of its own, written once for creating, storing and loading.

namespace scalewright {

template <class T>
QVariant storedValue(const T& value) {
    if constexpr (requires { value.has_value(); }) {
        return value ? storedValue(*value) : QVariant();
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.empty() ? QVariant() : QString::fromStdString(value);
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<qlonglong>(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return value;
    } else {
        return value.value;
    }
}

/// Returns false for a number that is negative or not finite, which no reader gives.
template <class T>
bool loadValue(const QVariant& stored, T& value) {
    if constexpr (requires { value.has_value(); }) {
        return stored.isNull() || loadValue(stored, value.emplace());
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = stored.toString().toStdString();
        return true;
    } else if constexpr (std::is_integral_v<T>) {
        value = static_cast<T>(stored.toLongLong());
        return stored.toLongLong() >= 0;
    } else if constexpr (std::is_floating_point_v<T>) {
        value = stored.toDouble();
        return std::isfinite(value) && value >= 0;
    } else {
        return loadValue(stored, value.value);
    }
}

/// A row is keyed by its file's `sha256`, then by `item`, and in a list within a record by `row`. Both count from 1.
template <class Record>
class RowLayout {
public:
    explicit RowLayout(QString table) : m_table(std::move(table)) {}

    /// `path` leads from the record to the value, through members.
    template <class... Members>
    RowLayout& column(const char* name, Members... path) {
        using Member = std::remove_cvref_t<decltype((std::declval<Record&>().*....*path))>;
        m_columns.push_back(
            {name, typeOf<Member>(), [=](const Record& record) { return storedValue((record.*....*path)); },
             [=](const QVariant& stored, Record& record) { return loadValue(stored, (record.*....*path)); }});
        return *this;
    }

    /// A list within the record: `rowsOf` gives it, and `take` puts it back.
    template <class Item, class RowsOf, class Take>
    RowLayout& list(const RowLayout<Item>& layout, RowsOf rowsOf, Take take) {
        m_lists.push_back({[=](Database& database) { layout.create(database, true); },
                           [=](Database& database, const QVariantList& key, const Record& record) {
                               layout.store(database, key, rowsOf(record));
                           },
                           [=](Database& database, const QVariantList& key, Record& record) {
                               std::vector<Item> items;
                               return layout.load(database, key, items) && take(std::move(items), record);
                           }});
        return *this;
    }

    template <class Item, class Owner>
    RowLayout& list(const RowLayout<Item>& layout, std::vector<Item> Owner::* member) {
        return list(layout, std::mem_fn(member), [=](std::vector<Item>&& items, Record& record) {
            record.*member = std::move(items);
            return true;
        });
    }

    void create(Database& database, bool isNested = false) const {
        QStringList columns;
        for (const StoredColumn& each : m_columns) {
            columns.append(QString("%1 %2").arg(each.name, each.type));
        }
        database.run(
            QString("CREATE TABLE %1 (sha256 TEXT NOT NULL REFERENCES evidence_file ON DELETE CASCADE, "
                    "item INTEGER NOT NULL, %2%3, PRIMARY KEY (sha256, item%4)) WITHOUT ROWID")
                .arg(m_table, isNested ? "row INTEGER NOT NULL, " : "", columns.join(", "), isNested ? ", row" : ""));
        for (const StoredList& each : m_lists) {
            each.create(database);
        }
    }

    /// `key` is the file's hash, and for a list within a record that record's item too.
    template <std::convertible_to<const Record&> Item>
    void store(Database& database, const QVariantList& key, const std::vector<Item>& records) const {
        const auto keyOf = [&](std::size_t index) { return key + QVariantList{static_cast<qlonglong>(index + 1)}; };
        const QString marks = QString("?, ").repeated(key.size() + std::ssize(m_columns)) + "?";
        database.runForEach(QString("INSERT INTO %1 VALUES (%2)").arg(m_table, marks), records.size(),
                            [&](std::size_t index) {
                                QVariantList values = keyOf(index);
                                for (const StoredColumn& each : m_columns) {
                                    values.append(each.get(records[index]));
                                }
                                return values;
                            });
        for (const StoredList& each : m_lists) {
            for (std::size_t index = 0; index < records.size(); ++index) {
                each.store(database, keyOf(index), records[index]);
            }
        }
    }

    /// Returns false if a row is not one that a reader could have given.
    bool load(Database& database, const QVariantList& key, std::vector<Record>& records) const {
        bool isSound = true;
        const bool isNested = key.size() > 1;
        database.select(QString("SELECT * FROM %1 WHERE sha256 = ? %2")
                            .arg(m_table, isNested ? "AND item = ? ORDER BY row" : "ORDER BY item"),
                        key, [&](const QSqlQuery& row) {
                            Record& record = records.emplace_back();
                            auto place = static_cast<int>(key.size());
                            for (const StoredColumn& each : m_columns) {
                                isSound = each.set(row.value(++place), record) && isSound;
                            }
                            for (const StoredList& each : m_lists) {
                                isSound = each.load(database, key + QVariantList{row.value(1)}, record) && isSound;
                            }
                        });
        return isSound;
    }

private:
    struct StoredColumn {
        const char* name;
        const char* type;
        std::function<QVariant(const Record&)> get;
        std::function<bool(const QVariant&, Record&)> set;
    };

    struct StoredList {
        std::function<void(Database&)> create;
        std::function<void(Database&, const QVariantList&, const Record&)> store;
        std::function<bool(Database&, const QVariantList&, Record&)> load;
    };

    template <class Value>
    static const char* typeOf() {
        if constexpr (requires(Value value) { value.has_value(); }) {
            return typeOf<typename Value::value_type>();
        } else if constexpr (std::is_same_v<Value, std::string>) {
            return "TEXT";
        } else {
            return std::is_integral_v<Value> ? "INTEGER" : "REAL";
        }
    }

    QString m_table;
    std::vector<StoredColumn> m_columns;
    std::vector<StoredList> m_lists;
};

} // namespace scalewright
