#include "discovery/witnesses/fitting.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "discovery/witnesses/algebra.hpp"

namespace gameproof::discovery {
namespace {

constexpr double discount = 0.88;
constexpr std::size_t most_examples = 36;
constexpr std::size_t fewest_examples = 7;
constexpr std::size_t usual_tries = 1200;
constexpr std::size_t tries_in_a_rare_case = 25'000;
constexpr std::size_t most_solutions = 400;
constexpr Work work_for_examples = 40 * work_per_millisecond;
/// Of each cost, for a view that leaves other unknowns open and for one that does not.
constexpr std::size_t first_terms_of_a_cost = 6;
constexpr std::size_t last_terms_of_a_cost = 3;
constexpr std::size_t beam_width = 150;
constexpr std::size_t most_finalists = 24;
constexpr std::size_t finalists_of_a_cost = 6;

template <typename Partials>
void put_best_first(Partials& partials) {
  std::ranges::stable_sort(partials, std::greater(), [](const auto& one) { return merit(one.hits, one.cost); });
}

}  // namespace

double merit(std::size_t points, int cost) {
  auto result = static_cast<double>(points);
  for (int i = 0; i < cost; ++i) result *= discount;
  return result;
}

Fitter::Fitter(Subject& subject, Demand& demand, const TermBank& bank)
    : subject_(subject), demand_(demand), bank_(bank) {
  for (const Way& way : demand.ways) {
    std::vector<View>& views = views_.emplace_back();
    for (const ExprPtr& term : concatenated(way.unknowns, way.views)) {
      View view = {term};
      for (const ExprPtr& unknown : way.unknowns) {
        const Exprs parts = coefficients(term, unknown);
        if (parts.size() == 1) view.slopes.emplace_back();
        if (parts.size() == 2 && is_constant(*parts[1])) view.slopes.push_back(parts[1]);
      }
      const auto is_known = [&](const View& other) { return same(*other.term, *term); };
      const bool is_linear = view.slopes.size() == way.unknowns.size();
      const bool varies = std::ranges::count(view.slopes, nullptr) < std::ssize(view.slopes);
      if (is_linear && varies && std::ranges::none_of(views, is_known)) views.push_back(std::move(view));
    }
  }
}

const std::vector<TermBank::Id>& Fitter::Example::terms_with(Word value) const {
  return terms[static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin())];
}

/// Null if the point has no solution, or too many values to try.
const Fitter::Example* Fitter::example(const Values& point, std::size_t most_tries) {
  if (const auto known = examples_.find(point); known != examples_.end()) return &known->second;
  const std::optional<std::vector<Solution>> solutions = demand_.solutions(point, most_tries);
  if (!solutions && (!too_large_ || magnitude(point) < *too_large_)) too_large_ = magnitude(point);
  if (!solutions || solutions->empty()) return nullptr;

  Example made;
  made.solutions.resize(views_.size());
  for (const Solution& solution : first_few(*solutions, most_solutions)) {
    const Exprs terms = mapped(views_[solution.way], &View::term);
    const std::optional<Values> seen = subject_.values(terms, concatenated(point, solution.values));
    if (!seen || !std::ranges::all_of(*seen, &Integer::is_small)) continue;
    const std::vector<Word>& row = made.solutions[solution.way].emplace_back(mapped(*seen, &Integer::small));
    made.values.insert(made.values.end(), row.begin(), row.end());
  }
  std::ranges::sort(made.values);
  made.values.erase(std::unique(made.values.begin(), made.values.end()), made.values.end());
  made.terms.resize(made.values.size());
  const std::vector<Word> values = bank_.values_at(point);
  subject_.budget.spend(12 * values.size());
  for (TermBank::Id id = 0; id < values.size(); ++id) {
    const auto place = std::ranges::lower_bound(made.values, values[id]);
    if (place == made.values.end() || *place != values[id]) continue;
    made.terms[static_cast<std::size_t>(place - made.values.begin())].push_back(id);
  }
  return &examples_.emplace(point, std::move(made)).first->second;
}

bool Fitter::agrees(const Partial& partial, const Example& example, const std::vector<Word>& solution) const {
  subject_.budget.spend(5 + 40 * partial.choices.size());
  return std::ranges::all_of(partial.choices, [&](const auto& choice) {
    return std::ranges::binary_search(example.terms_with(solution[choice.first]), choice.second);
  });
}

/// The unknown that the view would fix. Empty unless it has exactly one that is still open.
std::optional<std::size_t> Fitter::next_unknown(const Partial& partial, std::size_t view) const {
  const std::vector<View>& views = views_[partial.way];
  std::vector<std::size_t> open;
  for (std::size_t unknown = 0; unknown < views[view].slopes.size(); ++unknown) {
    const auto fixes_it = [&](const auto& choice) { return views[choice.first].slopes[unknown] != nullptr; };
    if (views[view].slopes[unknown] && std::ranges::none_of(partial.choices, fixes_it)) open.push_back(unknown);
  }
  return open.size() == 1 ? std::optional(open[0]) : std::nullopt;
}

