// The names are those of subcommands/monitor.py in AMD's amdsmi, and of its earlier releases.

#include "models/evidence/Formats.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/input/Records.h"
#include "models/evidence/tables/CellText.h"
#include "models/evidence/telemetry/DeviceReader.h"

#include <nlohmann/json.hpp>

#include <array>

namespace scalewright {
namespace {

struct AmdField {
    DeviceField field;
    std::string_view unit;
    /// Headings of the text, and keys of the CSV and JSON.
    std::array<std::string_view, 4> names;
};

constexpr auto amdFields = std::to_array<AmdField>({
    {DeviceField::Power, "W", {"POWER", "power_usage"}},
    {DeviceField::Temperature, "C", {"GPU_T", "GPU_TEMP", "hotspot_temperature"}},
    {DeviceField::SmClock, "MHz", {"GFX_CLK", "GFX_CLOCK", "gfx_clk", "gfx_clock"}},
    {DeviceField::BusyPercent, "%", {"GFX%", "GFX_UTIL", "gfx"}},
});

const AmdField* amdFieldNamed(std::string_view name) {
    std::string key(name);
    std::ranges::replace(key, ' ', '_');
    const auto* found = std::ranges::find_if(amdFields, [&](const AmdField& each) {
        return !name.empty() &&
               std::ranges::any_of(each.names, [&](std::string_view own) { return sameIgnoringCase(own, key); });
    });
    return found == amdFields.end() ? nullptr : found;
}

/// A cell of the text is a number and its unit, as in "71 °C" and "2.9/ 15.9 GB".
std::vector<std::string> amdTextCells(Words words) {
    constexpr auto units = std::to_array<std::string_view>({"W", "°C", "C", "?C", "MHz", "%", "MB", "GB", "Mb/s"});
    std::vector<std::string> cells;
    for (const std::string_view word : words) {
        if (!cells.empty() && (hasWord(units, word) || word.ends_with("°C") || cells.back().ends_with('/'))) {
            cells.back() += word;
        } else {
            cells.emplace_back(word);
        }
    }
    return cells;
}

/// The amount in the first word that ends with `unit`, such as "173.0W".
std::optional<double> amountEndingIn(Words words, std::string_view unit) {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) { return word.ends_with(unit); });
    return found == words.end() ? std::nullopt : leadingAmount(*found);
}

/// Reads `amd-smi monitor` as text, CSV or JSON, and the table of `rocm-smi`.
class AmdSmiReader : public DeviceReader {
public:
    void readJson(const Json& document) override { readTaskJson("", document); }

    void readTaskJson(std::string_view label, const Json& document) override {
        const Json& list = document.is_array() ? document : memberOf(document, "gpu_data");
        for (const Json& gpu : list) {
            if (memberOf(gpu, "gpu").is_number()) {
                readRecord(label, gpu);
            }
        }
    }

private:
    enum class Layout { None, Text, Csv, RocmSmi, Processes };

    std::string_view formatName() const override { return "amd-smi"; }

    void readTelemetry(const Line& line) override {
        // A spreadsheet may have put quotes round the cells of the CSV.
        const std::string_view first = line.words[0].substr(line.words[0].starts_with('"') ? 1 : 0);
        if (first.empty() || !(isDigit(first.front()) || first.starts_with("N/A"))) {
            readHeadings(line);
        } else if (m_layout == Layout::Text) {
            readRow(line, amdTextCells(line.words));
        } else if (m_layout == Layout::Csv) {
            readRow(line, splitCells(line.text, m_delimiter));
        } else if (m_layout == Layout::RocmSmi) {
            readRocmSmiRow(line);
        } else if (m_layout == Layout::None && hasText(line.text, "°C") && hasText(line.text, "W ")) {
            noteRowWithoutHeading(line, "amd-smi monitor or rocm-smi");
        }
    }

    void readHeadings(const Line& line) {
        if (hasWord(line.words, "SCLK") && hasWord(line.words, "GPU%")) {
            m_layout = Layout::RocmSmi;
            return;
        }
        const bool isText = line.words[0] == "GPU" || line.words[0] == "TIMESTAMP";
        const auto mayBeOfCsv = [&](std::string_view part) { return hasText(line.text, part); };
        if (!isText && std::ranges::none_of(std::array{"gfx", "GFX", "Gfx", "xcp", "XCP", "hotspot"}, mayBeOfCsv)) {
            return;
        }
        const char delimiter = delimiterOf(line.text);
        const std::vector<std::string> names =
            isText ? std::vector<std::string>(line.words.begin(), line.words.end()) : splitCells(line.text, delimiter);
        const auto has = [&](std::string_view name) { return std::ranges::count(names, name, lowered) > 0; };
        // A user's own table may have columns such as GPU, POWER and GPU_TEMP, but has none of these.
        constexpr auto ownNames = std::to_array<std::string_view>(
            {"xcp", "pwr_cap", "gpu_t", "mem_temp", "hotspot_temperature", "gfx", "gfx_clk", "gfx_clock"});
        const bool isAmds = std::ranges::any_of(ownNames, has);
        if (has("gpu") && has("pid") && m_layout != Layout::None) {
            m_layout = Layout::Processes;
        } else if (has("gpu") && isAmds && !has("pid")) {
            m_layout = isText ? Layout::Text : Layout::Csv;
            m_delimiter = delimiter;
            m_headings = names;
        }
    }

