#include "reports/drawing/NodeInside.h"

#include <QPainterPath>

#include <fmt/format.h>

#include <algorithm>

namespace scalewright {
namespace {

constexpr Count mostPartsDrawn = 32;

/// The nth of `count` slots across a band that starts `top` of the way down the area.
QRectF slotIn(const QRectF& area, double top, double height, Count count, Count nth) {
    const double pitch = area.width() / real(count);
    const double width = std::min(pitch * 0.84, area.height() * 0.5);
    return {area.left() + pitch * (real(nth) + 0.5) - width / 2, area.top() + area.height() * top, width,
            area.height() * height};
}

/// The width is tested with two digits, so that either all parts of a kind show their numbers or none does.
std::string partLabel(std::string_view kind, Count number, const QRectF& area) {
    return widthOf(fmt::format("{} 00", kind), {TextSize::Small}) < area.width() ? fmt::format("{} {}", kind, number)
                                                                                 : std::string(kind);
}

void paintPart(const Pen& pen, const QRectF& area, Ink ink, const std::string& label) {
    pen.bar(area, Mark::Outline, ink);
    if (const TextStyle style{TextSize::Small}; area.height() > 13 && widthOf(label, style) < area.width()) {
        pen.label(area.center(), label, style, Qt::AlignHCenter);
    }
}

void paintCaption(const Pen& pen, const QRectF& area, double top, const std::string& label) {
    if (widthOf(label, captionStyle) < area.width()) {
        pen.label({area.center().x(), area.top() + area.height() * top}, label, captionStyle, Qt::AlignHCenter);
    }
}

} // namespace

void paintNodeInside(const Pen& pen, const NodeInside& node, const QRectF& area) {
    const Count gpus = std::min(node.gpus, mostPartsDrawn);
    const Count nics = std::min(node.nics, mostPartsDrawn);
    const auto gpuSlot = [&](Count gpu) { return slotIn(area, 0.35, 0.22, gpus, gpu); };
    const auto nicSlot = [&](Count nic) { return slotIn(area, 0.12, 0.14, nics, nic); };
    const auto bottomOf = [](const QRectF& slot) { return QPointF(slot.center().x(), slot.bottom()); };
    pen.painter().save();
    pen.painter().setRenderHint(QPainter::Antialiasing);
    for (Count link = 0; link < std::max(gpus, nics); ++link) {
        const QRectF gpu = gpuSlot(link * gpus / std::max(gpus, nics));
        pen.line(bottomOf(nicSlot(link * nics / std::max(gpus, nics))), {gpu.center().x(), gpu.top()}, Ink::Muted);
    }
    const double barTop = area.top() + area.height() * 0.69;
    for (Count gpu = 0; gpu < gpus; ++gpu) {
        const QPointF foot = bottomOf(gpuSlot(gpu));
        for (Count peer = gpu + 1; peer < gpus && node.interconnect == Interconnect::Mesh; ++peer) {
            const QPointF other = bottomOf(gpuSlot(peer));
            QPainterPath arc(foot);
            arc.quadTo((foot + other) / 2 + QPointF(0, area.height() * 0.55 * real(peer - gpu) / real(gpus)), other);
            pen.painter().strokePath(arc, QPen(pen.colour(Ink::Second), 1));
        }
        if (node.interconnect != Interconnect::Mesh) {
            pen.line(foot, {foot.x(), barTop}, Ink::Second, 2);
        }
        paintPart(pen, gpuSlot(gpu), Ink::Compute, partLabel("GPU", gpu, gpuSlot(gpu)));
    }
    for (Count nic = 0; nic < nics; ++nic) {
        paintPart(pen, nicSlot(nic), Ink::Bandwidth, partLabel("NIC", nic, nicSlot(nic)));
    }
    const QRectF bar(QPointF(gpuSlot(0).left(), barTop),
                     QPointF(gpuSlot(gpus - 1).right(), barTop + area.height() * 0.14));
    if (node.interconnect == Interconnect::Switch) {
        paintPart(pen, bar, Ink::Second, "Scale-up switch");
    } else if (node.interconnect == Interconnect::Pcie) {
        const double half = bar.width() * 0.52;
        pen.line({bar.left(), bar.center().y()}, {bar.right(), bar.center().y()}, Ink::Second, 2);
        paintPart(pen, bar.adjusted(0, 0, -half, 0), Ink::Second, "PCIe");
        paintPart(pen, bar.adjusted(half, 0, 0, 0), Ink::Second, "PCIe");
    }
    paintCaption(pen, area, 0.04, node.nicLabel);
    paintCaption(pen, area, 0.93, node.linkLabel);
    pen.painter().restore();
}

} // namespace scalewright
