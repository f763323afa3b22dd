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
    /// The table itself does not change: whoever takes the edit sets a new one.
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
    /// Null if no row is selected.
    const Row* selectedRow() const;
    /// Copies the headings and the selected rows, or all rows if fewer than two are selected.
    void copy() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void edited(const QString& path, const QString& typed);
    void rowChosen();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitToContents();

    TableModel* m_model;
};

} // namespace scalewright
