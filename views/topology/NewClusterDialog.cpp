#include "views/topology/NewClusterDialog.h"

#include "models/design/Ids.h"
#include "models/design/Parameters.h"
#include "models/design/QuantityText.h"
#include "models/design/ValueText.h"
#include "models/fabric/generate/StorageNetwork.h"
#include "models/project/BuiltIn.h"
#include "views/common/Session.h"
#include "views/common/Style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <fmt/ranges.h>

#include <algorithm>

namespace scalewright {
namespace {

template <class Part>
QComboBox* makePartList(const std::vector<Part>& parts, const std::string& chosen) {
    auto* list = new QComboBox;
    for (const Part& part : parts) {
        list->addItem(qText(labelOf(part)), qText(part.id));
    }
    list->setCurrentIndex(list->findData(qText(chosen)));
    return list;
}

std::string chosenId(const QComboBox* list) {
    return list->currentData().toString().toStdString();
}

const Group& paletteGroup(GroupKind kind) {
    return *std::ranges::find(builtInLibrary().clusterPalette.groups, kind, &Group::kind);
}

Result<double> typedNumber(const QLineEdit* field, const Parameter& rule) {
    const auto value = parseValue(rule, field->text().remove(":1").toStdString());
    return value ? Result<double>(std::get<double>(*value)) : fail("{}: {}", rule.label, value.error().message);
}

std::string summaryOf(const Cluster& cluster) {
    std::vector<std::string> counts;
    counts.reserve(cluster.groups.size());
    for (const Group& group : cluster.groups) {
        counts.push_back(fmt::format("{}: {}", group.name, countText(group.count())));
    }
    return fmt::format("{}", fmt::join(counts, ",  "));
}

} // namespace

NewClusterDialog::NewClusterDialog(QWidget* parent, Catalog catalog, bool optionHasCluster)
    : QDialog(parent), m_catalog(std::move(catalog)),
      m_nodeType(makePartList(m_catalog.nodes, paletteGroup(GroupKind::Node).part)), m_nodes(new QLineEdit("128")),
      m_switchType(makePartList(m_catalog.switches, paletteGroup(GroupKind::Switch).part)),
      m_oversubscription(new QLineEdit("1")),
      m_transport(makePartList(m_catalog.transports, builtInLibrary().clusterPalette.transport)),
      m_withStorage(new QCheckBox(tr("Add s&torage, on a network of its own"))),
      m_asNewOption(new QCheckBox(tr("&Keep the present cluster, and add this one as a new option"))),
      m_summary(makeLabel(LabelRole::Body)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("New cluster"));
    setMinimumWidth(480);
    m_nodes->setAccessibleName(tr("Nodes"));
    m_oversubscription->setAccessibleName(tr("Oversubscription"));
    m_oversubscription->setToolTip(tr("Leaf ports down for each one up. 1 is non-blocking."));
    m_summary->setMinimumHeight(60);
    m_withStorage->setChecked(true);
    m_asNewOption->setChecked(optionHasCluster);
    m_buttons->button(QDialogButtonBox::Ok)->setText(tr("Create"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
    form->setSpacing(gap);
    form->addRow(makeLabel(LabelRole::Heading, tr("A rail-optimized fabric")));
    form->addRow(tr("Node t&ype"), m_nodeType);
    form->addRow(tr("&Nodes"), m_nodes);
    form->addRow(tr("&Switch"), m_switchType);
    form->addRow(tr("&Oversubscription"), m_oversubscription);
    form->addRow(tr("T&ransport"), m_transport);
    form->addRow(m_withStorage);
    form->addRow(m_asNewOption);
    form->addRow(m_summary);
    form->addRow(m_buttons);
    m_asNewOption->setVisible(optionHasCluster);

    for (const QComboBox* list : {m_nodeType, m_switchType, m_transport}) {
        connect(list, &QComboBox::currentIndexChanged, this, &NewClusterDialog::preview);
    }
    for (const QLineEdit* field : {m_nodes, m_oversubscription}) {
        connect(field, &QLineEdit::textChanged, this, &NewClusterDialog::preview);
    }
    connect(m_withStorage, &QCheckBox::toggled, this, &NewClusterDialog::preview);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    preview();
}

std::string NewClusterDialog::optionName() const {
    const NodeType& node = *findById(m_catalog.nodes, chosenId(m_nodeType));
    const std::string& gpu = labelOf(*findById(m_catalog.accelerators, node.accelerator));
    return fmt::format("{} {}", countText(m_cluster->nodeCount() * node.gpus), gpu.substr(0, gpu.find(' ')));
}

bool NewClusterDialog::makesNewOption() const {
    return m_asNewOption->isChecked();
}

Result<Cluster> NewClusterDialog::generate() const {
    const auto nodes =
        typedNumber(m_nodes, {.label = "Nodes", .kind = ValueKind::WholeNumber, .min = 1, .max = real(maxGpus)});
    const auto taper = typedNumber(m_oversubscription, {.label = "Oversubscription", .min = 1, .max = 64});
    if (!nodes || !taper) {
        return passOn(nodes ? taper : nodes);
    }
    auto cluster = buildRailOptimized(
        {chosenId(m_nodeType), chosenId(m_switchType), chosenId(m_transport), static_cast<Count>(*nodes), *taper},
        m_catalog);
    if (!cluster || !m_withStorage->isChecked()) {
        return cluster;
    }
    return withStorageNetwork(*cluster, paletteGroup(GroupKind::Storage).part, m_catalog);
}

void NewClusterDialog::preview() {
    m_cluster = generate();
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(m_cluster.has_value());
    m_summary->setText(qText(m_cluster ? fmt::format("{}\n{}", optionName(), summaryOf(*m_cluster))
                                       : capitalised(m_cluster.error().message)));
}

bool askForNewCluster(QWidget* parent, Session& session) {
    const Catalog offered = offeredParts(session.design(), builtInLibrary().catalog);
    NewClusterDialog dialog(parent, offered, !session.option().cluster.groups.empty());
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    std::string id = session.option().id;
    const bool isMade = session.edit(NewClusterDialog::tr("New Cluster"), [&](Design& design) {
        if (dialog.makesNewOption()) {
            id = unusedId(design.options, "option");
            design.options.push_back({.id = id, .workload = session.option().workload});
        }
        Option& option = *findById(design.options, id);
        option.name.clear();
        option.name = unusedName(design.options, dialog.optionName());
        option.ranks = 0;
        option.cluster = dialog.cluster();
        return Result<>();
    });
    if (isMade) {
        session.showOption(id);
    }
    return isMade;
}

} // namespace scalewright
