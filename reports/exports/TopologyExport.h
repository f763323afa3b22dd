#pragma once

#include "models/project/Project.h"

#include <array>
#include <stop_token>
#include <string_view>

class QIODevice;

namespace scalewright {

/// The option with this id, with the cluster that is on its bill, which a job or a fleet may have grown past the
/// drawing. It assesses the option to find that out.
Result<Option> billedOption(Project project, const std::string& id, const std::stop_token& stop = {});

/// A clause that says how far the cluster has grown. It is empty if the cluster is as drawn.
std::string grownNote(const Option& drawn, const Option& billed);

/// Each writes an option of a valid design, and may leave part of a file behind if it fails.
using TopologyWriter = Result<> (*)(const Option&, const Catalog&, QIODevice&, const std::stop_token&);

/// A switch for each set of nodes that the compute network joins below its next tier.
Result<> writeSlurmTree(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop);
/// A block for each scale-up domain.
Result<> writeSlurmBlocks(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop);
/// CSV, one row a cable.
Result<> writeCableList(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop);
Result<> writeDiagramSvg(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop);
Result<> writeDiagramPng(const Option& option, const Catalog& catalog, QIODevice& target, const std::stop_token& stop);

struct TopologyFormat {
    /// Its name on the command line.
    std::string_view key;
    std::string_view title;
    std::string_view suffix;
    TopologyWriter write;
    /// A writer that paints must run on the GUI thread. Its work grows only with the number of groups.
    bool paints = false;
};

/// A file's suffix implies the first format that has that suffix.
inline constexpr std::array topologyFormats{
    TopologyFormat{"slurm", "Slurm Tree", "conf", writeSlurmTree},
    TopologyFormat{"slurm-blocks", "Slurm Blocks", "conf", writeSlurmBlocks},
    TopologyFormat{"cables", "Cable List", "csv", writeCableList},
    TopologyFormat{"svg", "Diagram as SVG", "svg", writeDiagramSvg, true},
    TopologyFormat{"png", "Diagram as PNG", "png", writeDiagramPng, true},
};

} // namespace scalewright
