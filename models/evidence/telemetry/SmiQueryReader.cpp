#include "models/evidence/Formats.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/input/Records.h"
#include "models/evidence/telemetry/DeviceReader.h"

#include <array>
#include <utility>

namespace scalewright {
namespace {

/// nvidia-smi prints the long name of a field, and scripts that write their own headings use the short one.
DeviceField queriedField(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, DeviceField>, 7> fields{{
        {"utilization.gpu", DeviceField::BusyPercent},
        {"clocks.current.sm", DeviceField::SmClock},
        {"clocks.sm", DeviceField::SmClock},
        {"power.draw", DeviceField::Power},
        {"power.draw.average", DeviceField::Power},
        {"power.draw.instant", DeviceField::Power},
        {"temperature.gpu", DeviceField::Temperature},
    }};
    for (const auto& [known, field] : fields) {
        if (known == name) {
            return field;
        }
    }
    return DeviceField::Other;
}

/// Its cells are parted by a comma and a space, and show their units or start with nvidia-smi's kind of timestamp.
bool isQueriedRow(const Line& line) {
    if (!isDigit(line.words[0].front()) || !hasText(line.text, ", ")) {
        return false;
    }
    const bool hasUnits = hasWord(line.words, "MHz,") || hasWord(line.words, "W,") || hasWord(line.words, "%,") ||
                          line.words.back() == "MHz" || line.words.back() == "W";
    // With nounits, there is a GPU's index and then only numbers.
    const bool isBare = line.words.size() >= 3 && line.words[0].size() <= 3 &&
                        std::ranges::all_of(line.words.first(line.words.size() - 1), [](std::string_view word) {
                            return isDigit(word.front()) && word.ends_with(',');
                        });
    return hasUnits || isBare || hasWord(line.words, "NVIDIA") ||
           (std::ranges::count(line.words[0], '/') == 2 && timestampIn(line.text));
}

/// Reads `nvidia-smi --query-gpu=... --format=csv`.
class SmiQueryReader : public DeviceReader {
public:
    void readTelemetry(const Line& line) override {
        if (readHeadings(line.text)) {
            return;
        }
        if (m_fields.empty() && isQueriedRow(line)) {
            noteRowWithoutHeading(line, "nvidia-smi --query-gpu, as --format=noheader prints it");
        } else if (!m_fields.empty() && line.text.find(m_delimiter) != std::string_view::npos) {
            readRow(line);
        }
    }

    std::optional<Result<Reading>> finish() override {
        if (!m_fields.empty() && !hasDevices()) {
            return fail("the nvidia-smi table has no row with one value for each heading");
        }
        if (!m_gpuColumn) {
            warnings().add("no column tells the GPUs apart; add index to --query-gpu");
        }
        return DeviceReader::finish();
    }

private:
    bool readHeadings(std::string_view text) {
        if (std::ranges::any_of(text.substr(0, 12), isDigit) || !hasText(text, ".") || hasText(text, "--") ||
            !(hasText(text, ",") || hasText(text, ";") || hasText(text, "\t"))) {
            return false;
        }
        const char delimiter = delimiterOf(text);
        std::vector<std::string> names = splitCells(text, delimiter);
        std::vector<DeviceField> fields;
        for (std::string& name : names) {
            name = std::string(trimmed(std::string_view(name).substr(0, name.find('['))));
            std::ranges::transform(name, name.begin(),
                                   [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
            fields.push_back(queriedField(name));
        }
        if (std::ranges::count(fields, DeviceField::Other) == std::ssize(fields)) {
            return false;
        }
        const auto columnOf = [&](std::string_view name) -> std::optional<std::size_t> {
            const auto found = std::ranges::find(names, name);
            return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
        };
        m_gpuColumn.reset();
        for (const char* name : {"index", "uuid", "gpu_uuid", "pci.bus_id", "gpu_bus_id", "serial"}) {
            keepFirst(m_gpuColumn, columnOf(name));
        }
        // Scripts that gather several hosts add such a column.
        m_hostColumn.reset();
        for (const char* name : {"hostname", "host", "node"}) {
            keepFirst(m_hostColumn, columnOf(name));
        }
        m_timeColumn = columnOf("timestamp");
        m_fields = std::move(fields);
        m_delimiter = delimiter;
        return true;
    }

    void readRow(const Line& line) {
        const std::vector<std::string> cells = splitCells(line.text, m_delimiter);
        if (cells.size() != m_fields.size()) {
            if (!cells.empty()) {
                warnings().add("line {}: the row does not have one value for each heading, and is skipped",
                               line.number);
            }
            return;
        }
        DeviceSample sample{m_timeColumn ? timestampIn(cells[*m_timeColumn]) : std::nullopt};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (m_fields[i] == DeviceField::Other) {
                continue;
            }
            const std::string_view number =
                trimmed(std::string_view(cells[i]).substr(0, cells[i].find_first_of("MW%")));
            const auto amount = cellAmount(number, m_delimiter);
            if (!amount && leadingAmount(number)) {
                warnings().add("line {}: \"{}\" is not clearly one number, and is skipped; write it as 1234.5",
                               line.number, excerpt(number));
            }
            setField(sample, m_fields[i], amount, line.number);
        }
        const std::string host = m_hostColumn ? cells[*m_hostColumn] : taskName(line.label);
        addSample(seriesOf(host, m_gpuColumn ? cells[*m_gpuColumn] : std::string_view(), ""), sample);
    }

    std::vector<DeviceField> m_fields;
    std::optional<std::size_t> m_gpuColumn;
    std::optional<std::size_t> m_hostColumn;
    std::optional<std::size_t> m_timeColumn;
    char m_delimiter = ',';
};

} // namespace

std::unique_ptr<Reader> makeSmiQueryReader() {
    return std::make_unique<SmiQueryReader>();
}

} // namespace scalewright
