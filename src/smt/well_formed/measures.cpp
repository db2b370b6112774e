// Ranking functions: common ones, and counterexample-guided synthesis of lexicographic linear ones.
#include "smt/well_formed/measures.hpp"

#include <algorithm>
#include <numeric>

namespace gameproof::smt {
namespace {

constexpr std::size_t most_guards = 12;
constexpr std::size_t most_paired_coordinates = 6;
constexpr std::size_t most_fits = 40;
constexpr std::size_t most_components = 8;
constexpr int greatest_total_weight = 256;
constexpr std::size_t most_common_measures = 200;
constexpr Work effort_per_fit = 100 * work_per_millisecond;

void add_varying(Terms& terms, Term term) {
  if (!is_number(term)) add_once(terms, term);
}

bool is_of_state(const System& system, Term term) {
  const auto is_foreign = [&](Term at) {
    return is_user_call(at) || (is_constant(at) && !is_among(at, system.state()));
  };
  return is_ground(term) && !has_subterm(term, is_foreign);
}

void add_gaps(const System& system, Term condition, bool is_negated, int depth, Terms& gaps) {
  if (gaps.size() >= most_guards || depth == 0) return;
  if (condition->kind == Kind::Not) {
    add_gaps(system, condition[0], !is_negated, depth, gaps);
  } else if (condition->kind == Kind::And || condition->kind == Kind::Or) {
    for (const Term part : condition->args) add_gaps(system, part, is_negated, depth - 1, gaps);
  } else if (condition->kind == Kind::AtMostZero && is_of_state(system, condition)) {
    const Term gap = is_negated ? condition[0] - 1 : -condition[0];
    const Linear form = linear(gap);
    const bool is_coordinate = form.parts.size() == 1 && form.parts[0].second == 1 && form.constant <= 0;
    const Terms coordinates = system.coordinates();
    const bool can_change = has_subterm(gap, [&](Term term) { return is_among(term, coordinates); });
    if (!is_coordinate && can_change) add_varying(gaps, gap);
  }
}

/// Terms that a guard keeps from being negative, such as 100 - total.
Terms gaps_of(const System& system) {
  Terms gaps;
  for (const Transition& transition : system.transitions()) add_gaps(system, transition.condition, false, 4, gaps);
  return gaps;
}

Terms sizes_of(const System& system) { return system.coordinates(smt::sizes_of(system.head(), system.state())); }

Terms distances_of(const System& system) {
  const Terms state = system.coordinates();
  Terms distances;
  for (std::size_t i = 0; i < state.size() && state.size() <= most_paired_coordinates; ++i) {
    for (std::size_t j = i + 1; j < state.size(); ++j) distances.push_back(absolute(state[i] - state[j]));
  }
  return distances;
}

/// Two terms, each of which falls at the moves of one player. None without players.
Terms turns_of(const System& system) {
  const std::optional<std::size_t> place = system.mover_place();
  if (!place) return {};
  const Term mover = system.state()[*place];
  return {mover, -mover + 1};
}

Term fold(const Terms& terms, Term (*join)(Term, Term)) {
  return std::accumulate(terms.begin(), terms.end(), terms[0], join);
}

/// None is ever negative, so no sum of them with positive weights is.
Terms features_of(const System& system) {
  TermStore& store = system.store();
  Terms features = sizes_of(system);
  add_varying(features, fold(sizes_of(system), maximum));
  add_varying(features, fold(sizes_of(system), minimum));
  for (const Term gap : gaps_of(system)) add_varying(features, maximum(gap + 1, store.number(0)));
  for (const Term distance : distances_of(system)) add_varying(features, distance);
  const Terms turns = turns_of(system);
  for (const Term turn : turns) add_varying(features, turn);
  const std::size_t limit = features.size() + most_guards;
  const auto is_test = [&](Term term) {
    return term->kind == Kind::Zero && is_of_state(system, term) && !is_among(linear(term[0]).parts[0].first, turns);
  };
  for (const Transition& transition : system.transitions()) {
    for (const Term test : subterms(transition.condition, is_test)) {
      if (features.size() >= limit) break;
      add_varying(features, choose(test, store.number(1), store.number(0)));
      add_varying(features, choose(test, store.number(0), store.number(1)));
      if (linear(test[0]).parts[0].first->kind != Kind::Modulo) add_varying(features, absolute(test[0]));
    }
  }
  return features;
}

class Synthesiser {
 public:
  Synthesiser(const System& system, std::vector<Sample> samples)
      : system_(system), store_(system.store()), features_(features_of(system)), samples_(std::move(samples)) {
    for (std::size_t i = 0; i < features_.size(); ++i) weights_.push_back(store_.constant("weight"));
  }

  std::optional<Terms> run() {
    while (measure_.size() < most_components) {
      if (const std::optional<Term> last = find_component(true)) {
        if (!is_number(*last)) measure_.push_back(*last);
        return measure_;
      }
      const std::optional<Term> next = find_component(false);
      if (!next) break;
      measure_.push_back(*next);
      std::erase_if(samples_, [&](const Sample& sample) { return !is_true(is_zero(fall(*next, sample))); });
    }
    return std::nullopt;
  }

 private:
  Term fall(Term term, const Sample& sample) const {
    return substitute(term, system_.state(), sample.from) - substitute(term, system_.state(), sample.to);
  }

