#include "models/project/Imports.h"

#include "models/core/Ids.h"
#include "models/core/QuantityText.h"
#include "models/design/RecordTypes.h"
#include "models/evidence/tables/TableColumns.h"
#include "models/schema/Schema.h"
#include "models/schema/ValueText.h"

#include <QDateTime>
#include <QDirIterator>

#include <fmt/ranges.h>

namespace scalewright {
namespace {

ImportSource sourceAt(const QString& path, const QString& name, bool isFromFolder) {
    const QFileInfo file(path);
    return {path, name.toStdString(), file.lastModified().date().toString(Qt::ISODate).toStdString(), file.size(),
            isFromFolder};
}

void copyStatedValues(const RecordType& type, const void* from, void* to) {
    for (const Parameter& parameter : type.parameters) {
        if (const Value value = parameter.get(from); value != parameter.get(type.blank)) {
            parameter.set(to, value);
        }
    }
}

} // namespace

Result<std::vector<ImportSource>> listImports(const QStringList& paths) {
    const auto most =
        static_cast<qsizetype>(std::ranges::find(designType().children, "evidence", &Child::key)->maxItems);
    std::vector<ImportSource> sources;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            sources.push_back(sourceAt(path, QFileInfo(path).fileName(), false));
            continue;
        }
        QStringList found;
        for (QDirIterator files(path, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext() && found.size() <= most;) {
            found.append(files.next());
        }
        if (found.isEmpty() || found.size() > most) {
            return fail("{}: the folder holds {}", path.toStdString(),
                        found.isEmpty() ? "no files"
                                        : fmt::format("more than {} files; import a part of it", countText(most)));
        }
        found.sort();
        for (const QString& file : found) {
            sources.push_back(sourceAt(file, QDir(path).relativeFilePath(file), true));
        }
    }
    return sources;
}

PendingImport pendingImport(SharedEvidenceFile file, EvidenceRef about) {
    about.table = file->reading.table ? completeMapping(*file->reading.table, about.table) : TableMapping();
    return {std::move(file), std::move(about)};
}

bool addEvidence(Design& design, const PendingImport& pending) {
    if (std::ranges::count(design.evidence, pending.file->sha256, &EvidenceRef::sha256) > 0) {
        return false;
    }
    EvidenceRef reference = pending.about;
    const std::string next = fmt::format("result-{}", design.evidence.size() + 1);
    reference.id = unusedId(design.evidence, design.evidence.empty() ? "result" : next);
    reference.name = unusedName(design.evidence, reference.name);
    reference.sha256 = pending.file->sha256;
    design.evidence.push_back(std::move(reference));
    return true;
}

bool updateEvidence(EvidenceRef& stored, const EvidenceRef& stated) {
    const EvidenceRef before = stored;
    copyStatedValues(evidenceType(), &stated, &stored);
    copyStatedValues(tableMappingType(), &stated.table, &stored.table);
    return stored != before;
}

Result<TableMapping> mappingFrom(const std::vector<std::string>& entries) {
    const std::vector<Parameter>& parameters = tableMappingType().parameters;
    TableMapping mapping;
    for (const std::string_view entry : entries) {
        const std::size_t equals = entry.find('=');
        const auto parameter = std::ranges::find(parameters, trimmed(entry.substr(0, equals)), &Parameter::key);
        if (equals == std::string_view::npos || parameter == parameters.end()) {
            std::vector<std::string_view> keys(parameters.size());
            std::ranges::transform(parameters, keys.begin(), &Parameter::key);
            return fail("'{}' is not of the form KEY=VALUE, with a key among {}", excerpt(entry),
                        fmt::join(keys, ", "));
        }
        const auto value = parseValue(*parameter, entry.substr(equals + 1), noCurrency);
        if (!value) {
            return fail("{}: {}", parameter->key, value.error().message);
        }
        parameter->set(&mapping, *value);
    }
    return mapping;
}

} // namespace scalewright
