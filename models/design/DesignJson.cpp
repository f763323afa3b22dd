#include "models/design/DesignJson.h"

#include "models/design/RecordJson.h"
#include "models/design/Validation.h"

namespace scalewright {

Result<Design> readDesign(std::string_view json, const Library& library) {
    auto parsed = parseJson(json);
    if (!parsed) {
        return passOn(parsed);
    }
    if (!parsed->is_object() || !parsed->contains("format_version")) {
        return fail("it is not a Scalewright design: it has no format_version");
    }
    const OrderedJson& version = parsed->at("format_version");
    if (!version.is_number() || version < 1) {
        return fail("format_version must be a number; this release writes {}", designFormatVersion);
    }
    if (version > designFormatVersion) {
        return fail("it is from a newer release (format {}; this one reads {}): upgrade Scalewright", version.dump(),
                    designFormatVersion);
    }
    parsed->erase("format_version");

    Design design = library.defaults;
    if (const auto read = readRecord(*parsed, designType(), &design, ""); !read) {
        return passOn(read);
    }
    adoptParts(design, library.catalog);
    return validate(design).map([&] { return std::move(design); });
}

std::string writeDesign(const Design& design) {
    OrderedJson json{{"format_version", designFormatVersion}};
    json.update(writeRecord(viewOf(design)));
    return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

Result<Library> readLibrary(const std::function<std::string(const std::string&)>& contentOf) {
    Library library;
    Result<> outcome;
    const auto read = [&](const std::string& name, const RecordType& type, void* object) {
        const auto fill = [&](const OrderedJson& json) { return readRecord(json, type, object, ""); };
        if (const auto done = parseJson(contentOf(name)).and_then(fill); !done) {
            outcome = fail("{}: {}", name, done.error().message);
        }
    };
    for (const Child& list : catalogType().children) {
        read(fmt::format("catalog/{}.json", list.key), catalogType(), &library.catalog);
    }
    read("defaults.json", designType(), &library.defaults);
    read("textbook_profile.json", profileType(), &library.textbookProfile);
    read("cluster_palette.json", clusterType(), &library.clusterPalette);
    read("workload_palette.json", workloadType(), &library.workloadPalette);
    return outcome.map([&] { return std::move(library); });
}

} // namespace scalewright
