#pragma once

#include <string>
#include <vector>

// How the design is shown to a board. What each member means is in the parameter table (MemoSchema.cpp).

namespace scalewright {

enum class Paper { A4, Letter };

/// One of the program's sections, by its id, or one of the user's own.
struct MemoPart {
    std::string id;
    std::string name;
    std::string text;
    bool isLeftOut = false;

    bool operator==(const MemoPart&) const = default;
};

/// An input that has a slider in the presentation.
struct Pin {
    std::string id;
    std::string path;

    bool operator==(const Pin&) const = default;
};

/// More sliders would crowd the slide.
inline constexpr std::size_t mostPins = 6;

struct MemoSettings {
    std::string title;
    std::string author;
    std::string ask;
    Paper paper = Paper::A4;
    bool isGreyscale = false;
    std::string purpose;
    std::string logo;
    /// In order. A section that is not listed keeps its usual place.
    std::vector<MemoPart> parts;
    std::vector<Pin> pins;

    bool operator==(const MemoSettings&) const = default;
};

} // namespace scalewright
