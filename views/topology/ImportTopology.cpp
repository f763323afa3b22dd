#include "views/topology/ImportTopology.h"

#include "views/topology/ImportTopologyDialog.h"

#include <QFileDialog>
#include <QFileInfo>

namespace scalewright {

ImportTopology::ImportTopology(Session& session, Importer& importer, QWidget* window)
    : QObject(window), m_session(session), m_importer(importer), m_window(window) {
    connect(&importer, &Importer::topologyRead, this, [this](const SharedEvidenceFile& file, const QString& name) {
        m_waiting.emplace_back(file, name);
        askAboutNext();
    });
    connect(&session.document(), &Document::replaced, this, [this] {
        m_waiting.clear();
        if (m_dialog) {
            m_dialog->reject();
        }
    });
}

void ImportTopology::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        m_window, tr("Import a Slurm topology, or the output of ibnetdiscover, iblinkinfo or nvidia-smi topo -m"));
    if (!path.isEmpty()) {
        m_importer.importFiles({path});
    }
}

void ImportTopology::askAboutNext() {
    if (m_dialog || m_waiting.empty()) {
        return;
    }
    const QString name = m_waiting.front().second;
    auto* dialog = new ImportTopologyDialog(m_window, m_session, m_waiting.front().first, name);
    m_waiting.pop_front();
    m_dialog = dialog;
    connect(dialog, &QDialog::finished, this, [this, dialog, name](int result) {
        if (result == QDialog::Accepted) {
            draw(*dialog, name);
        }
        dialog->deleteLater();
        m_dialog.clear();
        askAboutNext();
    });
    dialog->open();
}

void ImportTopology::draw(const ImportTopologyDialog& dialog, const QString& name) {
    std::string id = m_session.option().id;
    const bool isDrawn = m_session.edit(tr("Import Topology"), [&](Design& design) {
        id = placeImported(design, dialog.imported(), id, dialog.target(),
                           QFileInfo(name).completeBaseName().toStdString());
        return Result<>();
    });
    if (isDrawn) {
        m_session.showOption(id);
        Q_EMIT drawn(qText(pathOf(m_session.option()) + ".cluster"));
        Q_EMIT m_session.notice(tr("Imported %1.").arg(name));
    }
}

} // namespace scalewright
