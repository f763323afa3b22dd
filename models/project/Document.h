#pragma once

#include "models/project/Imports.h"
#include "models/project/files/ProjectFiles.h"

#include <QObject>
#include <QUndoStack>

namespace scalewright {

/// The open project. Every change to its design is an undoable command, and leaves it valid.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<Result<>(Design&)>;

    /// Starts with a blank design.
    Document();

    const Project& project() const { return m_project; }
    const Design& design() const { return m_project.design; }
    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    /// Empty until it is saved as a project.
    const QString& storePath() const { return m_storePath; }

    /// The file's name, or the design's until there is a file.
    QString title() const;

    /// Applies `change` to a copy, and keeps the copy if it is valid. Parts that it comes to use are adopted from the
    /// built-in catalog. Edits in a row with the same `gesture` (from newGesture) undo as one.
    Result<> edit(const QString& label, const Change& change, int gesture = noGesture);
    Result<> setParameter(const std::string& path, const std::string& typed, int gesture = noGesture);
    int newGesture() { return ++m_lastGesture; }

    /// Adds the files as one undoable command, and returns how many of them were new to the project.
    Result<Count> import(const std::vector<PendingImport>& files);

    /// Adds a revision that is already stored in the project's file, with the imported files that it was made from.
    /// This cannot be undone.
    void addRevision(SharedRevision revision, const std::map<std::string, SharedEvidenceFile>& files);

    /// Replaces everything, and forgets the undo history.
    void reset(OpenedProject opened);
    Result<> save();
    Result<> saveAs(const QString& path);

    static constexpr int noGesture = -1;

Q_SIGNALS:
    void changed();
    /// Comes before changed() when another project takes this one's place.
    void replaced();
    void saved();
    void revisionAdded();

private:
    class Command;

    Result<> store(const QString& path, SaveMode mode);

    Project m_project;
    QString m_storePath;
    QUndoStack m_undoStack;
    int m_lastGesture = 0;
};

} // namespace scalewright
