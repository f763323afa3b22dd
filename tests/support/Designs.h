#pragma once

#include "models/decision/Assess.h"
#include "models/project/Project.h"

#include <QByteArray>
#include <QString>

namespace scalewright::testing {

/// Made-up parts with round figures, so that expected values can be worked by hand.
///   "node":    8 GPUs of 1 PFLOP/s, 100 GB, 1 TB/s and 400 GB/s scale-up; 8 NICs of 50 GB/s; 10 kW; $100,000
///   "switch":  64 ports of 50 GB/s, with no latency; 1 kW; $10,000
///   "storage": 20 GB/s on 2 ports, with no latency; $50,000
///   "copper":  to 2 m, $100;  "optical": to 100 m, $50 and two transceivers of $500 and 10 W
///   "ideal":   10 µs a hop, at full line rate
Catalog roundCatalog();

/// A rail-optimized cluster of those parts.
Cluster roundCluster(Count nodes, double oversubscription = 1);
FabricModel roundFabric(Count nodes, double oversubscription = 1);

/// A plain ring with no overheads, and no jitter.
Profile ringProfile();

Phase computePhase(const std::string& id, Seconds onOneRank, double serialFraction = 0);
Phase collectivePhase(const std::string& id, Collective collective, Bytes size, Among among = Among::AllRanks);

/// One option, "a", of `nodes` round nodes: 1,000 steps of 1,000 s on one rank, each followed by an all_reduce of 1 GB.
Design roundDesign(Count nodes);

Assessment assessed(const Design& design);

/// A made-up all_reduce log of 16 ranks on 2 nodes: 1 GiB at `busbw`, and two smaller sizes at a half and a quarter of
/// it.
QByteArray madeUpLog(double busbwGbs = 200);
SharedEvidenceFile madeUpFile(double busbwGbs = 200);

void writeFile(const QString& path, const QByteArray& bytes);
QByteArray readFile(const QString& path);

/// The text of a PDF as pdftotext gives it, with each run of white space made one space.
std::string pdfText(const QString& path, const QStringList& options = {});

/// A file of the checkout, by its path from the top.
QString sourcePath(const QString& relative);

/// The built program.
QString programPath();

} // namespace scalewright::testing
