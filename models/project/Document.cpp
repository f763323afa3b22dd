#include "models/project/Document.h"

#include "models/decision/sizing/ApplyRules.h"
#include "models/design/OptionSize.h"
#include "models/design/demand/DemandEdits.h"
#include "models/design/inputs/Parameters.h"
#include "models/design/inputs/Validation.h"
#include "models/design/workload/ModelNames.h"
#include "models/project/BuiltIn.h"
#include "models/project/files/InputFiles.h"
#include "models/project/store/ProjectStore.h"
#include "models/schema/ValueText.h"

#include <QFileInfo>

namespace scalewright {

/// A design is small, so a command holds a whole one and swaps it with the current design to undo or redo.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, Design next, const QString& label, int gesture)
        : QUndoCommand(label), m_document(document), m_other(std::move(next)), m_gesture(gesture) {}

    void redo() override {
        std::swap(m_document.m_project.design, m_other);
        Q_EMIT m_document.changed();
    }
    void undo() override { redo(); }
    int id() const override { return m_gesture; }

    /// The later command has already run, and this one still holds the design from before the gesture.
    bool mergeWith(const QUndoCommand* /*later*/) override {
        setObsolete(m_other == m_document.design());
        return true;
    }

private:
    Document& m_document;
    Design m_other;
    int m_gesture;
};

Document::Document() : m_project{blankDesign(builtInLibrary())} {}

QString Document::title() const {
    return m_storePath.isEmpty() ? QString::fromStdString(design().name) : QFileInfo(m_storePath).fileName();
}

Result<> Document::edit(const QString& label, const Change& change, int gesture) {
    Design next = design();
    auto outcome = change(next).and_then([&] {
        followMainWorkload(design(), next);
        return settleEdit(design(), next, builtInLibrary().catalog);
    });
    if (outcome && next != design()) {
        followSizesInNames(design(), next);
        followModelsInNames(design(), next);
        m_undoStack.push(new Command(*this, std::move(next), label, gesture));
    }
    return outcome;
}

Result<> Document::setParameter(const std::string& path, const std::string& typed, int gesture) {
    const auto view = findParameter(design(), path);
    if (!view) {
        return passOn(view);
    }
    const std::string_view label = view->parameter->label;
    const auto value = parseInput(design(), *view, typed);
    if (!value) {
        return fail("{} of {}: {}", label, view->record.label(), value.error().message);
    }
    return edit(
        QString::fromStdString(fmt::format("Change {}", label)),
        [&](Design& next) { return setValue(next, path, *value); }, gesture);
}

Result<Count> Document::import(const std::vector<PendingImport>& files) {
    Count added = 0;
    const auto add = [&](Design& next) {
        for (const PendingImport& pending : files) {
            m_project.files.emplace(pending.file->sha256, pending.file);
            added += addEvidence(next, pending) ? 1 : 0;
        }
        return Result<>();
    };
    return edit("Import Results", add).map([&] { return added; });
}

void Document::addRevision(SharedRevision revision, const std::map<std::string, SharedEvidenceFile>& files) {
    m_project.files.insert(files.begin(), files.end());
    if (std::ranges::any_of(m_project.revisions, [&](const SharedRevision& own) { return own->id == revision->id; })) {
        return; // the file was opened again meanwhile
    }
    m_project.revisions.push_back(std::move(revision));
    Q_EMIT revisionAdded();
}

void Document::reset(OpenedProject opened) {
    m_project = std::move(opened.project);
    m_storePath = std::move(opened.storePath);
    m_undoStack.clear();
    Q_EMIT replaced();
    Q_EMIT changed();
}

Result<> Document::save() {
    return store(m_storePath, SaveMode::Update);
}

Result<> Document::saveAs(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    return store(absolute, isSameFileOnDisk(absolute, m_storePath) ? SaveMode::Update : SaveMode::Replace);
}

Result<> Document::store(const QString& path, SaveMode mode) {
    return saveProject(path, m_project, mode).map([&] {
        m_storePath = path;
        m_project.storedDigest = digestOf(design());
        m_undoStack.setClean();
        Q_EMIT saved();
    });
}

} // namespace scalewright
