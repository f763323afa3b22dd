#pragma once

#include <string>
#include <string_view>

namespace scalewright {

/// Walks the JSON object that a text starts with, piece by piece and in constant memory, for documents too large to
/// parse. It follows strings and brackets, and checks nothing else.
///
/// A library's parser would stop at the invalid JSON that PyTorch's profiler often writes: names with unescaped
/// backslashes or quotes, and a bare N/A as a value.
class JsonScanner {
public:
    /// The depth of the members of the outermost object is 1. Escapes in strings stay as they are written.
    class Listener {
    public:
        virtual ~Listener() = default;
        /// A string, number or literal. In an array, `key` means nothing.
        virtual void onValue(std::size_t depth, std::string_view key, std::string_view value) = 0;
        /// The start and the end of an object or array, whose members are one deeper.
        virtual void onOpen(std::size_t depth, std::string_view key) = 0;
        virtual void onClose(std::size_t depth) = 0;
    };

    /// Longer strings lose their end.
    static constexpr std::size_t longestToken = 512;

    /// Nothing below `deepest` is reported.
    JsonScanner(Listener& listener, std::size_t deepest) : m_listener(listener), m_deepest(deepest) {}

    void add(std::string_view piece);

    bool isWhole() const { return m_place == Place::After || m_place == Place::Beyond; }
    bool hasMoreText() const { return m_place == Place::Beyond; }

private:
    enum class Place { Before, NotJson, Between, InString, InEscape, After, Beyond };

    std::size_t scanOutside(std::string_view text);
    std::size_t scanBetween(std::string_view text);
    std::size_t scanString(std::string_view text);
    void keep(std::string_view part);
    void endValue();

    Listener& m_listener;
    std::size_t m_deepest;
    Place m_place = Place::Before;
    std::size_t m_depth = 0;
    std::string m_key;
    std::string m_token;
};

} // namespace scalewright
