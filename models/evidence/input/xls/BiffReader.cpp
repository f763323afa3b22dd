#include "models/evidence/input/xls/BiffReader.h"

#include "models/evidence/input/xls/LittleEndian.h"

#include <fmt/format.h>
#include <unicode/unistr.h>
#include <unicode/utf16.h>

namespace scalewright {

Biff BiffReader::takeRecord() {
    const std::uint32_t type = littleEndianAt(m_rest, 0, 2);
    const std::size_t size = littleEndianAt(m_rest, 2, 2);
    // No record has the type 0, so that is a hole in the file.
    m_isDamaged = m_isDamaged || type == 0 || m_rest.size() < 4 + size;
    m_body = m_isDamaged ? "" : m_rest.substr(4, size);
    m_rest = m_isDamaged ? "" : m_rest.substr(4 + size);
    return static_cast<Biff>(type);
}

bool BiffReader::next() {
    m_offset = m_size - m_rest.size();
    m_type = takeRecord();
    return !m_isDamaged;
}

char BiffReader::byte() {
    while (m_body.empty()) {
        if (takeRecord() != Biff::Continue || m_isDamaged) {
            m_isDamaged = true;
            m_body = {};
            return 0;
        }
    }
    const char first = m_body.front();
    m_body.remove_prefix(1);
    return first;
}

std::string BiffReader::bytes(std::size_t size) {
    std::string taken;
    while (taken.size() < size) {
        taken += byte();
    }
    return taken;
}

std::uint32_t BiffReader::number(std::size_t size) {
    return littleEndianAt(bytes(size), 0, size);
}

bool BiffReader::useCodePage(std::uint32_t page) {
    // Early versions have their own numbers for Mac Roman and for Windows-1252.
    const bool isMac = page == 10'000 || page == 0x8000;
    m_codePage = isMac ? "macintosh" : fmt::format("cp{}", page == 0x8001 ? 1252 : page);
    return icu::UnicodeString("a", 1, m_codePage.c_str()).isBogus() == 0;
}

std::u16string BiffReader::codePageText(std::size_t length) {
    const std::string saved = bytes(length);
    const icu::UnicodeString units(saved.data(), static_cast<std::int32_t>(saved.size()), m_codePage.c_str());
    return {units.getBuffer(), units.getBuffer() + units.length()};
}

std::u16string BiffReader::unicodeText(std::size_t length) {
    std::uint32_t flags = length == 0 && m_body.empty() ? 0 : number(1);
    std::size_t trailing = (flags & 8U) != 0 ? std::size_t{4} * number(2) : 0;
    trailing += (flags & 4U) != 0 ? number(4) : 0;
    std::u16string units;
    while (units.size() < length && !m_isDamaged) {
        // Where a record continues a text, it says again whether a character has one byte or two.
        flags = m_body.empty() ? number(1) : flags;
        units += static_cast<char16_t>(number(1 + (flags & 1U)));
    }
    for (; trailing > 0 && !m_isDamaged; --trailing) {
        byte();
    }
    return units;
}

std::u16string BiffReader::text(std::size_t lengthSize) {
    const std::size_t length = number(lengthSize);
    std::u16string units = m_codePage.empty() ? unicodeText(length) : codePageText(length);
    units.resize(std::min(units.size(), longestText));
    for (std::size_t index = 0; index < units.size(); ++index) {
        if (U16_IS_LEAD(units[index]) && U16_IS_TRAIL(units[index + 1])) {
            ++index;
        } else if (U16_IS_SURROGATE(units[index]) || units[index] == 0) {
            units[index] = u'\uFFFD';
        }
    }
    return units;
}

std::string biffRecord(Biff type, std::string_view body) {
    return littleEndian(static_cast<std::uint16_t>(type), 2) + littleEndian(body.size(), 2) + std::string(body);
}

std::string biffText(std::u16string_view text) {
    std::string bytes = littleEndian(text.size(), 2) + '\x01';
    for (const char16_t unit : text) {
        bytes += littleEndian(unit, 2);
    }
    return bytes;
}

} // namespace scalewright
