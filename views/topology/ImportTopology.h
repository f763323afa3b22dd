#pragma once

#include "views/evidence/Importer.h"

#include <QPointer>

#include <deque>

namespace scalewright {

class ImportTopologyDialog;

/// Takes the topology files that the importer reads, asks about each in turn, and draws it as one edit.
class ImportTopology : public QObject {
    Q_OBJECT

public:
    ImportTopology(Session& session, Importer& importer, QWidget* window);

    void chooseFile();

Q_SIGNALS:
    /// The parameter path of the cluster.
    void drawn(const QString& path);

private:
    void askAboutNext();
    void draw(const ImportTopologyDialog& dialog, const QString& name);

    Session& m_session;
    Importer& m_importer;
    QWidget* m_window;
    std::deque<std::pair<SharedEvidenceFile, QString>> m_waiting;
    QPointer<QDialog> m_dialog;
};

} // namespace scalewright
