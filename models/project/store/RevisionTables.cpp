#include "models/project/store/RevisionTables.h"

#include <QSqlQuery>

namespace scalewright {

void createRevisionTables(Database& database) {
    database.run(R"(CREATE TABLE revision (
        id TEXT PRIMARY KEY, made_at TEXT NOT NULL, program_version TEXT NOT NULL, verdict TEXT NOT NULL,
        design TEXT NOT NULL, results TEXT NOT NULL, pdf BLOB NOT NULL))");
    database.run(R"(CREATE TABLE revision_figure (
        revision TEXT NOT NULL REFERENCES revision ON DELETE CASCADE, number INTEGER NOT NULL,
        option_id TEXT, option TEXT, figure TEXT, text TEXT, PRIMARY KEY (revision, number)))");
    database.run(R"(CREATE TABLE revision_file (
        revision TEXT NOT NULL REFERENCES revision ON DELETE CASCADE, sha256 TEXT NOT NULL,
        PRIMARY KEY (revision, sha256)))");
}

void storeRevision(Database& database, const Revision& revision) {
    const auto stored = [](const std::string& text) { return QVariant(QString::fromStdString(text)); };
    const QVariant id = stored(revision.id);
    if (!database.valueOf("SELECT id FROM revision WHERE id = ?", {id}).isNull()) {
        return;
    }
    database.run("INSERT INTO revision VALUES (?, ?, ?, ?, ?, ?, ?)",
                 {id, stored(revision.madeAt), stored(revision.programVersion), stored(revision.verdict),
                  stored(revision.designJson), stored(revision.resultsJson), revision.pdf});
    database.runForEach("INSERT INTO revision_figure VALUES (?, ?, ?, ?, ?, ?)", revision.figures.size(),
                        [&](std::size_t index) {
                            const FrozenFigure& figure = revision.figures[index];
                            return QVariantList{id,
                                                static_cast<qlonglong>(index) + 1,
                                                stored(figure.optionId),
                                                stored(figure.option),
                                                stored(figure.label),
                                                stored(figure.text)};
                        });
    for (const std::string& sha256 : revision.files) {
        database.run("INSERT OR IGNORE INTO revision_file VALUES (?, ?)", {id, stored(sha256)});
    }
}

std::vector<SharedRevision> loadRevisions(Database& database) {
    const auto textAt = [](const QSqlQuery& row, int column) { return row.value(column).toString().toStdString(); };
    std::vector<SharedRevision> revisions;
    database.select(
        "SELECT id, made_at, program_version, verdict, design, results, pdf FROM revision ORDER BY made_at, rowid", {},
        [&](const QSqlQuery& row) {
            Revision revision{textAt(row, 0),
                              textAt(row, 1),
                              textAt(row, 2),
                              textAt(row, 3),
                              textAt(row, 4),
                              textAt(row, 5),
                              {},
                              {},
                              row.value(6).toByteArray()};
            database.select(
                "SELECT option_id, option, figure, text FROM revision_figure WHERE revision = ? ORDER BY number",
                {row.value(0)}, [&](const QSqlQuery& figure) {
                    revision.figures.push_back(
                        {textAt(figure, 0), textAt(figure, 1), textAt(figure, 2), textAt(figure, 3)});
                });
            database.select("SELECT sha256 FROM revision_file WHERE revision = ? ORDER BY rowid", {row.value(0)},
                            [&](const QSqlQuery& file) { revision.files.push_back(textAt(file, 0)); });
            revisions.push_back(std::make_shared<const Revision>(std::move(revision)));
        });
    return revisions;
}

} // namespace scalewright
