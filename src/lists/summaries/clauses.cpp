// A clause denies a conjunction of literals that are true of the state. It fits the samples if no sample meets them
// all.
#include "lists/summaries/clauses.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "core/connectives.hpp"
#include "core/vectors.hpp"
#include "discovery/word_evaluation.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_literals_in_triples = 90;
constexpr std::size_t longest_clause = 6;
constexpr int largest_word = 1 << 14;  // No guess overflows on these.
constexpr Work atom_work = 25;
constexpr Work intersection_work = 10;
/// A literal that few samples meet makes a clause that fits them by luck.
constexpr double cost_of_rarity = 1.5;
constexpr double cost_of_a_literal = 1;

}  // namespace

ClauseGuesser::ClauseGuesser(Session& session, const Exprs& columns, std::vector<Atom> atoms) : session_(session) {
  for (Atom& atom : atoms) {
    const ExprPtr prepared = session.prepare(atom.formula, columns);
    Entry entry = {.atom = std::move(atom), .prepared = prepared};
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (mentions_slot(*prepared, column)) entry.columns.push_back(column);
    }
    entry.fits_words = !contains(*prepared, [](const Expr& node) {
      const bool is_large = node.op == Op::Number && abs(node.value) > largest_word;
      const bool is_long_product = node.op == Op::Multiply && node.args.size() > 2;
      return is_large || is_long_product || node.op == Op::Power || node.op == Op::InSet || node.op == Op::InRange;
    });
    entries_.push_back(std::move(entry));
  }
}

std::vector<std::optional<bool>> ClauseGuesser::judge(const State& state) {
  session_.budget.spend(atom_work * entries_.size());
  const Values values = mapped(state, [](const std::optional<Integer>& value) { return value.value_or(0); });
  const bool is_small = magnitude(values) <= largest_word;
  const auto word = [&](const Integer& value) { return is_small ? static_cast<std::int32_t>(value.small()) : 0; };
  const std::vector<std::int32_t> words = mapped(values, word);
  return mapped(entries_, [&](const Entry& entry) -> std::optional<bool> {
    if (std::ranges::any_of(entry.columns, [&](std::size_t column) { return !state[column]; })) return std::nullopt;
    const bool is_quick = is_small && entry.fits_words;
    const std::int64_t quick = is_quick ? discovery::value_of(*entry.prepared, words) : discovery::undefined;
    return quick != discovery::undefined ? quick != 0 : session_.evaluate(entry.prepared, values) != 0;
  });
}

void ClauseGuesser::add_sample(const State& state) {
  const std::size_t place = samples_++ % most_samples;
  const std::vector<std::optional<bool>> truths = judge(state);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    entries_[i].holds[place] = truths[i] == true;
    entries_[i].fails[place] = truths[i] == false;
  }
}

/// The cheapest first, and none that another stands for.
std::vector<ClauseGuesser::Literal> ClauseGuesser::literals_of(const State& state) {
  const std::vector<std::optional<bool>> truths = judge(state);
  const auto all = static_cast<double>(std::min(samples_, most_samples));
  std::vector<Literal> literals;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Entry& entry = entries_[i];
    if (!truths[i] || (*truths[i] ? entry.fails : entry.holds).none()) continue;
    const SampleSet& samples = *truths[i] ? entry.holds : entry.fails;
    const double rarity = 1 - static_cast<double>(samples.count()) / all;
    // To deny that two things differ says more than to deny that one is less.
    const double strength = entry.atom.formula->op == Op::Equal && !*truths[i] ? 0.5 : 0;
    const double cost = cost_of_a_literal + entry.atom.weight + cost_of_rarity * rarity - strength;
    literals.push_back({*truths[i] ? entry.atom.formula : negation(entry.atom.formula), samples, cost});
  }
  std::ranges::stable_sort(literals, {}, &Literal::cost);
  std::unordered_set<SampleSet> seen;
  std::erase_if(literals, [&](const Literal& literal) { return !seen.insert(literal.samples).second; });
  return literals;
}

ClauseGuesser::Choice ClauseGuesser::cheapest_few(const std::vector<Literal>& literals) {
  Choice best;
  double least = std::numeric_limits<double>::infinity();
  const auto offer = [&](const SampleSet& meeting, const Choice& choice, double cost) {
    session_.budget.spend(intersection_work);
    if (meeting.any()) return;
    best = choice;
    least = cost;
  };
  Choice choice;
  for (std::size_t i = 0; i < literals.size() && literals[i].cost < least; ++i) {
    const Literal& last = literals[i];
    offer(last.samples, choice = {&last}, last.cost);
    for (std::size_t j = 0; j < i && last.cost + literals[j].cost < least; ++j) {
      const SampleSet both = last.samples & literals[j].samples;
      const double cost = last.cost + literals[j].cost;
      offer(both, choice = {&literals[j], &last}, cost);
      for (std::size_t k = 0; i < most_literals_in_triples && k < j && cost + literals[k].cost < least; ++k) {
        offer(both & literals[k].samples, choice = {&literals[k], &literals[j], &last}, cost + literals[k].cost);
      }
    }
  }
  return best;
}

/// Drops literals, the dearest first, for as long as no sample meets the rest.
ClauseGuesser::Choice ClauseGuesser::minimal(const std::vector<Literal>& literals) {
  std::vector<SampleSet> cheaper = {SampleSet().set()};
  for (const Literal& literal : literals) cheaper.push_back(cheaper.back() & literal.samples);
  if (cheaper.back().any()) return {};
  Choice kept;
  SampleSet meeting = cheaper[0];
  for (std::size_t i = literals.size(); i-- > 0;) {
    if ((meeting & cheaper[i]).none()) continue;
    kept.insert(kept.begin(), &literals[i]);
    meeting &= literals[i].samples;
  }
  return kept.size() <= longest_clause ? kept : Choice();
}

ExprPtr ClauseGuesser::exclude(const State& state) {
  const std::vector<Literal> literals = literals_of(state);
  Choice choice = cheapest_few(literals);
  if (choice.empty()) choice = minimal(literals);
  if (choice.empty()) return nullptr;
  Exprs premises = mapped(choice, [](const Literal* literal) { return literal->formula; });
  const ExprPtr conclusion = negation(premises.back());
  premises.pop_back();
  return implication(all_of(premises), conclusion);
}

}  // namespace gameproof::lists
