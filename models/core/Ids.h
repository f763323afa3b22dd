#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace scalewright {

/// The item of a list with this id, or null.
template <class List>
auto findById(List& list, std::string_view id) -> decltype(&list.front()) {
    const auto found = std::ranges::find_if(list, [&](const auto& item) { return item.id == id; });
    return found == list.end() ? nullptr : &*found;
}

/// `stem`, or `stem-2`, `stem-3` and so on: the first that no item of the list has.
template <class List>
std::string unusedId(const List& list, const std::string& stem) {
    std::string id = stem;
    for (int suffix = 2; findById(list, id); ++suffix) {
        id = stem + "-" + std::to_string(suffix);
    }
    return id;
}

/// As unusedId, for the names that users see.
template <class List>
std::string unusedName(const List& list, const std::string& stem) {
    std::string name = stem;
    for (int suffix = 2; std::ranges::any_of(list, [&](const auto& item) { return item.name == name; }); ++suffix) {
        name = stem + " " + std::to_string(suffix);
    }
    return name;
}

/// What to call a record in a message.
template <class Record>
const std::string& labelOf(const Record& record) {
    return record.name.empty() ? record.id : record.name;
}

} // namespace scalewright
