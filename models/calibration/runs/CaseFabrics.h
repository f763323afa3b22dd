#pragma once

#include "models/calibration/runs/CaseSystem.h"
#include "models/design/catalog/Library.h"
#include "models/fabric/FabricModel.h"

namespace scalewright {

/// Draws each distinct system of a table with the generators that the window uses, and compiles it once.
class CaseFabrics {
public:
    /// The library must outlive it.
    explicit CaseFabrics(const Library& library);

    /// Returns the system's index. Fails if it names an unknown part or cannot be built.
    Result<std::size_t> add(const CaseSystem& system);

    /// The library's constants, and a catalog with the parts that the systems need.
    const Design& design() const { return m_design; }
    const FabricModel& fabric(std::size_t index) const { return m_drawn[index].fabric; }

    /// The fabrics, by the index of their system. The catalog is design()'s, or a copy whose GPUs and transports have
    /// other figures. Those figures do not change the cabling.
    std::vector<FabricModel> fabricsWith(const Catalog& catalog) const;

private:
    struct Drawn {
        CaseSystem system;
        /// The node type's index in the catalog.
        std::size_t nodeType = 0;
        std::string transport;
        FabricModel fabric;
    };

    const Library* m_library;
    Design m_design;
    std::vector<Drawn> m_drawn;
};

} // namespace scalewright
