#pragma once

#include "models/project/JobQueue.h"
#include "views/common/Session.h"

namespace scalewright {

/// Exports catalog entries to a file, and imports them from one.
class CatalogExchange : public QObject {
    Q_OBJECT

public:
    /// Receives a line that says what was done, or why it failed.
    using Report = std::function<void(const Result<std::string>&)>;

    /// `window` is the parent of the questions that it asks.
    CatalogExchange(Session& session, QWidget* window, Report report);

    void exportEntries(const Catalog& entries, const std::string& title);
    /// Reads the file in the background, and asks before it changes an entry that the project has.
    void chooseAndImport();

Q_SIGNALS:
    /// Carries the paths of the file's entries.
    void imported(const std::vector<std::string>& paths);

private:
    void take(const Catalog& incoming);

    Session& m_session;
    QWidget* m_window;
    Report m_report;
    JobQueue m_jobs;
};

} // namespace scalewright
