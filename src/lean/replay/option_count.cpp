// By lean/Gameproof/Replay/OptionCount.lean. A step with one key takes 0 for its second.
#include "lean/replay/option_count.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "lean/replay/game_laws.hpp"
#include "lean/replay/refuter.hpp"
#include "smt/theory/grundy_values.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;
using smt::Term;
using smt::Terms;

constexpr std::size_t keys_of_a_step = 2;

std::string tuple_text(const Raws& members) { return "(" + joined(mapped(members, ground::text_of)) + ")"; }

/// The r of a guard `key % stride == r`.
Integer residue_of(Term key, const Integer& stride, Term is_legal) {
  Integer residue = 0;
  while (residue + 1 < stride && !is_among(eq(modulo(key, stride), residue), conjuncts(is_legal))) residue += 1;
  return residue;
}

class Count {
 public:
  Count(Workbench& bench, Term grundy_call)
      : bench_(bench), game_(grundy_call->function.index), call_(bench.of(grundy_call)) {}

  void add_listed(const smt::Step& step) {
    const Raw is_legal = bench_.of(step.is_legal);
    const Raw value = bench_.of(bench_.theory().grundy(game_, step.parts));
    add(store_.all({is_legal, equal(value, reached_)}),
        make(Shape::Choice, {is_legal, store_.number(1), store_.number(0)}),
        applied_to("Replay.Fits.single", {call_, is_legal, value}));
  }

  void add_open(const smt::Step& step, const Terms& own_keys) {
    Terms keys = own_keys;
    keys.resize(keys_of_a_step, bench_.theory().store().number(0));
    const Raws parameters = bench_.of_each(step.variables);
    const Raws raw_keys = bench_.of_each(keys);
    const Raw is_legal = bench_.of(step.is_legal);
    const Raws key_symbols = {variable("key"), variable("key")};
    const Raw value = value_by_keys(step, own_keys, key_symbols);

    const Raw count = variables_.emplace_back(variable("options"));
    Raws spaced;
    Raws spacing;
    Raws legal_ends;
    Raws orders;
    Raws sides;
    std::string pattern = count->text;
    for (std::size_t i = 0; i < keys_of_a_step; ++i) {
      const Integer stride = smt::stride_of(keys[i], step.is_legal);
      spacing.push_back(store_.number(stride));
      spacing.push_back(store_.number(residue_of(keys[i], stride, step.is_legal)));
      spaced.push_back(equal(bench_.builtin(smt::Symbol::Remainder, {raw_keys[i], spacing[2 * i]}), spacing.back()));
      Raws ends;
      for (const std::string prefix : {"least_", "greatest_"}) {
        const Raws end =
            mapped(parameters, [&](Raw at) { return variable(i < own_keys.size() ? prefix + at->label : "idle"); });
        variables_ = concatenated(variables_, end);
        pattern += ", " + tuple_text(end);
        legal_ends.push_back(substitute(is_legal, parameters, end));
        ends.push_back(substitute(raw_keys[i], parameters, end));
      }
      orders.push_back(make(Shape::AtMost, ends));
      const Raw gaps =
          bench_.builtin(smt::Symbol::Quotient, {make(Shape::Subtract, {ends[1], ends[0]}), spacing[2 * i]});
      sides.push_back(make(Shape::Add, {gaps, store_.number(1)}));
    }
    const Raw fits_box = make(Shape::AtMost, {count, times(sides[0], sides[1])});
    conditions_.push_back(store_.any({make(Shape::AtMost, {count, store_.number(0)}),
                                      store_.all(concatenated(concatenated(legal_ends, orders), {fits_box}))}));

    const Raw has_value = equal(substitute(value, key_symbols, raw_keys), reached_);
    const Raw reaches = bind(Shape::Exists, parameters, store_.all({is_legal, spaced[0], spaced[1], has_value}));
    const auto function = [&](Raw body) { return text_of(bind(Shape::Function, parameters, body)); };
    const std::size_t number = conditions_.size();
    openings_ += fmt::format(
        "have ⟨{0}, fits{1}, spread{1}⟩ := Replay.Fits.spread {2} (fun value => {3})\n    {4} {5} {6} (fun{7} => "
        "{8}){9} (by decide)\n"
        "    fun _ ⟨{10}, h⟩ => ⟨({10}), h⟩\n  ",
        pattern, number, text_of(call_), text_of(reaches), function(is_legal), function(raw_keys[0]),
        function(raw_keys[1]), arguments_text(key_symbols), text_of(value), arguments_text(spacing),
        joined(mapped(parameters, ground::text_of)));
    add(reaches, count, fmt::format("fits{}", number));
  }

