#pragma once

#include "views/common/Workspace.h"
#include "views/inspector/FormEntries.h"

#include <QScrollArea>

namespace scalewright {

class ParameterField;

/// Forms for any records, made from the parameter table. Their other inputs, and the catalog entries that they refer
/// to, are in panels under "More", of which one is open at a time.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Session& session);

    /// Keeps its fields, and so the focus, if it would show the same ones.
    void inspect(Inspection inspection);

private:
    /// The design, with every part that may be picked and every record that may be edited.
    Design offeredDesign() const;
    void rebuild(const std::vector<FormEntry>& entries, const Design& offered);
    QWidget* makeWidget(const FormEntry& entry, const Design& offered);
    ParameterField* makeField(const FormEntry& entry, const Design& offered);
    void togglePanel(const std::string& path);
    void follow(const FormEntry& link);
    Result<> edit(const QString& label, const Document::Change& change);
    void addDimension(const std::string& groupPath);
    void removeDimension(const std::string& sizePath);
    void addLayerGroup(const std::string& modelPath);
    void removeLayerGroup(const std::string& groupPath);

    Session& m_session;
    Inspection m_inspection;
    std::vector<FormEntry> m_entries;
    /// Parallel to m_entries.
    std::vector<QWidget*> m_widgets;
    /// The path of the record whose panel is open under "More".
    std::optional<std::string> m_openPanel;
};

} // namespace scalewright
