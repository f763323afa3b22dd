#pragma once

#include "models/design/catalog/Library.h"
#include "models/design/cluster/Layout.h"
#include "reports/content/topology/TopologyDiagram.h"
#include "reports/content/workload/WorkloadDiagram.h"
#include "views/common/Session.h"

#include <algorithm>

namespace scalewright {

struct PaletteEntry {
    std::string label;
    Ink ink = Ink::Accent;
};

/// What a canvas edits: the cluster, or the workload, of the option in view.
/// The functions that take a design change that copy of the session's design.
class Drawing {
public:
    virtual ~Drawing() = default;

    virtual Diagram diagram() const = 0;
    virtual std::vector<PaletteEntry> palette() const = 0;
    /// The parameter paths of the lists of boxes and of links.
    virtual std::string boxesPath() const = 0;
    virtual std::string linksPath() const = 0;

    /// Each returns the id of what it made.
    virtual std::string add(Design& design, std::size_t paletteEntry, Position position) const = 0;
    virtual Result<std::string> link(Design& design, const std::string& from, const std::string& to) const = 0;

    virtual void move(Design& design, const Selection& selection, Position shift) const = 0;
    virtual void remove(Design& design, const Selection& selection) const = 0;
    virtual void arrange(Design& design) const = 0;

    /// A design of one option, whose drawing is the selection. It carries the parts that the selection uses.
    virtual Design copy(const Selection& selection) const = 0;
    /// `shiftFor` is given the x of the leftmost copied box.
    virtual Selection paste(Design& design, Design copied, const std::function<Position(double)>& shiftFor) const = 0;
};

/// The edits that are the same for any graph of boxes and links.
template <class Graph, auto Boxes, auto Links>
class GraphDrawing : public Drawing {
public:
    GraphDrawing(const Session& session, const Graph& palette) : m_session(session), m_palette(palette) {}

    std::vector<PaletteEntry> palette() const override {
        std::vector<PaletteEntry> entries;
        for (const auto& box : m_palette.*Boxes) {
            entries.push_back({box.name, inkOf(box.kind)});
        }
        return entries;
    }

    std::string add(Design& design, std::size_t paletteEntry, Position position) const override {
        return addBox(graphIn(design).*Boxes, (m_palette.*Boxes).at(paletteEntry), position);
    }

    void move(Design& design, const Selection& selection, Position shift) const override {
        for (auto& box : graphIn(design).*Boxes) {
            if (selection.boxes.contains(box.id)) {
                box.position = {box.position.x + shift.x, box.position.y + shift.y};
            }
        }
    }

    void remove(Design& design, const Selection& selection) const override {
        removeSelected(graphIn(design).*Boxes, graphIn(design).*Links, selection);
    }

    void arrange(Design& design) const override { layOut(graphIn(design)); }

    Design copy(const Selection& selection) const override {
        Design copied = m_session.design();
        copied.options = {m_session.option()};
        copied.workloads = {m_session.workload()};
        copied.evidence.clear();
        keepSelected(graphIn(copied).*Boxes, graphIn(copied).*Links, selection);
        return copied;
    }

    Selection paste(Design& design, Design copied, const std::function<Position(double)>& shiftFor) const override {
        const Graph& source = graphOf(copied, copied.options.front());
        const auto leftmost =
            std::ranges::min_element(source.*Boxes, {}, [](const auto& box) { return box.position.x; });
        const Position shift = leftmost == (source.*Boxes).end() ? Position() : shiftFor(leftmost->position.x);
        Selection pasted =
            pasteInto(graphIn(design).*Boxes, graphIn(design).*Links, source.*Boxes, source.*Links, shift);
        adoptParts(design, copied.catalog);
        return pasted;
    }

protected:
    virtual Graph& graphOf(Design& design, Option& option) const = 0;
    Graph& graphIn(Design& design) const { return graphOf(design, m_session.optionIn(design)); }
    const Session& session() const { return m_session; }

private:
    const Session& m_session;
    const Graph& m_palette;
};

} // namespace scalewright
