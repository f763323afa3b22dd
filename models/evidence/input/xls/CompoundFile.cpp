// The layout is that of Microsoft's [MS-CFB].

#include "models/evidence/input/xls/CompoundFile.h"

#include "models/evidence/input/Fields.h"
#include "models/evidence/input/xls/LittleEndian.h"

#include <map>
#include <optional>
#include <vector>

namespace scalewright {
namespace {

constexpr std::string_view compoundSignature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
constexpr std::uint32_t tableSector = 0xFFFF'FFFD;
constexpr std::uint32_t endOfSectors = 0xFFFF'FFFE;
constexpr std::size_t compoundHeaderBytes = 512;
constexpr std::size_t directoryEntryBytes = 128;
constexpr std::size_t miniSectorBytes = 64;
/// A smaller stream is kept in mini sectors, inside the root's stream.
constexpr std::size_t leastPlainStreamBytes = 4096;

/// Equal sectors, and the table that gives the next after each.
struct Sectors {
    std::string_view bytes;
    std::size_t size = 0;
    std::string table;

    /// Empty if it is past the end.
    std::string_view at(std::size_t sector) const { return bytes.substr(std::min(sector * size, bytes.size()), size); }

    /// Stops at a sector that is missing or that it has passed.
    std::string chain(std::size_t sector) const {
        std::string joined;
        std::vector<bool> isPassed(std::min(table.size() / 4, (bytes.size() + size - 1) / size));
        while (sector < isPassed.size() && !isPassed[sector] && joined.size() % size == 0) {
            isPassed[sector] = true;
            joined += at(sector);
            sector = littleEndianAt(table, sector * 4, 4);
        }
        return joined;
    }
};

/// The header lists the table's first sectors, and a chain of sectors lists the rest.
Sectors sectorsOf(std::string_view file, std::size_t size) {
    Sectors sectors{file.substr(size), size};
    const std::size_t needed = std::min<std::size_t>(littleEndianAt(file, 44, 4), file.size() / size / (size / 4) + 1);
    std::string listed(file.substr(76, compoundHeaderBytes - 76));
    for (auto more = sectors.at(littleEndianAt(file, 68, 4)); listed.size() < needed * 4 && more.size() == size;
         more = sectors.at(littleEndianAt(more, size - 4, 4))) {
        listed += more.substr(0, size - 4);
    }
    for (std::size_t index = 0; index < std::min(needed, listed.size() / 4); ++index) {
        sectors.table += sectors.at(littleEndianAt(listed, index * 4, 4));
    }
    return sectors;
}

/// By name, in lower case. An embedded document's streams are not among them. Empty if the directory is damaged.
std::map<std::string, std::string_view> entriesAtRoot(std::string_view directory) {
    std::map<std::string, std::string_view> entries;
    std::vector<std::size_t> pending{littleEndianAt(directory, 76, 4)};
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        pending.pop_back();
        if (index >= directory.size() / directoryEntryBytes) {
            continue;
        }
        const std::string_view entry = directory.substr(index * directoryEntryBytes, directoryEntryBytes);
        std::string name;
        for (std::size_t at = 0; at < 64 && littleEndianAt(entry, at, 2) != 0; at += 2) {
            name += entry[at];
        }
        if (entries.emplace(lowered(name), entry).second) {
            pending.insert(pending.end(), {littleEndianAt(entry, 68, 4), littleEndianAt(entry, 72, 4)});
        }
    }
    return entries;
}

std::string directoryEntry(std::string_view name, bool isRoot, std::size_t start, std::size_t size) {
    std::string entry;
    for (const char letter : name) {
        entry += {letter, '\0'};
    }
    entry.resize(64);
    entry += littleEndian(2 * name.size() + 2, 2) + (isRoot ? "\x05\x01" : "\x02\x01") + std::string(8, '\xFF') +
             littleEndian(isRoot ? 1 : 0xFFFF'FFFF, 4);
    entry.resize(116);
    return entry + littleEndian(start, 4) + littleEndian(size, 8);
}

} // namespace

tl::unexpected<Error> damagedXls() {
    return fail("the xls workbook is damaged or cut short; fetch it again, or open it in a spreadsheet and save it");
}

bool startsAsCompoundFile(std::string_view bytes) {
    return bytes.starts_with(compoundSignature.substr(0, 4));
}

Result<std::string> workbookStreamOf(std::string_view file) {
    const std::uint32_t shift = littleEndianAt(file, 30, 2);
    if ((shift != 9 && shift != 12) || file.size() <= std::size_t{1} << shift) {
        return damagedXls();
    }
    const Sectors sectors = sectorsOf(file, std::size_t{1} << shift);
    const std::string directory = sectors.chain(littleEndianAt(file, 48, 4));
    const auto entries = entriesAtRoot(directory);
    if (entries.empty()) {
        return damagedXls();
    }
    if (entries.contains("encryptedpackage")) {
        return fail("the file has a password; save it without one");
    }
    const auto found = entries.find(entries.contains("workbook") ? "workbook" : "book");
    if (found == entries.end()) {
        return fail("the file is an OLE document, as from Word or Outlook, and no xls workbook; save its table as xlsx "
                    "or CSV");
    }
    const std::size_t start = littleEndianAt(found->second, 116, 4);
    const std::size_t size = littleEndianAt(found->second, 120, 4);
    std::string stream;
    if (size >= leastPlainStreamBytes) {
        stream = sectors.chain(start);
    } else {
        const std::string small = sectors.chain(littleEndianAt(directory, 116, 4));
        stream = Sectors{small, miniSectorBytes, sectors.chain(littleEndianAt(file, 60, 4))}.chain(start);
    }
    if (stream.size() < size) {
        return damagedXls();
    }
    stream.resize(size);
    return stream;
}

std::string compoundFileOf(std::string_view name, std::string_view stream) {
    // After the header come the sectors of the table, one of the directory, and those of the stream.
    constexpr std::size_t size = 4096;
    const std::size_t streamSectors = stream.size() / size + 1;
    const std::size_t tableSectors = (streamSectors + 1) / (size / 4 - 1) + 1;
    std::string file(compoundSignature);
    file.resize(24);
    for (const std::size_t field : {0x3E, 4, 0xFFFE, 12, 6, 0, 0, 0}) {
        file += littleEndian(field, 2);
    }
    for (const std::size_t field : std::initializer_list<std::size_t>{
             1, tableSectors, tableSectors, 0, leastPlainStreamBytes, endOfSectors, 0, endOfSectors, 0}) {
        file += littleEndian(field, 4);
    }
    std::string table;
    for (std::size_t sector = 0; sector < tableSectors; ++sector) {
        file += littleEndian(sector, 4);
        table += littleEndian(tableSector, 4);
    }
    table += littleEndian(endOfSectors, 4);
    for (std::size_t sector = 1; sector <= streamSectors; ++sector) {
        table += littleEndian(sector == streamSectors ? endOfSectors : tableSectors + sector + 1, 4);
    }
    table.resize(tableSectors * size, '\xFF');
    file.resize(compoundHeaderBytes, '\xFF');
    file.resize(size);
    file += table + directoryEntry("Root Entry", true, endOfSectors, 0) +
            directoryEntry(name, false, tableSectors + 1, streamSectors * size);
    file.resize((tableSectors + 2) * size);
    file += stream;
    file.resize((tableSectors + 2 + streamSectors) * size);
    return file;
}

} // namespace scalewright
