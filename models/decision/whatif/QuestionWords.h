#pragma once

#include "models/decision/whatif/ScaledInputs.h"

#include <map>
#include <set>
#include <span>

// The words of a question from the floor.

namespace scalewright {

using TypedWords = std::vector<std::string>;
using WordSpan = std::span<const std::string>;
template <class Meaning>
using WordTable = std::map<std::string, Meaning, std::less<>>;
using WordSet = std::set<std::string, std::less<>>;

/// The whole grammar. Words are in lower case.
struct QuestionGrammar {
    /// These may stand anywhere outside a value, and mean nothing.
    WordSet fillers{"what", "if", "we",      "the",  "a",    "an",    "our",  "is",    "are",  "was",   "were",
                    "to",   "at", "of",      "by",   "only", "just",  "have", "had",   "get",  "set",   "goes",
                    "it",   "as", "much",    "many", "with", "say",   "be",   "can",   "than", "there", "all",
                    "gets", "go", "suppose", "in",   "and",  "about", "will", "would", "does", "do"};
    WordTable<std::string> spellings{
        {"utilization", "utilisation"}, {"capex", "budget"}, {"colo", "colocation"}, {"pricing", "price"}};
    /// In a value, each stands for what the parameter table reads.
    WordTable<std::string> inValues{{"a", "1"},          {"an", "1"},        {"one", "1"},        {"two", "2"},
                                    {"three", "3"},      {"four", "4"},      {"five", "5"},       {"six", "6"},
                                    {"seven", "7"},      {"eight", "8"},     {"nine", "9"},       {"ten", "10"},
                                    {"eleven", "11"},    {"twelve", "12"},   {"eighteen", "18"},  {"thousand", "k"},
                                    {"million", "M"},    {"billion", "B"},   {"percent", "%"},    {"megawatt", "MW"},
                                    {"megawatts", "MW"}, {"kilowatt", "kW"}, {"kilowatts", "kW"}, {"on", "yes"},
                                    {"off", "no"},       {"true", "yes"},    {"false", "no"}};
    /// A value that multiplies the input.
    WordTable<double> factors{{"doubles", 2}, {"double", 2},   {"doubled", 2}, {"twice", 2},      {"triples", 3},
                              {"triple", 3},  {"tripled", 3},  {"trebles", 3}, {"quadruples", 4}, {"halves", 0.5},
                              {"halve", 0.5}, {"halved", 0.5}, {"half", 0.5}};
    /// With "to", these mean nothing. Without it, the value is a change.
    WordSet rises{"rise",      "rises",  "rose", "raise",  "grow",  "grows", "grew",  "up",     "increase", "increases",
                  "increased", "higher", "more", "longer", "jumps", "slips", "later", "extend", "extended"};
    WordSet falls{"fall",  "falls", "fell",  "drop",    "drops",   "dropped", "down",    "decrease", "decreases", "cut",
                  "lower", "less",  "fewer", "shorter", "earlier", "sooner",  "shrinks", "reduce",   "reduced"};
    WordTable<TypedWords> saidOtherwise{{"cheaper", {"price", "lower"}}, {"expensive", {"price"}}};

    /// What a board calls the figures that many inputs make up. One that the design lacks gives way to the next.
    std::vector<std::pair<TypedWords, std::vector<ScaledFigure>>> figures{
        {{"demand", "work", "workload", "usage", "need", "volume", "jobs"}, {ScaledFigure::Work}},
        {{"traffic", "load", "requests", "users", "customers"}, {ScaledFigure::Traffic, ScaledFigure::Work}},
        {{"tokens"}, {ScaledFigure::Tokens, ScaledFigure::Traffic}},
        {{"training tokens", "training data"}, {ScaledFigure::Tokens}},
        {{"rent", "rental", "renting", "rent price", "rental price", "rental cost", "rental rate", "renting price",
          "renting cost", "rent cost", "gpu rent", "cloud", "cloud price", "cloud cost"},
         {ScaledFigure::Rent}},
        {{"price", "hardware price", "hardware cost", "gpu price", "gpu cost", "server price", "server cost",
          "node price", "purchase price", "price hardware", "price gpu", "cost hardware", "cost gpu"},
         {ScaledFigure::HardwarePrices}}};
    /// What it calls single inputs.
    std::vector<std::pair<TypedWords, std::string>> inputs{
        {{"electricity", "electricity price", "electricity cost", "energy", "energy price", "energy cost",
          "power price", "power cost", "price electricity", "cost electricity", "price power", "cost power"},
         "economics.electricity_price"},
        {{"budget", "capital", "capital budget"}, "limits.budget"},
        {{"deadline"}, "limits.deadline"},
        {{"power"}, "limits.power"},
        {{"life", "lifetime", "hardware life", "useful life", "gpu life", "hardware lasts", "gpus last",
          "depreciation"},
         "economics.life"},
        {{"interest", "interest rate", "cost capital", "wacc"}, "economics.discount_rate"},
        {{"resale", "resale value"}, "economics.residual_value"},
        {{"lead time", "delivery", "delivery takes", "delivery time"}, "economics.purchase_lead_time"}};
    /// The limit that a value with no name is for, by its unit.
    std::vector<std::string> unnamed{"limits.power", "limits.budget"};

    WordSet slips{"slip", "slips", "slipped", "late", "later", "delay", "delays", "delayed"};
    WordSet deliveries{"delivery", "deliveries", "hardware", "gpus", "order", "arrives", "arrive", "comes"};

    WordSet buys{"buy", "bought", "order", "purchase"};
    WordSet bought{"gpus", "nodes", "hardware", "cluster"};
    WordTable<double> shares{{"half", 0.5},           {"halve", 0.5},          {"quarter", 0.25}, {"one quarter", 0.25},
                             {"third", 1.0 / 3},      {"one third", 1.0 / 3},  {"double", 2},     {"twice", 2},
                             {"two thirds", 2.0 / 3}, {"three quarters", 0.75}};

    /// Where inputs are looked for, those that a board is likeliest to ask about first. The last is the project itself.
    std::vector<std::string> roots{"limits", "economics", "demand", "workloads", "options", "catalog", "site", ""};
};

const QuestionGrammar& questionGrammar();

/// As they were typed, without the mark that ends the sentence.
TypedWords typedWordsOf(std::string_view typed);

/// The words by which a name is matched: in lower case, without punctuation or fillers.
TypedWords nameWordsOf(std::string_view text);

std::string spacedWords(WordSpan words);

/// As the parameter table reads it: "three megawatts" becomes "3 MW".
std::string typedValueOf(WordSpan words);

bool isBareNumber(std::string_view value);

/// Removes the words of the set, and says whether there were any.
bool takeWords(TypedWords& words, const WordSet& set);

} // namespace scalewright
