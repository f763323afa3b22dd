#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace scalewright {

/// The types of record that are used, by their names in Microsoft's [MS-XLS].
enum class Biff : std::uint16_t {
    Formula = 0x06,
    Eof = 0x0A,
    Date1904 = 0x22,
    FilePass = 0x2F,
    Continue = 0x3C,
    Window1 = 0x3D,
    CodePage = 0x42,
    BoundSheet = 0x85,
    MulRk = 0xBD,
    RString = 0xD6,
    Xf = 0xE0,
    Sst = 0xFC,
    LabelSst = 0xFD,
    Dimensions = 0x200,
    Number = 0x203,
    Label = 0x204,
    BoolErr = 0x205,
    String = 0x207,
    Rk = 0x27E,
    Format = 0x41E,
    Bof = 0x809
};

/// Reads the records of an xls workbook, each joined to those that continue it. Past a record's end it gives zeros,
/// and is damaged from then on.
class BiffReader {
public:
    /// In UTF-16 units, so that any text fits one record.
    static constexpr std::size_t longestText = 4000;

    /// `stream` must outlive it.
    explicit BiffReader(std::string_view stream) : m_size(stream.size()), m_rest(stream) {}

    /// Goes to the next record. False if there is none, or if it is damaged.
    bool next();
    Biff type() const { return m_type; }
    /// Of the record, in the stream.
    std::size_t offset() const { return m_offset; }
    std::size_t bytesLeft() const { return m_body.size(); }
    bool isDamaged() const { return m_isDamaged; }

    /// For Excel 5 and 95, whose texts are not Unicode. False if the code page is unknown.
    bool useCodePage(std::uint32_t page);

    std::uint32_t number(std::size_t size);
    std::string bytes(std::size_t size);
    /// Valid UTF-16, without its fonts, cut to the longest text. Its length comes first, in `lengthSize` bytes.
    std::u16string text(std::size_t lengthSize);

private:
    Biff takeRecord();
    char byte();
    std::u16string unicodeText(std::size_t length);
    std::u16string codePageText(std::size_t length);

    std::size_t m_size;
    std::string_view m_rest;
    std::string_view m_body;
    std::size_t m_offset = 0;
    Biff m_type = Biff::Eof;
    bool m_isDamaged = false;
    /// ICU's name for it. Empty for Unicode.
    std::string m_codePage;
};

std::string biffRecord(Biff type, std::string_view body);
/// As BiffReader::text(2) reads it.
std::string biffText(std::u16string_view text);

} // namespace scalewright
