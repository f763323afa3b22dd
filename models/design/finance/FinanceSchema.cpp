#include "models/design/RecordTypes.h"
#include "models/design/cluster/Cluster.h"
#include "models/design/finance/Finance.h"
#include "models/design/inputs/Use.h"
#include "models/schema/SchemaBuilder.h"

#include <charconv>

namespace scalewright {
namespace {

constexpr double mostMoney = 1e17;
constexpr double longestWait = 1e10;

std::optional<Count> readOversubscription(std::string_view word) {
    Count ratio = 0;
    const bool isWhole =
        std::from_chars(word.data(), word.data() + word.size(), ratio).ptr == word.data() + word.size();
    return isWhole && ratio >= 1 && ratio <= 64 ? std::optional(ratio) : std::nullopt;
}

std::string oversubscriptionWord(const Count& ratio) {
    return std::to_string(ratio);
}

std::optional<Tenure> readSearchedTenure(std::string_view word) {
    const auto tenure = static_cast<Tenure>(std::ranges::find(tenureNames, word) - tenureNames.begin());
    return tenure < Tenure::OwnAndBurst ? std::optional(tenure) : std::nullopt;
}

std::string tenureText(const Tenure& tenure) {
    return std::string(tenureNames.at(static_cast<std::size_t>(tenure)));
}

bool isOwned(const Procurement& terms) {
    return ownsHardware(terms.tenure);
}

bool isRented(const Procurement& terms) {
    return !ownsHardware(terms.tenure);
}

} // namespace

// clang-format off
const RecordType& limitsType() {
    static const RecordType type = Describe<Limits>("Limits")
        .quantity(&Limits::budget, "budget", "Budget", {1, mostMoney}, "The most that may be committed: hardware with its installation, or the first term of a commitment.").zeroMeans("no limit")
        .quantity(&Limits::totalSpend, "total_spend", "Total spend", {1, mostMoney}, "The most that may be paid over the horizon: hardware, running costs, rent and commitments.").zeroMeans("no limit")
        .quantity(&Limits::deadline, "deadline", "Deadline", {1, longestWait}, "The longest from the order to the end of the run, lead time included.").zeroMeans("no limit")
        .quantity(&Limits::window, "window", "Window", {1e-3, longestWait}, "For a batch that recurs: the longest that any one run may take.").zeroMeans("no limit")
        .share(&Limits::reserve, "reserve", "Reserve", {0, 0.95}, "The share of the window that the slowest run must leave free.")
            .when([](const Limits& limits) { return limits.window.value > 0; })
        .quantity(&Limits::runBudget, "run_budget", "Run budget", {1e-6, mostMoney}, "The most that one run may cost, owned or rented.").zeroMeans("no limit").more()
        .quantity(&Limits::power, "power", "Power limit", {1, 1e11}, "The most that the site's hardware may draw, before cooling.").zeroMeans("no limit")
        .count(&Limits::racks, "racks", "Rack limit", {1, 1e7}, "The most racks that the site holds.").zeroMeans("no limit").more()
        .share(&Limits::efficiencyTarget, "efficiency_target", "Efficiency target", {0.001, 1}, "The knee is the largest size whose scaling efficiency reaches this.")
        .done();
    return type;
}

const RecordType& economicsType() {
    static const RecordType type = Describe<Economics>("Costs of every option")
        .quantity(&Economics::life, "life", "Service life", {day.value, 100 * year.value}, "From delivery until the hardware is sold. If the horizon goes on, it is bought again.")
        .share(&Economics::utilisation, "utilisation", "Utilisation", {0.01, 1},
               "Adds more work, enough to keep the first option this busy. Every option must do that same work.")
            .zeroMeans("from the demand")
        .share(&Economics::discountRate, "discount_rate", "Discount rate", {0, 1}, "The yearly rate by which future payments are discounted to their present value.")
        .quantity(&Economics::pricePerKilowattHour, "electricity_price", "Electricity per kWh", {0, 1e8}, "The price of one kilowatt-hour.").tariff()
        .number(&Economics::pue, "pue", "PUE", {1, 10}, "Power usage effectiveness: the facility's power divided by the hardware's.")
        .number(&Economics::liquidPue, "liquid_pue", "PUE for liquid cooling", {1, 10}, "The same for liquid-cooled nodes.").zeroMeans("the same").more()
        .quantity(&Economics::colocationPerKilowattMonth, "colocation", "Colocation per kW-month", {0, 1e11}, "For a kilowatt of the hardware's rating, a month, without its electricity.").more()
        .share(&Economics::supportShare, "support", "Support per year", {0, 1}, "As a share of the hardware's price.").more()
        .quantity(&Economics::staffPerGpuYear, "staff", "Staff per GPU-year", {0, 1e12}, "What running owned hardware costs in people, beyond what renting would.").more()
        .share(&Economics::installationShare, "installation", "Installation", {0, 1}, "As a share of the hardware's price.").more()
        .share(&Economics::sparePartsShare, "spare_parts", "Spare parts", {0, 1}, "As a share of the price of the switches, cables and optics.").more()
        .share(&Economics::residualShare, "residual_value", "Residual value", {0, 1}, "The share of its price that the hardware fetches at the end of its life.").more()
        .share(&Economics::load, "load", "Load at work", {0.01, 1}, "The hardware's mean draw while it runs jobs, as a share of its rating.").more()
        .share(&Economics::idleLoad, "idle_load", "Load when idle", {0, 1}, "The same while it has no work.").more()
        .number(&Economics::kilogramsPerKilowattHour, "carbon", "CO₂, kg per kWh", {0, 10}, "What the grid emits for each kilowatt-hour. Making the hardware is not counted.").more()
        .quantity(&Economics::purchaseLeadTime, "purchase_lead_time", "Delivery lead time", {0, longestWait}, "From the order until owned hardware runs, unless an option gives its own.")
        .quantity(&Economics::rentalLeadTime, "rental_lead_time", "Rental lead time", {0, longestWait}, "The same for rented GPUs.").more()
        .done();
    return type;
}

const RecordType& procurementType() {
    static const RecordType type = Describe<Procurement>("Terms")
        .choice(&Procurement::tenure, "tenure", "GPUs are",
                {{"own", "Bought"}, {"on_demand", "Rented on demand"}, {"committed", "Rented for a term"}, {"own_and_burst", "Bought, with rented peaks"}, {"existing", "Already owned"}},
                "With rented peaks, the cluster is bought, and any more GPUs that the job needs are rented on demand. Hardware that is already owned has only running costs.")
        .quantity(&Procurement::leadTime, "lead_time", "Lead time", {1e-3, longestWait}, "From an order until its GPUs run.").zeroMeans("the project's")
        .quantity(&Procurement::rentPerGpuHour, "rent", "Rent per GPU-hour", {1e-6, 1e10}, "With its share of the network and power. An owned option pays it only for what it rents.").zeroMeans("the catalog's").tariff()
        .quantity(&Procurement::commitment, "term", "Term", {day.value, 100 * year.value}, "Every hour of it is paid for, and it is renewed until the work ends.")
            .when([](const Procurement& terms) { return terms.tenure == Tenure::Committed; })
        .share(&Procurement::peakShare, "peak_share", "Time at peak", {0, 1}, "The extra GPUs are paid for at least this share of the time.")
            .when([](const Procurement& terms) { return terms.tenure == Tenure::OwnAndBurst; })
        .quantity(&Procurement::lifeLeft, "life_left", "Remaining life", {day.value, 100 * year.value}, "Until what is already owned must be bought again.").zeroMeans("a service life")
            .when([](const Procurement& terms) { return terms.tenure == Tenure::Existing; })
        .flag(&Procurement::ownsRewiring, "owns_rewiring", "Rewired parts are owned", "Whether changes to the cluster's parts only correct the drawing of what is owned. If not, the new parts are bought.")
            .when([](const Procurement& terms) { return terms.tenure == Tenure::Existing; })
        .flag(&Procurement::rentsOverflow, "rents_overflow", "Rent the overflow", "Whether work that its own GPUs cannot do in time is rented on demand. If not, such work fails the option.")
            .when([](const Procurement& terms) { return terms.tenure != Tenure::OnDemand && terms.tenure != Tenure::OwnAndBurst; })
        .flag(&Procurement::rentsUntilDelivery, "rents_until_delivery", "Rent until delivery", "Whether work that cannot wait for the first delivery is rented on demand. Recurring work always is, if any option already owns its GPUs.")
            .when([](const Procurement& terms) { return terms.tenure == Tenure::Own || terms.tenure == Tenure::Committed; })
        .quantity(&Procurement::overflowRent, "overflow_rent", "Rent beyond the term's GPUs", {1e-6, 1e10}, "A GPU-hour on demand, for the overflow and until delivery.").zeroMeans("the catalog's").tariff()
            .when([](const Procurement& terms) { return terms.tenure == Tenure::Committed && terms.mayRent(); })
        .quantity(&Procurement::otherCapital, "other_capital", "Other capital", {0, mostMoney}, "A lump sum for what is not drawn, such as fitting out the hall or re-tuning.").when(isOwned)
        .quantity(&Procurement::tradeIn, "trade_in", "Trade-in", {0, mostMoney}, "What the hardware that it replaces fetches, at the first delivery.").when(isOwned)
        .share(&Procurement::paidAtOrder, "paid_at_order", "Paid at the order", {0, 1}, "The share of each purchase, and at most what is not held back. The rest is paid on delivery.").when(isOwned).more()
        .share(&Procurement::heldBack, "held_back", "Held until acceptance", {0, 1}, "The share of each purchase that is paid once the acceptance tests pass.").when(isOwned).more()
        .quantity(&Procurement::acceptanceTime, "acceptance_time", "Time to acceptance", {0, longestWait}, "From delivery. The default is an assumption.")
            .when([](const Procurement& terms) { return isOwned(terms) && terms.heldBack > 0; }).more()
        .quantity(&Procurement::stored, "stored", "Data stored", {0, 1e21}, "What is kept with the provider for as long as there is work.").when(isRented).more()
        .quantity(&Procurement::storagePerTerabyteMonth, "storage_price", "Storage per TB-month", {0, 1e10}, "The provider's price.").tariff().when(isRented).more()
        .quantity(&Procurement::egressAMonth, "egress", "Egress per month", {0, 1e21}, "The data that leaves the provider.").when(isRented).more()
        .quantity(&Procurement::egressPerTerabyte, "egress_price", "Egress per TB", {0, 1e10}, "The provider's price.").tariff().when(isRented).more()
        .share(&Procurement::rentalSupportShare, "support", "Provider's support", {0, 1}, "As a share of the rent.").when(isRented).more()
        .done();
    return type;
}

const RecordType& purchaseType() {
    static const RecordType type = Describe<Purchase>("Purchase")
        .count(&Purchase::nodes, "nodes", "Nodes", {1, real(maxGpus)}, "With their share of the network and storage. They add to any hardware that is already owned.").zeroMeans("the rest of the drawing")
        .quantity(&Purchase::ordered, "ordered", "Ordered after", {0, 100 * year.value}, "A date, or the time from the start date, such as 18 months.")
            .fromStartDate()
        .share(&Purchase::priceFactor, "price_factor", "Price, against today's", {0.001, 100}, "Of its share of the bill of materials, or of a commitment's rent.")
            .when([](const Purchase& purchase) { return purchase.price.value == 0; })
        .quantity(&Purchase::price, "price", "Price of the hardware", {1, mostMoney}, "For the whole order, before installation and spare parts.").zeroMeans("from the parts")
        .reference(&Purchase::nodeType, "node_type", "Node", [](const Purchase&) { return std::string_view("catalog.nodes"); },
                   "Another type forms a pod of its own, on the same kind of network. No job spans two pods.").zeroMeans("as drawn")
        .number(&Purchase::speed, "speed", "Speed of a GPU", {0.01, 100}, "Against a drawn one, for a part that the catalog lacks.").zeroMeans("as modelled").more()
        .quantity(&Purchase::leadTime, "lead_time", "Lead time", {1e-3, longestWait}, "From this order until its GPUs run.").zeroMeans("the option's").more()
        .flag(&Purchase::isDrawn, "in_drawing", "Its nodes are drawn", "For hardware that is already owned: whether the drawing includes these nodes. Growing the drawing adds such a purchase.")
            .when([](const Purchase& purchase) { return purchase.isDrawn; })
        .done();
    return type;
}

const RecordType& overrideType() {
    static const RecordType type = Describe<Override>("Override")
        .text(&Override::path, "path", "Input", "The path of a figure under economics, or of a price in the catalog.")
        .text(&Override::value, "value", "This option's figure", "Leave it empty to take the shared figure again.")
        .done();
    return type;
}

const RecordType& scoringType() {
    constexpr Bounds weight{0, 1000};
    const auto isOn = [](const Scoring& score) { return score.method != ScoreMethod::None; };
    static const RecordType type = Describe<Scoring>("Blended score")
        .choice(&Scoring::method, "method", "Method", {{"none", "None"}, {"geometric", "Geometric mean"}, {"ccl_bench", "CCL-Bench"}},
                "It is shown beside the verdict, and never changes it. CCL-Bench blends time and GPUs against the first option, so its winner depends on that one.")
        .number(&Scoring::timeWeight, "time_weight", "Weight of time", weight, "On the time from the order to the finish.").when(isOn)
        .number(&Scoring::costWeight, "cost_weight", "Weight of cost", weight, "On the present value; in CCL-Bench, on the number of GPUs.").when(isOn)
        .number(&Scoring::energyWeight, "energy_weight", "Weight of energy", weight, "On the energy of a run.")
            .when([](const Scoring& score) { return score.method == ScoreMethod::Geometric; })
        .done();
    return type;
}

const RecordType& designSpaceType() {
    static const RecordType type = Describe<DesignSpace>("Design search")
        .count(&DesignSpace::leastGpus, "least_gpus", "Fewest GPUs", {1, real(maxGpus)}, "The smallest cluster to try. If it is not given, a quarter of the option's GPUs; a fleet then has no bound.").zeroMeans("a quarter")
        .count(&DesignSpace::mostGpus, "most_gpus", "Most GPUs", {1, real(maxGpus)}, "The largest cluster to try. If it is not given, four times the option's GPUs; a fleet then has no bound.").zeroMeans("four times")
        .flag(&DesignSpace::triesFewerNics, "fewer_nics", "Half the NICs", "Whether each node type is also tried with half its NICs.")
        .names(&DesignSpace::shapes, "shapes", "Shapes", "The shapes of fabric to try.")
            .drawnFrom({{"rail-optimized", "Rail-optimized"}, {"fat-tree", "Fat tree"}, {"rail-only", "Rail-only"}, {"multi-plane", "Multi-plane"},
                        {"rack-scale", "Rack-scale"}, {"dragonfly", "Dragonfly"}, {"torus", "Torus"}})
        .words(&DesignSpace::oversubscriptions, "oversubscriptions", "Oversubscriptions", readOversubscription, oversubscriptionWord, "1, 2, 4", "A leaf's links down for each one up.")
        .words(&DesignSpace::tenures, "tenures", "Terms", readSearchedTenure, tenureText, "own, on_demand, committed", "The ways of paying to try: buying, renting by the hour, and renting for a term.")
            .drawnFrom({{"own", "Owned"}, {"on_demand", "On demand"}, {"committed", "For a term"}})
        .names(&DesignSpace::nodeTypes, "node_types", "Further nodes", "Node types of the catalog to try, besides those of the options.").offeredFrom("catalog.nodes")
        .done();
    return type;
}
// clang-format on

} // namespace scalewright
