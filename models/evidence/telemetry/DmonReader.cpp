#include "models/evidence/Formats.h"
#include "models/evidence/input/LogText.h"
#include "models/evidence/telemetry/DeviceReader.h"

#include <array>
#include <utility>

namespace scalewright {
namespace {

/// SACLK is the clock that was asked for, and must not stand in for SMCLK.
DeviceField dmonField(std::string_view heading) {
    constexpr std::array<std::pair<std::string_view, DeviceField>, 11> fields{{
        {"TENSO", DeviceField::TensorActive},
        {"GPUTL", DeviceField::BusyPercent},
        {"SMCLK", DeviceField::SmClock},
        {"POWER", DeviceField::Power},
        {"POWINST", DeviceField::Power},
        {"TMPTR", DeviceField::Temperature},
        {"mmaact", DeviceField::TensorPercent},
        {"sm", DeviceField::BusyPercent},
        {"pclk", DeviceField::SmClock},
        {"pwr", DeviceField::Power},
        {"gtemp", DeviceField::Temperature},
    }};
    for (const auto& [name, field] : fields) {
        if (name == heading) {
            return field;
        }
    }
    return DeviceField::Other;
}

bool isDmonValue(std::string_view word) {
    return word == "-" || word == "N/A" || parseAmount(word).has_value();
}

bool isDcgmiRow(Words words) {
    return words.size() >= 3 && words[0] == "GPU" && parseCount(words[1]).has_value() &&
           std::ranges::all_of(words.subspan(2), isDmonValue);
}

/// By default it prints a GPU's index and at least nine whole numbers or dashes.
bool isSmiDmonRow(Words words) {
    return words.size() >= 10 && words[0].size() <= 2 && words[0] != "-" &&
           std::ranges::all_of(words, [](std::string_view word) { return word == "-" || parseCount(word); });
}

/// Reads `dcgmi dmon` and `nvidia-smi dmon`.
class DmonReader : public DeviceReader {
public:
    void readTelemetry(const Line& line) override {
        if (hasText(line.text, "#")) {
            readHeadings(withoutPrefix(line.words));
        } else if (!m_fields.empty()) {
            readRow(line);
        } else if (isDcgmiRow(line.words)) {
            noteRowWithoutHeading(line, "dcgmi dmon");
        } else if (isSmiDmonRow(line.words)) {
            noteRowWithoutHeading(line, "nvidia-smi dmon");
        }
    }

private:
    void readHeadings(Words words) {
        const auto isEntity = [](std::string_view word) { return word == "Entity" || word == "#Entity"; };
        auto entity = std::ranges::find_if(words, isEntity);
        const bool namesEntities = entity != words.end();
        if (!namesEntities) {
            entity = std::ranges::find_if(words, [](auto word) { return word == "gpu" || word == "GPU"; });
        }
        if (entity == words.end() || entity - words.begin() > 3 || !words[0].starts_with('#') ||
            hasWord(words, "pid")) {
            return;
        }
        const Words headings(entity + 1, words.end());
        const auto isTag = [](std::string_view word) {
            return word.size() <= 6 && std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
        };
        const auto knownCount =
            std::ranges::count_if(headings, [](auto word) { return dmonField(word) != DeviceField::Other; });
        if (!headings.empty() && (knownCount > 0 || (namesEntities && std::ranges::all_of(headings, isTag)))) {
            m_fields.resize(headings.size());
            std::ranges::transform(headings, m_fields.begin(), dmonField);
            m_namesEntities = namesEntities;
            m_hasDate = words[0] == "#Date" || hasWord(words, "Date");
        }
    }

    void readRow(const Line& line) {
        const std::vector<std::string_view> words = withoutPrefix(line.words.subspan(m_hasDate ? 1 : 0));
        const std::size_t index = !words.empty() && (words[0] == "GPU" || words[0].starts_with("GPU-")) ? 1 : 0;
        if (words.size() <= index || !parseCount(words[index]) || (m_namesEntities && index == 0)) {
            return;
        }
        if (words.size() != index + 1 + m_fields.size()) {
            warnings().add("line {}: the row does not have one value for each heading, and is skipped", line.number);
            return;
        }
        DeviceSample sample{timestampIn(line.text)};
        for (std::size_t i = 0; i < m_fields.size(); ++i) {
            if (m_fields[i] != DeviceField::Other) {
                setField(sample, m_fields[i], parseAmount(words[index + 1 + i]), line.number);
            }
        }
        // The row of a MIG instance does not say which GPU holds it.
        const bool isInstance = words[0].starts_with("GPU-");
        const std::string host = taskName(line.label);
        addSample(isInstance ? seriesOf(host, "", fmt::format("{} {}", words[0], words[1]))
                             : seriesOf(host, words[index], ""),
                  sample);
    }

    std::vector<DeviceField> m_fields;
    bool m_namesEntities = false;
    bool m_hasDate = false;
};

} // namespace

std::unique_ptr<Reader> makeDmonReader() {
    return std::make_unique<DmonReader>();
}

} // namespace scalewright
