#include "models/schema/RecordSchema.h"

#include <map>

namespace scalewright {
namespace {

OrderedJson objectOf(OrderedJson properties, const std::vector<std::string>& required = {}) {
    OrderedJson schema{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    if (!required.empty()) {
        schema["required"] = required;
    }
    return schema;
}

OrderedJson referenceTo(const std::string& name) {
    return {{"$ref", "#/$defs/" + name}};
}

OrderedJson sourceProperties() {
    const OrderedJson text{{"type", "string"}};
    return {{"basis", {{"enum", basisNames}}}, {"source", text}, {"date", text}, {"expires", text}};
}

OrderedJson valueSchema(const Parameter& parameter, bool takesSource) {
    OrderedJson schema{{"title", parameter.label}, {"description", parameter.help}};
    if (parameter.isNumber()) {
        schema["anyOf"] = {{{"type", "number"},
                            {"minimum", parameter.zeroMeans.empty() ? parameter.min : 0},
                            {"maximum", parameter.max}},
                           {{"type", "string"}}};
        if (takesSource) {
            schema["anyOf"].push_back(referenceTo("sourced_figure"));
        }
    } else if (parameter.kind == ValueKind::Choice) {
        for (const Choice& choice : parameter.choices) {
            schema["enum"].push_back(choice.key);
            if (choice.key == "yes" || choice.key == "no") {
                schema["enum"].push_back(choice.key == "yes");
            }
        }
    } else if (parameter.kind == ValueKind::Names) {
        schema["type"] = OrderedJson::array({"array", "string"});
        schema["items"] = {{"type", "string"}};
        for (const Choice& choice : parameter.choices) {
            schema["items"]["enum"].push_back(choice.key);
        }
    } else {
        schema["type"] = "string";
    }
    return schema;
}

class SchemaWriter {
public:
    OrderedJson recordSchema(const RecordType& type, bool isListed) {
        OrderedJson properties = OrderedJson::object();
        if (type.id) {
            properties["id"] = {{"type", "string"}};
        }
        for (const Parameter& parameter : type.parameters) {
            properties[std::string(parameter.key)] = valueSchema(parameter, static_cast<bool>(type.sources));
        }
        if (type.sources) {
            properties["provenance"] = referenceTo("provenance");
        }
        for (const Child& child : type.children) {
            const OrderedJson item = referenceTo(define(child));
            properties[std::string(child.key)] =
                child.isList() ? OrderedJson{{"type", "array"}, {"maxItems", child.maxItems}, {"items", item}} : item;
        }
        OrderedJson schema =
            objectOf(std::move(properties), isListed ? std::vector<std::string>{"id"} : std::vector<std::string>());
        schema["title"] = type.label;
        return schema;
    }

    OrderedJson definitions() && { return std::move(m_definitions); }

private:
    /// Adds the definition of a child's type if it is new, and returns its name.
    std::string define(const Child& child) {
        if (const auto known = m_names.find({child.type, child.isList()}); known != m_names.end()) {
            return known->second;
        }
        std::string name(child.key);
        while (m_definitions.contains(name)) {
            name += "_";
        }
        m_names[{child.type, child.isList()}] = name;
        m_definitions[name] = nullptr;
        OrderedJson schema = recordSchema(*child.type, child.isList());
        m_definitions[name] = std::move(schema);
        return name;
    }

    std::map<std::pair<const RecordType*, bool>, std::string> m_names;
    OrderedJson m_definitions = OrderedJson::object();
};

} // namespace

OrderedJson recordFileSchema(const RecordType& type, int newestVersion, const std::vector<std::string>& required) {
    SchemaWriter writer;
    OrderedJson schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    schema.update(writer.recordSchema(type, false));
    schema["properties"]["format_version"] = {{"type", "integer"}, {"minimum", 1}, {"maximum", newestVersion}};
    schema["required"] = required;
    OrderedJson figure = sourceProperties();
    for (const char* key : {"value", "low", "high"}) {
        figure[key] = {{"type", OrderedJson::array({"number", "string"})}};
    }
    schema["$defs"] = std::move(writer).definitions();
    schema["$defs"]["provenance"] = objectOf(sourceProperties());
    schema["$defs"]["sourced_figure"] = objectOf(std::move(figure), {"value"});
    return schema;
}

} // namespace scalewright
