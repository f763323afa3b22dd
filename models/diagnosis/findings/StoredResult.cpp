#include "models/diagnosis/findings/StoredResult.h"

#include "models/diagnosis/findings/ResultCaveat.h"

#include <fmt/format.h>

namespace scalewright {

void ModelComparison::add(ResultCaveat caveat) {
    caveats.push_back(std::make_shared<const ResultCaveat>(std::move(caveat)));
}

void ModelComparison::replaceCaveats(ResultCaveat caveat) {
    caveats.clear();
    add(std::move(caveat));
}

std::string StoredResult::path() const {
    const std::string file = pathOf(EvidenceRef{label.fileId});
    return kind == ResultKind::Nothing ? file : fmt::format("{}.runs.{}", file, label.number);
}

std::string StoredResult::name() const {
    return fmt::format("result {} of “{}”", label.number, label.fileName);
}

Health StoredResult::health() const {
    Health worst = isHeldToStandard ? Health::Healthy : Health::Unjudged;
    for (const Finding& finding : findings) {
        worst = std::max(worst, healthWith(finding.kind));
    }
    return worst;
}

const Kpi* StoredResult::figure(const KpiKind& wanted) const {
    const auto found = std::ranges::find(figures, wanted.key, [](const Kpi& each) { return each.kind.key; });
    return found == figures.end() ? nullptr : &*found;
}

Kpi& StoredResult::add(const KpiKind& figureKind, double measured, std::string of) {
    return figures.emplace_back(Kpi{.kind = figureKind, .measured = measured, .of = std::move(of)});
}

} // namespace scalewright
