#pragma once

#include "models/core/Result.h"
#include "models/design/Design.h"
#include "models/project/JobQueue.h"

#include <QDialog>

#include <string>

class QCheckBox;
class QDialogButtonBox;
class QLabel;
class QListWidget;

namespace scalewright {

class Session;
class ShapeForm;
struct FabricSpec;

/// Shows the dialog, and puts the cluster into the option in view or a new one. Returns whether it did.
bool askForNewCluster(QWidget* parent, Session& session);

/// Offers the generators and the templates, and shows the chosen cluster's counts, price and power.
class NewClusterDialog : public QDialog {
    Q_OBJECT

public:
    NewClusterDialog(QWidget* parent, Catalog catalog, bool optionHasCluster);

    /// Shows the shape, the parts and the numbers of a cluster that is drawn.
    void startFrom(const FabricSpec& spec);

    /// These require that the dialog was accepted.
    const Cluster& cluster() const { return *m_cluster; }
    /// The parts that were offered, and the templates' own.
    const Catalog& catalog() const { return m_catalog; }
    /// A name from the size, the GPU and the shape. It leaves the size out if `isFleet`.
    std::string optionName(bool isFleet) const;
    bool makesNewOption() const;

private:
    void listChoices();
    /// Null if a shape is chosen.
    const Design* chosenTemplate() const;
    void showChoice();
    void preview();

    Catalog m_catalog;
    Result<Cluster> m_cluster;
    QListWidget* m_choices;
    QLabel* m_title;
    QLabel* m_description;
    ShapeForm* m_shape;
    QLabel* m_counts;
    QLabel* m_totals;
    QCheckBox* m_asNewOption;
    QDialogButtonBox* m_buttons;
    JobQueue m_jobs;
};

} // namespace scalewright
