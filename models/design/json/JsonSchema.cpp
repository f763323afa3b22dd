#include "models/design/json/JsonSchema.h"

#include "models/design/RecordTypes.h"
#include "models/design/json/DesignJson.h"
#include "models/schema/RecordSchema.h"

namespace scalewright {

std::string designSchemaJson() {
    return recordFileSchema(designType(), designFormatVersion, {"format_version", "options"}).dump(2) + "\n";
}

} // namespace scalewright
