#pragma once

#include "models/design/cluster/GraphEdits.h"
#include "views/common/Session.h"

#include <optional>

namespace scalewright {

/// What failing the selection would do, as a button says it: "Fail switch 3", "Degrade a cable".
QString faultCommandText(const Cluster& cluster, const Selection& selection, std::optional<Count> member);

/// Fails or repairs `member` of the one selected group. Without one, fails a further member of each selected group, and
/// degrades a further cable of each selected bundle.
void failSelected(Session& session, const Selection& selection, std::optional<Count> member);

void repairAll(Session& session);

} // namespace scalewright
