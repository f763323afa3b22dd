#pragma once

#include "models/fabric/generate/Generators.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QLabel;
class QLineEdit;

namespace scalewright {

class Session;

/// Shows the dialog, and puts the cluster into the option in view or a new one. Returns whether it did.
bool askForNewCluster(QWidget* parent, Session& session);

/// Asks for the few numbers that make a rail-optimized fabric, and shows what they come to.
class NewClusterDialog : public QDialog {
    Q_OBJECT

public:
    NewClusterDialog(QWidget* parent, Catalog catalog, bool optionHasCluster);

    /// These hold once the dialog is accepted.
    const Cluster& cluster() const { return *m_cluster; }
    std::string optionName() const;
    bool makesNewOption() const;

private:
    Result<Cluster> generate() const;
    void preview();

    Catalog m_catalog;
    Result<Cluster> m_cluster;
    QComboBox* m_nodeType;
    QLineEdit* m_nodes;
    QComboBox* m_switchType;
    QLineEdit* m_oversubscription;
    QComboBox* m_transport;
    QCheckBox* m_withStorage;
    QCheckBox* m_asNewOption;
    QLabel* m_summary;
    QDialogButtonBox* m_buttons;
};

} // namespace scalewright
