#include "views/inspector/Inspector.h"

#include "models/core/Ids.h"
#include "models/project/BuiltIn.h"
#include "models/schema/ValueText.h"
#include "views/common/Style.h"
#include "views/common/Typing.h"
#include "views/inspector/ParameterField.h"
#include "views/inspector/SourceDialog.h"

#include <QApplication>
#include <QBoxLayout>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>

#include <algorithm>

namespace scalewright {
namespace {

constexpr int inspectorWidth = 310;

/// The group of an option that a path lies within.
Group& groupAt(Option& option, const std::string& path) {
    return *std::ranges::find_if(option.cluster.groups, [&](const Group& group) {
        return isWithin(path, fmt::format("{}.cluster.groups.{}", pathOf(option), group.id));
    });
}

/// The model that a path names or lies within.
TransformerShape& modelAt(Design& design, const std::string& path) {
    Workload& workload =
        *std::ranges::find_if(design.workloads, [&](const Workload& each) { return isWithin(path, pathOf(each)); });
    const auto phase = std::ranges::find_if(workload.phases, [&](const Phase& each) {
        return isWithin(path, fmt::format("{}.phases.{}", pathOf(workload), each.id));
    });
    return phase == workload.phases.end() ? workload.service.model : phase->model;
}

} // namespace

Inspector::Inspector(Session& session) : m_session(session) {
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(inspectorWidth);
}

Design Inspector::offeredDesign() const {
    Design offered = m_session.design();
    offered.catalog = offeredParts(offered, builtInLibrary().catalog);
    if (m_inspection.prepare) {
        m_inspection.prepare(offered);
    }
    return offered;
}

void Inspector::inspect(Inspection inspection) {
    if (inspection.paths.empty() || m_inspection.paths.empty() || inspection.paths[0] != m_inspection.paths[0]) {
        m_openPanel.reset();
    }
    m_inspection = std::move(inspection);
    const Design offered = offeredDesign();
    const std::vector<FormEntry> entries = formEntries(offered, m_inspection, m_openPanel);
    const auto isSameLine = [](const FormEntry& a, const FormEntry& b) {
        return a.kind == b.kind && a.path == b.path && (a.label == b.label || a.kind == FormEntry::Kind::Note);
    };
    if (!widget() || !std::ranges::equal(entries, m_entries, isSameLine)) {
        rebuild(entries, offered);
    }
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        if (auto* field = qobject_cast<ParameterField*>(m_widgets[index])) {
            field->display(*findParameter(offered, m_entries[index].path), offered);
        } else if (entries[index].kind == FormEntry::Kind::Note) {
            static_cast<QLabel*>(m_widgets[index])->setText(qText(entries[index].label));
            m_widgets[index]->setVisible(!entries[index].label.empty());
        }
    }
}

void Inspector::rebuild(const std::vector<FormEntry>& entries, const Design& offered) {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusedName = focused && isAncestorOf(focused) ? focused->objectName() : QString();
    if (QWidget* old = widget()) {
        // A field that loses the focus now must not commit its text to a record that may be gone.
        for (QWidget* child : old->findChildren<QWidget*>()) {
            child->blockSignals(true);
        }
        takeWidget()->deleteLater();
    }

    auto* form = new QWidget;
    form->setObjectName("inspectorForm");
    auto* lines = new QVBoxLayout(form);
    lines->setContentsMargins(2 * gap, gap / 2, gap * 3 / 2, 2 * gap);
    lines->setSpacing(gap * 3 / 4);
    m_entries = entries;
    m_widgets.clear();
    for (const FormEntry& entry : entries) {
        if (entry.kind == FormEntry::Kind::Heading) {
            lines->addSpacing(gap);
        }
        m_widgets.push_back(makeWidget(entry, offered));
        lines->addWidget(m_widgets.back(), 0,
                         m_widgets.back()->property("role") == "link" ? Qt::AlignLeft : Qt::Alignment());
    }
    lines->addStretch();
    setWidget(form);
    if (auto* same = focusedName.isEmpty() ? nullptr : form->findChild<QWidget*>(focusedName)) {
        same->setFocus();
        ensureWidgetVisible(same);
    }
}

