#include "models/evidence/Formats.h"
#include "models/evidence/input/Fields.h"
#include "models/evidence/rccl/RcclRecords.h"

#include <nlohmann/json.hpp>

namespace scalewright {
namespace nccl {
namespace {

/// A JSON number is written with an exponent, in which no mark can pass for a thousands separator.
std::string cellOf(const Json& value) {
    return value.is_number_float() ? fmt::format("{:.16e}", value.get<double>()) : textOf(value);
}

/// Reads what `-Z json` writes: an array of records, or one record a line.
class RcclJsonReader : public Reader {
public:
    void readJson(const Json& document) override {
        if (!document.is_array()) {
            readRecord(document);
            return;
        }
        for (const Json& record : document) {
            readRecord(record);
        }
        m_records.endRuns();
    }

    std::optional<Result<Reading>> finish() override {
        return m_count > 0 ? std::optional(m_records.finish()) : std::nullopt;
    }

private:
    void readRecord(const Json& record) {
        if (!record.is_object() || (m_count == 0 && (!record.contains("busBw") || !record.contains("inPlace")))) {
            return;
        }
        RcclFields fields;
        for (const auto& member : record.items()) {
            fields.try_emplace(folded(member.key()), cellOf(member.value()));
        }
        // "wrong" is written last, so without it the file may have been cut inside a number.
        if (!fields.contains("wrong")) {
            fields.erase("busbw");
        }
        m_records.add(fields, "record", ++m_count);
    }

    RcclRecords m_records;
    Count m_count = 0;
};

} // namespace
} // namespace nccl

std::unique_ptr<Reader> makeRcclJsonReader() {
    return std::make_unique<nccl::RcclJsonReader>();
}

} // namespace scalewright