  /// Weights that add up to at most `most`, with which every sample falls, or else none rises and some fall.
  std::optional<Term> fit(bool is_last, int most) {
    Terms conditions = {le(store_.sum(weights_), most)};
    for (const Term weight : weights_) conditions.push_back(ge(weight, 0));
    Terms falls;
    for (const Sample& sample : samples_) {
      Terms parts;
      for (std::size_t i = 0; i < features_.size(); ++i) parts.push_back(weights_[i] * fall(features_[i], sample));
      falls.push_back(store_.sum(parts));
      conditions.push_back(ge(falls.back(), is_last ? 1 : 0));
    }
    if (!is_last) conditions.push_back(ge(store_.sum(falls), 1));
    const Script script = write_integer_script(system_.theory().module(), {{store_.all(conditions)}}, true);
    const Reply reply =
        system_.workspace().solver.check(script, {}, Tactic::Simplex, effort_per_fit, store_.budget(), "fit a measure");
    if (reply.status != Status::Satisfiable) return std::nullopt;
    const Values weights = reply.model.numbers(weights_);
    Terms parts;
    for (std::size_t i = 0; i < features_.size(); ++i) parts.push_back(features_[i] * weights[i]);
    return store_.sum(parts);
  }

  /// That some transition, which keeps the earlier components as they are, speaks against this one.
  Term objection(Term component, bool is_last) const {
    Terms objections;
    for (const Transition& transition : system_.transitions()) {
      const Term after = substitute(component, system_.state(), transition.target);
      const Term is_level = store_.equal(measure_, substitute(measure_, system_.state(), transition.target));
      objections.push_back(store_.all({transition.condition, is_level, ge(after - component, is_last ? 0 : 1)}));
    }
    return store_.any(objections);
  }

  std::optional<Term> find_component(bool is_last) {
    int most = 1;
    for (std::size_t round = 0; round < most_fits && most <= greatest_total_weight; ++round) {
      const std::optional<Term> component = fit(is_last, most);
      if (!component) {
        most *= 4;
        continue;
      }
      InstantiationLoop loop(system_.workspace(),
                             system_.problem("test a fitted measure", objection(*component, is_last)));
      if (loop.run(well_formedness_level) == Conclusion::Impossible) return component;
      const std::size_t known = samples_.size();
      for (const Sample& sample : samples_of(system_, loop)) {
        const auto is_level = [&](Term earlier) { return is_true(is_zero(fall(earlier, sample))); };
        if (std::ranges::all_of(measure_, is_level)) samples_.push_back(sample);
      }
      if (samples_.size() == known) break;
    }
    return std::nullopt;
  }

  const System& system_;
  TermStore& store_;
  Terms features_;
  Terms weights_;
  std::vector<Sample> samples_;
  Terms measure_;
};

}  // namespace

std::vector<Sample> samples_of(const System& system, const InstantiationLoop& loop) {
  std::vector<Sample> samples;
  if (!loop.values()) return samples;
  const Model& model = loop.model();
  TermStore& store = system.store();
  for (const Transition& transition : system.transitions()) {
    const Terms unknowns = store.numbers(model.numbers(transition.unknowns));
    const Terms from = store.numbers(model.numbers(system.state()));
    const auto value = [&](Term term) {
      const Term valued = model.evaluate(term);
      return model.evaluate(substitute(substitute(valued, transition.unknowns, unknowns), system.state(), from));
    };
    const Terms to = mapped(transition.target, value);
    if (is_true(value(transition.condition)) && are_values(to)) samples.push_back({from, to});
  }
  return samples;
}

bool is_refuted_by(const System& system, const Terms& measure, const std::vector<Sample>& samples) {
  return std::ranges::any_of(samples, [&](const Sample& sample) {
    const Terms before = substitute(measure, system.state(), sample.from);
    return is_false(is_smaller(substitute(measure, system.state(), sample.to), before, system.store()));
  });
}

std::vector<Terms> common_measures(const System& system) {
  TermStore& store = system.store();
  const Terms state = system.coordinates();
  if (state.empty()) return {{}};
  Terms single = {store.sum(state)};
  for (const Term coordinate : state) add_varying(single, coordinate);
  for (const Term gap : gaps_of(system)) add_varying(single, gap);
  add_varying(single, store.sum(sizes_of(system)));
  add_varying(single, fold(state, maximum));
  add_varying(single, fold(state, maximum) - fold(state, minimum));
  add_varying(single, store.sum(distances_of(system)));

  std::vector<Terms> measures = mapped(single, [](Term term) { return Terms{term}; });
  // One player may pass, if each move of the other makes progress.
  for (const Term first : single) {
    for (const Term turn : turns_of(system)) measures.push_back({first, turn});
  }
  if (state.size() == 1) return measures;
  measures.push_back(state);
  measures.emplace_back(state.rbegin(), state.rend());
  for (const Term first : single) {
    for (const Term second : single) {
      if (first != second && measures.size() < most_common_measures) measures.push_back({first, second});
    }
  }
  return measures;
}

std::optional<Terms> synthesise_measure(const System& system, std::vector<Sample> samples) {
  if (system.coordinates().empty()) return std::nullopt;
  return Synthesiser(system, std::move(samples)).run();
}

}  // namespace gameproof::smt