QWidget* Inspector::makeWidget(const FormEntry& entry, const Design& offered) {
    using Kind = FormEntry::Kind;
    if (entry.kind == Kind::Heading || entry.kind == Kind::Note) {
        return makeLabel(entry.kind == Kind::Heading ? LabelRole::Heading : LabelRole::Muted, qText(entry.label));
    }
    if (entry.kind == Kind::Field || entry.kind == Kind::Dimension) {
        return makeField(entry, offered);
    }
    QPushButton* button = makeLink(withoutMnemonics(qText(entry.label)), {});
    button->setObjectName(qText(entry.path + " " + entry.label));
    if (entry.kind == Kind::Panel) {
        button->setProperty("role", "panel");
        button->setAccessibleName(tr("More: %1").arg(qText(entry.label)));
        button->setText((entry.path == m_openPanel ? "−  " : "+  ") + button->text());
        button->setCheckable(true);
        button->setChecked(entry.path == m_openPanel);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    connect(button, &QPushButton::clicked, this, [this, entry] { follow(entry); });
    return button;
}

void Inspector::togglePanel(const std::string& path) {
    commitTyping();
    m_openPanel = path == m_openPanel ? std::nullopt : std::optional(path);
    inspect(m_inspection);
    // An opened panel is scrolled to the top, as far as the form allows.
    for (const QPushButton* head : widget()->findChildren<QPushButton*>()) {
        if (head->isChecked()) {
            verticalScrollBar()->setValue(head->y() - gap);
        }
    }
}

void Inspector::follow(const FormEntry& link) {
    using Kind = FormEntry::Kind;
    if (link.kind == Kind::Panel) {
        togglePanel(link.path);
    } else if (link.kind == Kind::AddLayerGroup) {
        addLayerGroup(link.path);
    } else if (link.kind == Kind::RemoveLayerGroup) {
        removeLayerGroup(link.path);
    } else {
        addDimension(link.path);
    }
}

ParameterField* Inspector::makeField(const FormEntry& entry, const Design& offered) {
    const std::string path = entry.path;
    const QString label = qText(entry.label);
    auto* field = new ParameterField(*findParameter(offered, path), label, [this, path, label](const Value& value) {
        return edit(tr("Change %1").arg(label), [&](Design& design) { return setValue(design, path, value); });
    });
    // Its tick boxes must be made before the next field is, to take their place in the tab order.
    field->display(*findParameter(offered, path), offered);
    connect(field, &ParameterField::sourceRequested, this, [this, path] {
        askForSource(this, *findParameter(offeredDesign(), path), [this, path](const Provenance& provenance) {
            return edit(tr("Change Source"), [&](Design& design) { return setProvenance(design, path, provenance); });
        });
    });
    if (entry.kind == FormEntry::Kind::Dimension) {
        connect(field->addButton("×", tr("Remove this dimension")), &QToolButton::clicked, this,
                [this, path] { removeDimension(path); });
    }
    return field;
}

Result<> Inspector::edit(const QString& label, const Document::Change& change) {
    return m_session.document().edit(label, [&](Design& design) {
        if (m_inspection.prepare) {
            m_inspection.prepare(design);
        }
        return change(design);
    });
}

void Inspector::addDimension(const std::string& groupPath) {
    const std::string name =
        QInputDialog::getText(this, tr("Add a dimension"), tr("Its name, such as pod, unit or rail:"))
            .trimmed()
            .toStdString();
    if (name.empty()) {
        return;
    }
    m_session.edit(tr("Add Dimension"), [&](Design& design) -> Result<> {
        std::vector<Dimension>& dimensions = groupAt(m_session.optionIn(design), groupPath).dimensions;
        if (!isValidId(name) || findById(dimensions, name)) {
            return fail("A dimension needs a name of its own, made of letters, digits, '-' and '_'.");
        }
        dimensions.insert(dimensions.begin(), {name, 1});
        return {};
    });
}

void Inspector::removeDimension(const std::string& sizePath) {
    m_session.edit(tr("Remove Dimension"), [&](Design& design) {
        std::erase_if(groupAt(m_session.optionIn(design), sizePath).dimensions, [&](const Dimension& dimension) {
            return sizePath.ends_with(fmt::format(".dimensions.{}.size", dimension.id));
        });
        return Result<>();
    });
}

void Inspector::addLayerGroup(const std::string& modelPath) {
    m_session.edit(tr("Add Layer Group"), [&](Design& design) {
        TransformerShape& model = modelAt(design, modelPath);
        Count grouped = 0;
        for (const LayerGroup& group : model.groups) {
            grouped += group.layers;
        }
        // If every layer has a group already, the largest gives one up.
        if (const auto largest = std::ranges::max_element(model.groups, {}, &LayerGroup::layers);
            grouped >= model.layers && largest->layers > 1) {
            --largest->layers;
        }
        model.groups.push_back({.id = unusedId(model.groups, "layers"), .attention = model.attention});
        return Result<>();
    });
}

void Inspector::removeLayerGroup(const std::string& groupPath) {
    m_session.edit(tr("Remove Layer Group"), [&](Design& design) {
        std::erase_if(modelAt(design, groupPath).groups,
                      [&](const LayerGroup& group) { return groupPath.ends_with(".layer_groups." + group.id); });
        return Result<>();
    });
}

} // namespace scalewright