    void readRow(const Line& line, const std::vector<std::string>& cells) {
        if (cells.size() < 2) {
            return;
        }
        DeviceSample sample;
        std::map<std::string, std::string> others;
        for (std::size_t column = 0; column < m_headings.size(); ++column) {
            const std::string cell = column < cells.size() ? cells[column] : std::string();
            const AmdField* known = amdFieldNamed(m_headings[column]);
            if (known == nullptr) {
                others[lowered(m_headings[column])] = cell;
                continue;
            }
            const bool isText = m_layout == Layout::Text;
            const bool isWhole = isText ? cell.ends_with(known->unit) : cells.size() == m_headings.size();
            if (!isWhole && !cell.starts_with("N/A")) {
                warnings().add("line {}: the row does not have one value for each heading, and is skipped",
                               line.number);
                return;
            }
            setField(sample, known->field, isText ? leadingAmount(cell) : csvAmount(cell, known->field), line.number);
        }
        sample.at = inUnitsOf(parseAmount(others["timestamp"]), Seconds(1));
        add(line.label, others["gpu"], others["xcp"], sample);
    }

    /// A clock is a whole number, so a point or comma in it separates groups of digits.
    std::optional<double> csvAmount(std::string_view cell, DeviceField field) const {
        const auto whole = field == DeviceField::SmClock ? sizeInCell(cell) : std::nullopt;
        return whole ? real(*whole) : cellAmount(cell, m_delimiter);
    }

    /// Its columns differ between releases, and some hold spaces. Each that is read is the first with its unit.
    void readRocmSmiRow(const Line& line) {
        if (!parseCount(line.words[0]) || !line.words.back().ends_with('%')) {
            return;
        }
        DeviceSample sample;
        const auto clock =
            std::ranges::find_if(line.words, [](std::string_view word) { return word.ends_with("Mhz"); });
        // The power cap follows the clocks, and must not stand in for a power that is N/A.
        const Words beforeClocks(line.words.begin(), clock == line.words.end() ? line.words.begin() : clock);
        setField(sample, DeviceField::Temperature, amountEndingIn(line.words, "°C"), line.number);
        setField(sample, DeviceField::Power, amountEndingIn(beforeClocks, "W"), line.number);
        // The memory's clock stands second, so a lone clock may be either.
        if (line.words.end() - clock > 1 && clock[1].ends_with("Mhz")) {
            setField(sample, DeviceField::SmClock, leadingAmount(*clock), line.number);
        }
        setField(sample, DeviceField::BusyPercent, leadingAmount(line.words.back()), line.number);
        add(line.label, line.words[0], "", sample);
    }

    void readRecord(std::string_view label, const Json& gpu) {
        DeviceSample sample{inUnitsOf(amountOf(memberOf(gpu, "timestamp")), Seconds(1))};
        bool isMonitored = false;
        for (const auto& member : gpu.items()) {
            // `amd-smi metric` has a "power" that is a group of figures.
            const AmdField* known = member.key() == "power" ? nullptr : amdFieldNamed(member.key());
            if (known != nullptr) {
                const Json& value = member.value().is_object() ? memberOf(member.value(), "value") : member.value();
                setField(sample, known->field, amountOf(value), 1);
                isMonitored = true;
            }
        }
        if (isMonitored) {
            add(label, textOf(memberOf(gpu, "gpu")), textOf(memberOf(gpu, "xcp")), sample);
        }
    }

    /// A GPU that is not partitioned is its own partition 0.
    void add(std::string_view label, std::string_view gpu, std::string_view partition, const DeviceSample& sample) {
        addSample(seriesOf(taskName(label), gpu, parseCount(partition) > 0 ? partition : ""), sample);
    }

    Layout m_layout = Layout::None;
    std::vector<std::string> m_headings;
    char m_delimiter = ',';
};

} // namespace

std::unique_ptr<Reader> makeAmdSmiReader() {
    return std::make_unique<AmdSmiReader>();
}

} // namespace scalewright