  Fact fact() {
    const Raws is_below = {make(Shape::AtMost, {store_.number(0), reached_}), make(Shape::Less, {reached_, call_})};
    const Fact all_reached = proved_from(bench_, under(is_below, cases_), {smaller_value(bench_, call_, reached_)});
    std::vector<std::string> members = mapped(variables_, ground::text_of);
    for (std::size_t i = 1; i <= conditions_.size(); ++i) members.push_back(fmt::format("spread{}", i));
    const Raw formula =
        bind(Shape::Exists, variables_, store_.all(concatenated(conditions_, {make(Shape::AtMost, {call_, total_})})));
    const Raws symbols = free_symbols(formula);
    const std::string proof =
        fmt::format("{}⟨{}, {}.bound fun value => {}⟩", openings_, joined(members), fits_, all_reached.proof);
    const std::string signature = fmt::format("{} :\n    {}", binders_of(symbols), text_of(formula));
    return {formula, applied_to(bench_.development().add_theorem("options", signature.substr(1), proof,
                                                                 {"Gameproof.Replay.OptionCount"}),
                                symbols)};
  }

 private:
  Raw variable(const std::string& label) { return bench_.of(bench_.theory().store().variable(label)); }

  /// The keys are the step's parameters, or else coordinates of its target.
  Raw value_by_keys(const smt::Step& step, const Terms& keys, const Raws& symbols) {
    const Terms variables = mapped(first_few(symbols, keys.size()), [&](Raw symbol) { return bench_.normal(symbol); });
    std::vector<Terms> parts = step.parts;
    for (Terms& part : parts) {
      for (Term& coordinate : part) {
        const auto key = std::ranges::find(keys, coordinate);
        if (keys == step.variables) {
          coordinate = substitute(coordinate, keys, variables);
        } else if (key != keys.end()) {
          coordinate = variables[key - keys.begin()];
        }
      }
    }
    return bench_.of(bench_.theory().grundy(game_, parts));
  }

  void add(Raw reaches, Raw count, const std::string& fits) {
    cases_ = store_.any({reaches, cases_});
    total_ = make(Shape::Add, {count, total_});
    fits_ = fmt::format("(Replay.Fits.either {} {})", fits, fits_);
  }

  Workbench& bench_;
  ground::RawStore& store_ = bench_.store();
  GameId game_;
  Raw call_;
  Raw reached_ = store_.symbol("value");
  Raw cases_ = store_.truth(false);
  Raw total_ = store_.number(0);
  std::string fits_ = "Replay.Fits.nothing";
  Raws variables_;
  Raws conditions_;
  std::string openings_;
};

}  // namespace

Facts option_counts(Workbench& bench, Term grundy_call) {
  const std::vector<smt::Step> steps = bench.theory().steps(grundy_call->function.index, grundy_call->args);
  Facts facts;
  for (const smt::KeysOf keys_of : smt::ways_to_count(steps)) {
    Count count(bench, grundy_call);
    for (const smt::Step& step : steps)
      step.variables.empty() ? count.add_listed(step) : count.add_open(step, keys_of(step));
    facts.push_back(count.fact());
  }
  return facts;
}

}  // namespace gameproof::lean::replay
