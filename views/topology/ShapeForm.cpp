#include "views/topology/ShapeForm.h"

#include "models/core/Ids.h"
#include "models/design/catalog/Protocols.h"
#include "models/fabric/generate/SpecFields.h"
#include "models/project/BuiltIn.h"
#include "views/common/PartChoices.h"
#include "views/common/Style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include <algorithm>

namespace scalewright {
namespace {

QComboBox* makePartList(const QString& name, const Catalog& catalog, std::string_view key, const std::string& chosen) {
    auto* list = new QComboBox;
    list->setAccessibleName(name);
    addParts(*list, catalog, key);
    list->setCurrentIndex(list->findData(qText(chosen)));
    return list;
}

std::string chosenId(const QComboBox* list) {
    return list->currentData().toString().toStdString();
}

const std::string& palettePart(GroupKind kind) {
    return std::ranges::find(builtInLibrary().clusterPalette.groups, kind, &Group::kind)->part;
}

} // namespace

ShapeForm::ShapeForm(const Catalog& catalog)
    : m_catalog(catalog), m_form(new QFormLayout(this)),
      m_nodeType(makePartList(tr("Node type"), catalog, "nodes", palettePart(GroupKind::Node))),
      m_switchType(makePartList(tr("Switch"), catalog, "switches", palettePart(GroupKind::Switch))),
      m_transport(makePartList(tr("Transport"), catalog, "transports", builtInLibrary().clusterPalette.transport)),
      m_withStorage(new QCheckBox(tr("Add s&torage, on a network of its own"))),
      m_storageType(palettePart(GroupKind::Storage)) {
    m_form->setContentsMargins({});
    m_form->setSpacing(gap);
    m_form->addRow(tr("Node t&ype"), m_nodeType);
    m_form->addRow(tr("&Switch"), m_switchType);
    m_form->addRow(tr("T&ransport"), m_transport);
    for (const SpecField& field : specFields()) {
        auto* line = m_fields.emplace_back(new QLineEdit);
        line->setAccessibleName(qText(field.rule.label));
        line->setToolTip(plainToolTip(qText(field.rule.help) + '.'));
        line->setPlaceholderText(qText(field.whenEmpty));
        m_form->addRow(qText(field.rule.label), line);
    }
    m_form->addRow(m_withStorage);
    m_withStorage->setChecked(true);
    m_withStorage->setToolTip(
        tr("An appliance for every 64 nodes, and switches that join them all. The nodes need a storage NIC."));
    fieldWithKey("nodes").setText("128");
    setFocusProxy(&fieldWithKey("nodes"));

    connect(m_nodeType, &QComboBox::currentIndexChanged, this, &ShapeForm::followSwitch);
    connect(m_switchType, &QComboBox::currentIndexChanged, this, &ShapeForm::followSwitch);
    for (const QComboBox* list : {m_nodeType, m_switchType, m_transport}) {
        connect(list, &QComboBox::currentIndexChanged, this, &ShapeForm::refresh);
    }
    for (const QLineEdit* field : m_fields) {
        connect(field, &QLineEdit::textChanged, this, &ShapeForm::refresh);
    }
    connect(m_withStorage, &QCheckBox::toggled, this, &ShapeForm::refresh);
}

void ShapeForm::startFrom(const FabricSpec& spec) {
    const QSignalBlocker quiet(this);
    for (const auto& [list, id] : {std::pair(m_nodeType, spec.nodeType), std::pair(m_switchType, spec.switchType),
                                   std::pair(m_transport, spec.transport)}) {
        list->setCurrentIndex(id.empty() ? list->currentIndex() : list->findData(qText(id)));
    }
    const auto fill = [&](std::string_view key, double value, double whenEmpty) {
        fieldWithKey(key).setText(value == whenEmpty ? QString() : QString::number(value, 'g', 9));
    };
    fill("nodes", real(spec.nodes), 0);
    fill("oversubscription", spec.oversubscription, 1);
    fill("spine-oversubscription", spec.spineOversubscription, 1);
    fill("planes", real(spec.planes), 0);
    fill("dimensions", real(spec.torusDimensions), 0);
    m_withStorage->setChecked(!spec.storageType.empty());
    m_storageType = spec.storageType.empty() ? m_storageType : spec.storageType;
}

/// A torus has no switches, so its transport follows the NICs.
void ShapeForm::followSwitch() {
    const Protocol protocol = m_topology == Topology::Torus
                                  ? partOf(GroupKind::Node, chosenId(m_nodeType), m_catalog).protocol
                                  : findById(m_catalog.switches, chosenId(m_switchType))->protocol;
    const NodeType& node = *findById(m_catalog.nodes, chosenId(m_nodeType));
    const NicType* nic = findById(m_catalog.nics, node.nic);
    const std::string platform = m_topology == Topology::Torus || nic == nullptr
                                     ? ""
                                     : platformOf(*findById(m_catalog.switches, chosenId(m_switchType)), *nic);
    const std::string kept = platform.empty() ? chosenId(m_transport) : "";
    m_transport->setCurrentIndex(m_transport->findData(qText(transportFor(protocol, kept, m_catalog, platform))));
}

void ShapeForm::setTopology(Topology topology) {
    m_topology = topology;
    followSwitch();
    const auto hasDomains = [](const NodeType& node) { return node.scaleUpNodes > 1; };
    const auto first = std::ranges::find_if(m_catalog.nodes, hasDomains);
    if (topology == Topology::RackScale && first != m_catalog.nodes.end() &&
        !hasDomains(*findById(m_catalog.nodes, chosenId(m_nodeType)))) {
        m_nodeType->setCurrentIndex(m_nodeType->findData(qText(first->id)));
        if (QLineEdit& nodes = fieldWithKey("nodes"); !nodes.isModified()) {
            nodes.setText(QString::number(8 * first->scaleUpNodes));
        }
    }
    refresh();
}

Result<FabricSpec> ShapeForm::spec() const {
    FabricSpec spec{m_topology, chosenId(m_nodeType), chosenId(m_switchType), chosenId(m_transport)};
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const SpecField& field = specFields()[index];
        if (field.appliesTo(m_topology) && m_fields[index]->isEnabled()) {
            if (const auto read = field.read(m_fields[index]->text().toStdString(), spec); !read) {
                return fail("{}: {}", field.rule.label, read.error().message);
            }
        }
    }
    if (m_withStorage->isEnabled() && m_withStorage->isChecked()) {
        spec.storageType = m_storageType;
    }
    return spec;
}

void ShapeForm::refresh() {
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        m_form->setRowVisible(m_fields[index], specFields()[index].appliesTo(m_topology));
    }
    const bool isTorus = m_topology == Topology::Torus;
    const bool hasShape = isTorus && !fieldWithKey("shape").text().trimmed().isEmpty();
    fieldWithKey("nodes").setEnabled(!hasShape);
    fieldWithKey("dimensions").setEnabled(!hasShape);
    m_withStorage->setEnabled(findById(m_catalog.nodes, chosenId(m_nodeType))->storageNics > 0);
    m_switchType->setEnabled(!isTorus || (m_withStorage->isEnabled() && m_withStorage->isChecked()));
    Q_EMIT changed();
}

QLineEdit& ShapeForm::fieldWithKey(std::string_view key) const {
    const auto found = std::ranges::find(specFields(), key, [](const SpecField& field) { return field.rule.key; });
    return *m_fields.at(static_cast<std::size_t>(found - specFields().begin()));
}

} // namespace scalewright