/// The terms that hit most often, of each cost.
std::vector<Fitter::Partial> Fitter::extensions(const Partial& partial, std::size_t view) {
  std::vector<std::uint8_t> hits(bank_.size());
  for (const Example* example : chosen_) {
    std::vector<Word> wanted;
    for (const std::vector<Word>& solution : example->solutions[partial.way]) {
      if (agrees(partial, *example, solution)) add_once(wanted, solution[view]);
    }
    for (const Word value : wanted) {
      const std::vector<TermBank::Id>& terms = example->terms_with(value);
      subject_.budget.spend(20 + terms.size());
      for (const TermBank::Id id : terms) ++hits[id];
    }
  }
  subject_.budget.spend(bank_.size());
  const bool is_last = partial.choices.size() + 1 == demand_.ways[partial.way].unknowns.size();
  const std::size_t room = is_last ? last_terms_of_a_cost : first_terms_of_a_cost;
  std::vector<Partial> found;
  std::vector<TermBank::Id> best;
  std::uint8_t to_beat = 0;
  for (TermBank::Id id = 0; id < hits.size(); ++id) {
    if (hits[id] > to_beat) {
      best.insert(std::ranges::find_if(best, [&](TermBank::Id other) { return hits[other] < hits[id]; }), id);
      if (best.size() > room) best.pop_back();
      if (best.size() == room) to_beat = hits[best.back()];
    }
    if (id + 1 < hits.size() && bank_.cost(id + 1) == bank_.cost(id)) continue;
    for (const TermBank::Id term : std::exchange(best, {})) {
      found.push_back(
          {partial.way, concatenated(partial.choices, {{view, term}}), hits[term], partial.cost + bank_.cost(term)});
    }
    to_beat = 0;
  }
  return found;
}

Witness Fitter::solved(const Partial& partial) const {
  const Exprs& unknowns = demand_.ways[partial.way].unknowns;
  Witness witness = {partial.way, unknowns, partial.cost};
  Partial so_far = {partial.way};
  for (const auto& [view, id] : partial.choices) {
    const std::size_t unknown = next_unknown(so_far, view).value_or(0);
    ExprPtr known = views_[partial.way][view].term;
    for (std::size_t i = 0; i < unknowns.size(); ++i) known = replaced(known, *unknowns[i], witness.terms[i]);
    const ExprPtr root = floor_of_root(coefficients(minus(known, bank_.term(id)), unknowns[unknown]));
    witness.terms[unknown] = root ? root : make_number(0);
    so_far.choices.emplace_back(view, id);
  }
  return witness;
}

void Fitter::choose_examples(const std::vector<Values>& points) {
  chosen_.clear();
  const Work enough = subject_.budget.spent() + work_for_examples;
  std::vector<Values> large;
  for (const Values& point : points) {
    const bool is_dear = subject_.budget.spent() > enough && 2 * chosen_.size() >= most_examples;
    if (chosen_.size() == most_examples || (is_dear && !examples_.contains(point))) continue;
    const bool is_large = too_large_ && magnitude(point) >= *too_large_ && !examples_.contains(point);
    const Example* found = is_large ? nullptr : example(point, usual_tries);
    if (found != nullptr) chosen_.push_back(found);
    if (found == nullptr) large.push_back(point);
  }
  // A rare case may arise only where there are many moves.
  std::ranges::sort(large, comes_before);
  for (const Values& point : large) {
    const Example* found = chosen_.size() < fewest_examples ? example(point, tries_in_a_rare_case) : nullptr;
    if (found == nullptr) break;
    chosen_.push_back(found);
  }
}

std::vector<Witness> Fitter::fit(const std::vector<Values>& points) {
  choose_examples(points);
  std::vector<Partial> beam;
  for (std::size_t way = 0; way < views_.size(); ++way) beam.push_back({way});
  std::vector<Partial> complete;
  while (!beam.empty()) {
    for (const Partial& partial : std::exchange(beam, {})) {
      for (std::size_t view = 0; view < views_[partial.way].size(); ++view) {
        if (!next_unknown(partial, view)) continue;
        const bool is_last = partial.choices.size() + 1 == demand_.ways[partial.way].unknowns.size();
        for (Partial& longer : extensions(partial, view)) (is_last ? complete : beam).push_back(std::move(longer));
      }
    }
    put_best_first(beam);
    beam = first_few(std::move(beam), beam_width);
  }

  subject_.budget.spend(600 * complete.size());
  put_best_first(complete);
  std::vector<Witness> finalists;
  for (const Partial& partial : complete) {
    if (finalists.size() == most_finalists) break;
    if (std::ranges::count(finalists, partial.cost, &Witness::cost) >= std::ptrdiff_t{finalists_of_a_cost}) continue;
    subject_.budget.spend(30'000);
    Witness witness = solved(partial);
    const auto is_known = [&](const Witness& other) {
      return other.way == witness.way && same(*make(Op::Tuple, other.terms), *make(Op::Tuple, witness.terms));
    };
    if (std::ranges::none_of(finalists, is_known)) finalists.push_back(std::move(witness));
  }
  return finalists;
}

}  // namespace gameproof::discovery
