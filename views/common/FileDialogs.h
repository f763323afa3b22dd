#pragma once

#include <QString>

#include <string>

class QWidget;

namespace scalewright {

/// Asks for a file to write, suggesting one named after `title` and adding `suffix` to a name without one.
/// Returns an empty string if the user cancels.
QString askWhereToSave(QWidget* parent, const QString& caption, const std::string& title, const QString& kind,
                       const QString& suffix);

} // namespace scalewright
