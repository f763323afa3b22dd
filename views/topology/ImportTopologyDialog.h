#pragma once

#include "models/fabric/import/ImportedCluster.h"
#include "views/common/Session.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QDialogButtonBox;
class QFormLayout;
class QLabel;

namespace scalewright {

class TableView;

/// Asks for what a topology file does not say, and shows the groups that it would become.
class ImportTopologyDialog : public QDialog {
    Q_OBJECT

public:
    ImportTopologyDialog(QWidget* parent, const Session& session, SharedEvidenceFile file, const QString& name);

    /// These require that the dialog was accepted.
    const ImportedCluster& imported() const { return *m_imported; }
    ImportTarget target() const;

private:
    using Answer = std::function<Result<>(ImportAnswers&)>;

    void addQuestions();
    void askForPart(ImportQuestion question, const QString& label, const QString& help, std::string_view listKey,
                    std::string ImportAnswers::* answer);
    void askForNumber(ImportQuestion question, const QString& label, const QString& help, const QString& start);
    void askWhether(ImportQuestion question, const QString& label, const QString& help, bool ImportAnswers::* answer);
    void startPreview();
    void showPreview(Result<ImportedCluster> imported);

    SharedEvidenceFile m_file;
    std::string m_name;
    Theme m_theme;
    Catalog m_catalog;
    Cluster m_present;
    ImportAnswers m_suggested;
    /// Each reads one field.
    std::vector<Answer> m_answers;
    Result<ImportedCluster> m_imported;
    QFormLayout* m_form;
    QCheckBox* m_asNewOption;
    QLabel* m_summary;
    TableView* m_groups;
    QLabel* m_notes;
    QLabel* m_faults;
    QLabel* m_irregularHeading;
    QLabel* m_irregular;
    QDialogButtonBox* m_buttons;
    JobQueue m_previews;
};

} // namespace scalewright
