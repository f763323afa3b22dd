#pragma once

#include <QPoint>

#include <functional>

class QMenu;
class QWidget;

namespace scalewright {

/// Adds the actions that save or copy a chart, and save a table. Each acts on `scope` if that is a chart or a table,
/// and else on the one inside it that has the focus, or the first in view. Figures that are out of date are refused.
void addExportActions(QMenu& menu, const std::function<QWidget*()>& scope);

/// Shows a menu of the export actions that suit this chart or table.
void popUpExportMenu(QWidget* view, QPoint globalPosition);

} // namespace scalewright
