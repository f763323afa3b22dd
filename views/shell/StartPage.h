#pragma once

#include <QWidget>

namespace scalewright {

/// Asks which question the user has, and opens a worked example of it or starts from the user's own cluster.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(const QStringList& recentFiles);

Q_SIGNALS:
    /// `name` is for the project that the user makes of the example.
    void exampleChosen(const QString& path, const QString& name);
    void ownClusterChosen();
    void fileChosen(const QString& path);
    void emptyProjectChosen();
    void openChosen();
    void manualChosen();
};

} // namespace scalewright
