#include "models/project/store/RereadEvidence.h"

#include "models/design/json/DesignJson.h"
#include "models/project/BuiltIn.h"
#include "models/project/store/EvidenceTables.h"
#include "models/project/store/ResultNumbers.h"

#include <QSqlQuery>

#include <array>
#include <set>

namespace scalewright {
namespace {

/// The tables that held imported files in format 1, with the number of their columns.
constexpr auto formatOneTables = std::to_array<std::pair<const char*, int>>({{"evidence_file", 3},
                                                                             {"evidence_chunk", 3},
                                                                             {"evidence_warning", 3},
                                                                             {"collective_run", 10},
                                                                             {"collective_timing", 9},
                                                                             {"transfer", 4},
                                                                             {"transfer_point", 7},
                                                                             {"link_matrix", 7},
                                                                             {"link_cell", 7},
                                                                             {"compute_run", 8},
                                                                             {"job", 15},
                                                                             {"job_step", 7},
                                                                             {"serving_run", 11},
                                                                             {"serving_latency", 6},
                                                                             {"device", 10},
                                                                             {"device_sample", 9},
                                                                             {"trace", 11},
                                                                             {"port", 9},
                                                                             {"user_table", 2},
                                                                             {"user_cell", 4}});

using RereadFiles = std::map<std::string, EvidenceFile>;

RereadFiles rereadStoredFiles(Database& database) {
    RereadFiles files;
    database.select("SELECT sha256, byte_count, format FROM evidence_file", {}, [&](const QSqlQuery& row) {
        EvidenceFile file{row.value(0).toString().toStdString(), row.value(1).toLongLong()};
        database.select("SELECT compressed FROM evidence_chunk WHERE sha256 = ? ORDER BY number", {row.value(0)},
                        [&](const QSqlQuery& chunk) { file.chunks.push_back(chunk.value(0).toByteArray()); });
        file.reading = readKeptBytes(file, row.value(2).toString().toStdString());
        files[file.sha256] = file;
    });
    return files;
}

/// Rewrites the designs in one column, where their notes must move. Adds the files to `doubted` whose notes need a
/// look. A design that cannot be read is left for loading to report.
void renumberNotesIn(Database& database, const QString& table, const QString& column, const RereadFiles& files,
                     std::set<std::string>& doubted) {
    std::vector<QVariantList> rewritten;
    database.select(QString("SELECT %1, id FROM %2").arg(column, table), {}, [&](const QSqlQuery& row) {
        auto design = readDesign(row.value(0).toString().toStdString(), builtInLibrary());
        if (!design) {
            return;
        }
        bool hasChanged = false;
        for (EvidenceRef& reference : design->evidence) {
            if (const auto file = files.find(reference.sha256); file != files.end()) {
                const RenumberedNotes renumbered = renumberNotes(database, reference, file->second.reading, *design);
                hasChanged = std::exchange(reference.runs, renumbered.notes) != renumbered.notes || hasChanged;
                if (renumbered.needsCheck) {
                    doubted.insert(reference.sha256);
                }
            }
        }
        if (hasChanged) {
            rewritten.push_back({QString::fromStdString(writeDesign(*design)), row.value(1)});
        }
    });
    database.runForEach(QString("UPDATE %1 SET %2 = ? WHERE id = ?").arg(table, column), rewritten);
}

/// Returns the statements that make the user's indexes and triggers on those tables again.
QStringList dropFormatOneTables(Database& database) {
    QStringList attached;
    for (const auto& [table, columns] : formatOneTables) {
        const bool hasUsersColumns =
            database.valueOf("SELECT count(*) FROM pragma_table_info(?)", {table}).toInt() > columns;
        if (hasUsersColumns) {
            database.run(QString("CREATE TABLE %1_format_1 AS SELECT * FROM %1").arg(table));
        } else {
            database.select("SELECT sql FROM sqlite_master WHERE lower(tbl_name) = ? AND type IN ('index', 'trigger') "
                            "AND sql IS NOT NULL",
                            {table}, [&](const QSqlQuery& row) { attached.append(row.value(0).toString()); });
        }
        database.run(QString("DROP TABLE %1").arg(table));
    }
    return attached;
}

} // namespace

void rereadEvidence(Database& database) {
    RereadFiles files = rereadStoredFiles(database);
    std::set<std::string> doubted;
    renumberNotesIn(database, "design", "json", files, doubted);
    renumberNotesIn(database, "revision", "design", files, doubted);

    Project holder;
    std::vector<std::string> hashes;
    for (auto& [sha256, file] : files) {
        if (doubted.contains(sha256)) {
            file.reading.warnings.emplace_back("this release finds other results in it than the one that imported it; "
                                               "check which are left out, and the ranks entered for them");
        }
        hashes.push_back(sha256);
        holder.files[sha256] = std::make_shared<const EvidenceFile>(std::move(file));
    }
    const QStringList attached = dropFormatOneTables(database);
    createEvidenceTables(database);
    storeFiles(database, holder, hashes);
    // They come last, so that no trigger takes the rows for new imports.
    for (const QString& statement : attached) {
        database.runIfUnique(statement);
    }
}

} // namespace scalewright
