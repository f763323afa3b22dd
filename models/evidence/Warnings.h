#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

namespace scalewright {

/// Keeps the first warnings about a file, and counts the rest.
class Warnings {
public:
    static constexpr std::size_t mostKept = 20;

    template <class... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        if (++m_count <= mostKept) {
            m_kept.push_back(fmt::format(format, std::forward<Args>(args)...));
        }
    }

    std::vector<std::string> list() const {
        std::vector<std::string> all = m_kept;
        if (m_count > mostKept) {
            all.push_back(fmt::format("and {} more", m_count - mostKept));
        }
        return all;
    }

private:
    std::vector<std::string> m_kept;
    std::size_t m_count = 0;
};

} // namespace scalewright
