#include "models/evidence/input/DecodeText.h"

#include "models/evidence/input/Gunzip.h"
#include "models/evidence/input/TextCleaner.h"
#include "models/evidence/input/WideText.h"
#include "models/evidence/input/Workbook.h"
#include "models/evidence/ranking/RankingXls.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace scalewright {
namespace {

constexpr std::size_t sniffedBytes = 1024;
constexpr std::size_t largestPiece = std::size_t{64} * 1024;
constexpr std::uint64_t maxStreamGibibytes = 4;

struct Signature {
    std::string_view start;
    std::string_view kind;
};

constexpr std::array<Signature, 8> binarySignatures{{
    {"SQLite format 3", "an SQLite database (a project is opened, not imported)"},
    {"%PDF-", "a PDF document"},
    {"\x89PNG", "an image"},
    {"\xFF\xD8\xFF", "an image"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd (expand it first)"},
    {"\xFD\x37zXZ", "compressed with xz (expand it first)"},
    {"BZh9", "compressed with bzip2 (expand it first)"},
    {"\x1F\x8B", "compressed twice (expand it first)"},
}};

/// The kind of binary file that starts with these bytes, if they are a known signature.
std::optional<std::string_view> binaryKind(std::string_view start) {
    for (const Signature& signature : binarySignatures) {
        if (start.starts_with(signature.start)) {
            return signature.kind;
        }
    }
    return std::nullopt;
}

/// Logs on network file systems can hold runs of zeros, so some zeros are allowed in text.
bool looksBinary(std::string_view start) {
    const auto isOddControl = [](char c) { return c > '\0' && c < ' ' && (c < '\a' || c > '\r') && c != '\x1B'; };
    const std::size_t controls = std::ranges::count_if(start, isOddControl);
    const std::size_t zeros = std::ranges::count(start, '\0');
    return controls > start.size() / 32 || zeros > start.size() / 2;
}

/// Cuts a stream into small pieces, so that memory stays bounded and a stop is seen soon.
ByteSource inSmallPieces(ByteSource source, const std::stop_token& stop) {
    return [source = std::move(source), stop, rest = std::string_view(),
            total = std::uint64_t{0}]() mutable -> Result<std::string_view> {
        if (stop.stop_requested()) {
            return cancelled();
        }
        if (rest.empty()) {
            auto next = source();
            if (!next) {
                return next;
            }
            rest = *next;
            total += rest.size();
        }
        if (total > maxStreamGibibytes << 30) {
            return fail("the file holds more than {} GiB; cut out the results and import those", maxStreamGibibytes);
        }
        const std::string_view piece = rest.substr(0, largestPiece);
        rest.remove_prefix(piece.size());
        return piece;
    };
}

/// Returns the first bytes of `source` without consuming them.
Result<std::string> peek(ByteSource& source) {
    std::string head;
    bool ended = false;
    while (!ended && head.size() < sniffedBytes) {
        const auto piece = source();
        if (!piece) {
            return passOn(piece);
        }
        head += *piece;
        ended = piece->empty();
    }
    source = [rest = std::move(source), head, ended, headGiven = false]() mutable -> Result<std::string_view> {
        if (!std::exchange(headGiven, true)) {
            return head;
        }
        return ended ? std::string_view() : rest();
    };
    return head.substr(0, sniffedBytes);
}

ByteSource cleaned(ByteSource source) {
    return [source = std::move(source), cleaner = TextCleaner(), text = std::string(),
            ended = false]() mutable -> Result<std::string_view> {
        text.clear();
        while (text.empty() && !ended) {
            auto piece = source();
            if (!piece) {
                return piece;
            }
            ended = piece->empty();
            cleaner.clean(*piece, ended, text);
        }
        return text;
    };
}

/// A workbook's index may be at its end, so the whole file is held.
Result<ByteSource> sheetOfWorkbook(const ByteSource& source, std::vector<std::string>* warnings) {
    std::string bytes;
    for (auto piece = source(); piece != ""; piece = source()) {
        if (!piece) {
            return passOn(piece);
        }
        if (bytes.append(*piece).size() > mostWorkbookBytes) {
            return fail("the file is a workbook or a zip archive of over {} MiB; save the sheet by itself, or as CSV",
                        mostWorkbookBytes >> 20);
        }
    }
    std::vector<std::string> unwanted;
    std::vector<std::string>& told = warnings != nullptr ? *warnings : unwanted;
    return (startsAsXls(bytes) ? xlsListAsCsv(bytes) : workbookAsCsv(bytes, told)).map([](std::string&& csv) {
        return ByteSource([text = std::move(csv), isGiven = false]() mutable -> Result<std::string_view> {
            return std::exchange(isGiven, true) ? std::string_view() : text;
        });
    });
}

} // namespace

Result<ByteSource> decodeText(ByteSource bytes, std::string_view refusalHint, const std::stop_token& stop,
                              std::vector<std::string>* warnings) {
    bytes = inSmallPieces(std::move(bytes), stop);
    auto start = peek(bytes);
    if (start && startsAsGzip(*start)) {
        bytes = inSmallPieces(gunzip(std::move(bytes)), stop);
        start = peek(bytes);
    }
    if (!start) {
        return passOn(start);
    }
    if (startsAsZip(*start) || startsAsXls(*start)) {
        return sheetOfWorkbook(bytes, warnings).map([&](ByteSource&& sheet) {
            return cleaned(inSmallPieces(std::move(sheet), stop));
        });
    }
    if (const auto kind = binaryKind(*start)) {
        return fail("the file is {}; {}", *kind, refusalHint);
    }
    if (const auto encoding = wideEncodingOf(*start)) {
        bytes = convertedToUtf8(std::move(bytes), *encoding);
        start = peek(bytes);
    }
    if (!start) {
        return passOn(start);
    }
    if (looksBinary(*start)) {
        return fail("the file is binary, not text; {}", refusalHint);
    }
    return cleaned(std::move(bytes));
}

} // namespace scalewright
