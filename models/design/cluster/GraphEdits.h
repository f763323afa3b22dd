#pragma once

#include "models/core/Ids.h"
#include "models/core/Position.h"

#include <map>
#include <set>
#include <string>
#include <vector>

// Edits that the two drawings share. A box is a group or a phase; a link is a bundle or an edge.

namespace scalewright {

struct Selection {
    std::set<std::string> boxes;
    std::set<std::string> links;

    bool empty() const { return boxes.empty() && links.empty(); }
    bool operator==(const Selection&) const = default;
};

/// Adds a copy of `box` under an id and a name that are free, and returns the id.
template <class Box>
std::string addBox(std::vector<Box>& boxes, Box box, Position position) {
    box.id = unusedId(boxes, box.id);
    box.name = unusedName(boxes, labelOf(box));
    box.position = position;
    return boxes.emplace_back(std::move(box)).id;
}

/// Removes what is selected, and the links of the boxes among it.
template <class Box, class Link>
void removeSelected(std::vector<Box>& boxes, std::vector<Link>& links, const Selection& selection) {
    std::erase_if(boxes, [&](const Box& box) { return selection.boxes.contains(box.id); });
    std::erase_if(links, [&](const Link& link) {
        return selection.links.contains(link.id) || selection.boxes.contains(link.from) ||
               selection.boxes.contains(link.to);
    });
}

/// Keeps the selected boxes, and the links between them.
template <class Box, class Link>
void keepSelected(std::vector<Box>& boxes, std::vector<Link>& links, const Selection& selection) {
    Selection others;
    for (const Box& box : boxes) {
        if (!selection.boxes.contains(box.id)) {
            others.boxes.insert(box.id);
        }
    }
    removeSelected(boxes, links, others);
}

/// Adds copies of some boxes and their links, shifted by `shift`, and returns the new boxes.
template <class Box, class Link>
Selection pasteInto(std::vector<Box>& boxes, std::vector<Link>& links, const std::vector<Box>& newBoxes,
                    const std::vector<Link>& newLinks, Position shift) {
    Selection pasted;
    std::map<std::string, std::string> newIds;
    for (const Box& box : newBoxes) {
        newIds[box.id] = addBox(boxes, box, {box.position.x + shift.x, box.position.y + shift.y});
        pasted.boxes.insert(newIds[box.id]);
    }
    for (Link link : newLinks) {
        link.id = unusedId(links, link.id);
        link.from = newIds.at(link.from);
        link.to = newIds.at(link.to);
        links.push_back(std::move(link));
    }
    return pasted;
}

} // namespace scalewright
