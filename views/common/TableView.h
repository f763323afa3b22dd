#pragma once

#include "reports/content/Table.h"

#include <QAbstractTableModel>
#include <QTableView>

namespace scalewright {

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const Table& table() const { return m_table; }
    /// A table of the same shape keeps the selection and any open editor.
    void setTable(Table table, Theme theme);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    /// The model does not apply the edit: the receiver does, and then sets a new table.
    void edited(const QString& path, const QString& typed);

private:
    const Cell& cellAt(const QModelIndex& index) const { return m_table.rows[index.row()].cells[index.column()]; }

    Table m_table;
    Theme m_theme = Theme::Light;
};

/// Shows a Table at its full width, wrapping text rather than cutting it.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(const QString& name);

    const Table& table() const { return m_model->table(); }
    void setTable(Table table, Theme theme);
    /// Makes it as tall as its rows, for a page that scrolls as a whole.
    void showAllRows();

    /// Null if no row is selected.
    const Row* selectedRow() const;
    /// Copies the headings and the selected rows, or all rows if fewer than two are selected.
    void copy() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void edited(const QString& path, const QString& typed);
    void rowChosen();
    /// A read-only cell was double-clicked, or Enter was pressed on it. The first is emitted if the cell has arithmetic
    /// to show, and otherwise the second if its row has a path.
    void figureOpened(const FigureRef& figure);
    void rowOpened(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void fitToContents();

    TableModel* m_model;
};

} // namespace scalewright
