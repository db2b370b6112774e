#include "lean/automata/inference.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"

namespace gameproof::lean::machines {
namespace {

const Imports logic = {"Gameproof.Automata.Logic"};

/// With more states, an automaton is cut down to where it matters before it is projected.
constexpr std::size_t most_states_projected_whole = 1000;

struct Connective {
  std::string_view rule;
  std::string_view function;
  bool (*truth)(bool, bool);
};

Connective connective_of(Op op) {
  if (op == Op::And) return {"and", "Bool.and", [](bool x, bool y) { return x && y; }};
  if (op == Op::Or) return {"or", "Bool.or", [](bool x, bool y) { return x || y; }};
  if (op == Op::Implies) return {"implies", "Automata.implication", [](bool x, bool y) { return !x || y; }};
  if (op == Op::Iff) return {"iff", "Automata.equivalence", [](bool x, bool y) { return x == y; }};
  return {"not", "Automata.negation", [](bool x, bool /*y*/) { return !x; }};
}

const Combination either = {"Automata.either", [](Output a, Output b) { return a == tells_nothing ? b : a; }};

}  // namespace

Told Told::by(const std::string& rule) const {
  return is(tells_nothing) ? Told() : Told{reading, literal, fmt::format("({} {})", rule, proof)};
}

Output connected(Op connective, Output left, Output right) {
  Output results = 0;
  for (const bool x : {false, true}) {
    for (const bool y : {false, true}) {
      const bool is_possible = left != verdict_output(!x) && right != verdict_output(!y);
      if (is_possible) results |= verdict_output(connective_of(connective).truth(x, y));
    }
  }
  return results == (tells_false | tells_true) ? tells_nothing : results;
}

Told Inference::read(Reading reading, std::string proof) {
  if (reading.table->size() > 1) return {std::move(reading), tells_nothing, std::move(proof)};
  const Output output = reading.table->outputs[0];
  return Told{std::nullopt, output, std::move(proof)}.by(fmt::format("Automata.Tells.literal {}", output));
}

Told Inference::as_table(const Told& told) {
  if (told.reading) return told;
  return {steps_.constant(told.literal), tells_nothing, fmt::format("(Automata.Tells.constant {})", told.proof)};
}

Told Inference::combine(const std::string& rule, const Combination& combination, const Told& left, const Told& right) {
  if (!left.reading && !right.reading) {
    const Output output = combination.output(left.literal, right.literal);
    const std::string fits = fmt::format("{} {} {} {} = true", combination.fits, left.literal, right.literal, output);
    const std::string step = steps_.theorem("outputs", 0, fits, "by decide +kernel", logic);
    return Told{std::nullopt, output, right.proof}.by(fmt::format("{} {} {}", rule, step, left.proof));
  }
  const Told first = as_table(left);
  const Told second = as_table(right);
  Step step = steps_.product(first.reading.value(), second.reading.value(), combination);
  return read(std::move(step.result), fmt::format("({} {} {} {})", rule, step.proof, first.proof, second.proof));
}

Told Inference::connect(Op connective, const Told& left, const Told& right) {
  const Connective named = connective_of(connective);
  const std::string rule = fmt::format("Automata.Tells.{}", named.rule);
  const std::string fits = fmt::format("(Automata.connective {})", named.function);
  const auto output = [=](Output a, Output b) { return connected(connective, a, b); };
  if (output(left.literal, tells_nothing) != tells_nothing) return combine(rule, {fits, output}, left, {});
  if (output(tells_nothing, right.literal) != tells_nothing) return combine(rule, {fits, output}, {}, right);

  const auto keeping = [&](const Told& kept, const std::string& side, const std::string& a, const std::string& b) {
    const std::string step = steps_.theorem("outputs", 1, fmt::format("{} {} {} z0 = true", fits, a, b),
                                            fmt::format("Automata.connective.keeps_{} {} {}", side, a, b), logic);
    return Told{kept.reading, tells_nothing, fmt::format("({} ({} _) {} {})", rule, step, left.proof, right.proof)};
  };
  const auto keeps = [](Output at_false, Output at_true) { return at_false == tells_false && at_true == tells_true; };
  if (left.reading && !right.reading && keeps(output(tells_false, right.literal), output(tells_true, right.literal))) {
    return keeping(left, "left", "z0", std::to_string(right.literal));
  }
  if (right.reading && !left.reading && keeps(output(left.literal, tells_false), output(left.literal, tells_true))) {
    return keeping(right, "right", std::to_string(left.literal), "z0");
  }
  return combine(rule, {fits, output}, left, right);
}

Told Inference::connect_lazily(Op connective, const Told& left, const std::function<Told()>& right) {
  std::vector<Settled> settled = settled_;
  if (left.reading && connective != Op::Iff && !is_among(tells_nothing, left.reading->table->outputs)) {
    settled.push_back({*left.reading, verdict_output(connective == Op::Or)});
  }
  const Override deeper(settled_, std::move(settled));
  return connect(connective, left, right());
}

/// Once some moves win wherever a win is possible, the others matter only at the losers, which are few.
Told Inference::where_it_matters(const Told& told) {
  const Reading& whole = told.reading.value();
  const auto is_read = [&](std::size_t track) { return is_among(track, whole.tracks); };
  Told matters = {std::nullopt, tells_true};
  for (const auto& [reading, output] : settled_) {
    if (!std::ranges::all_of(reading.tracks, is_read)) continue;
    matters = connect(Op::And, matters, output == tells_false ? Told{reading} : connect(Op::Not, {reading}, {}));
  }
  if (!matters.reading) return told;
  // Any table may say where to tell nothing, so no proof is needed of what this one means.
  const std::string guard = fmt::format("({} = {})", steps_.output_of(*matters.reading), tells_true);
  const Told part = provided(true, guard, {matters.reading, tells_nothing, "Automata.Tells.itself"}, told);
  return part.reading && part.reading->table->size() >= whole.table->size() ? told : part;
}

Told Inference::provided(bool truth, const std::string& guard_text, const Told& guard, const Told& body) {
  if (guard.is(verdict_output(truth))) {
    return body.by(
        fmt::format("Automata.Tells.{} {} {} fun h =>", truth ? "given" : "denied", guard_text, guard.proof));
  }
  if (!guard.reading || body.is(tells_nothing)) return {};
  const auto output = [=](Output a, Output b) { return a == verdict_output(truth) ? b : tells_nothing; };
  return combine(fmt::format("Automata.Tells.{} {}", truth ? "when" : "unless", guard_text),
                 {fmt::format("(Automata.provided {})", truth), output}, guard, as_table(body).by("fun h =>"));
}

Told Inference::merge(const Told& first, const Told& second) {
  if (first.is(tells_nothing) || second.literal != tells_nothing) return second;
  if (second.is(tells_nothing) || first.literal != tells_nothing) return first;
  return combine("Automata.Tells.merge", either, first, second);
}

Told Inference::project(const std::string& rule, Output weak, std::size_t track, Told body) {
  const auto reads = [&] { return body.reading ? std::ranges::count(body.reading->tracks, track) : 0; };
  if (reads() > 0 && body.reading->table->size() > most_states_projected_whole) body = where_it_matters(body);
  if (reads() > 1 || (reads() == 1 && body.reading->tracks[0] != track)) {
    body = combine("Automata.Tells.merge", either, body, {});  // A product puts the tracks in order.
  }
  if (reads() == 0) {
    const std::string output = body.reading ? steps_.output_of(*body.reading) : std::to_string(body.literal);
    return body.by(fmt::format("{} (Automata.Projects.same {}) fun {} =>", rule, output, track_name(track)));
  }
  Step step = steps_.projection(body.reading.value(), weak);
  return read(std::move(step.result),
              fmt::format("({} {} fun {} => {})", rule, step.proof, track_name(track), body.proof));
}

Told Inference::quantify(Op quantifier, std::size_t track, const Told& body) {
  if (quantifier == Op::Exists) return project("Automata.Tells.exists", tells_false, track, body);
  return project("Automata.Tells.forall", tells_true, track, body);
}

Told Inference::anywhere(std::size_t track, const Told& body) {
  return project("Automata.Tells.some", tells_nothing, track, body);
}

}  // namespace gameproof::lean::machines
