// Programs that list the options of a position, in the shape of moves_lemma().
#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/list.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/evaluation/normal_form.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::evaluation {
namespace {

using Visit = std::function<bool(const Target&)>;

/// Whether the variable is taken from a coordinate. Then its greatest value leads to the smallest position.
bool is_taken_away(const Expr& formula, std::size_t slot) {
  const auto subtracts = [&](const Expr& node) { return node.op == Op::Negate && mentions_slot(node, slot); };
  return contains(formula,
                  [&](const Expr& node) { return node.op == Op::Legal && contains(*node.args[0], subtracts); });
}

ExprPtr gain_at(const Game& game, const ExprPtr& target) {
  for (const Move& move : game.moves) {
    if (move.score && contains(*move.target, [&](const Expr& node) { return &node == target.get(); }))
      return move.score;
  }
  return make_number(0);
}

/// A proof in the shape of the rules, with each move's guards and parameters around what `at_move` gives.
struct Shape {
  std::string guard;
  std::string parameter;
  std::string either;
  std::function<std::string(const Move&)> at_move;

  std::string of(const Game& game) const {
    std::string whole;
    for (std::size_t place = game.moves.size(); place-- > 0;) {
      const Move& move = game.moves[place];
      std::string proof = at_move(move);
      const auto ranges = std::ranges::count(move.variables, false, &Variable::is_signed);
      for (auto guards = ranges + (is_true(*move.where) ? 0 : 1); guards > 0; --guards) proof = applied(guard, {proof});
      for (std::size_t i = 0; i < move.variables.size(); ++i) proof = applied(parameter, {function("_", proof)});
      whole = whole.empty() ? proof : applied(either, {proof, whole});
    }
    return whole;
  }
};

std::string leads_to(const Expr& target) {
  if (target.op != Op::If) return "Leads.target";
  return applied("Leads.branch", {leads_to(*target.args[1]), leads_to(*target.args[2])});
}

/// What `Eval.exists_scored_move` asks for.
std::vector<std::string> scored_moves(const Game& game) {
  const Shape is_rule = {"And.imp_right", "Exists.imp", "Or.imp", [](const Move& /*move*/) { return "And.right"; }};
  const Shape leads = {"Leads.guard", "Leads.parameter", "Leads.either",
                       [](const Move& move) { return applied("Eval.leads_gaining", {leads_to(*move.target)}); }};
  return {function("_ _", is_rule.of(game)), leads.of(game)};
}

}  // namespace

ExprPtr heaps_of(const Game& game, const Expr& target) {
  if (target.op == Op::HeapList) return target.args.back();
  return make(Op::List, mapped(parts_of(game, target), [](const ExprPtr& part) { return part->args.back(); }));
}

Generator Compiler::moves(const Subject& subject, View view) {
  const Module& module = development_.module();
  const Game& game = module.games[subject.index];
  // Rules ask nothing about games, so `legal` is free to mark a target and its gain.
  const ExprPtr formula = some_move(module, subject.index, [&](const ExprPtr& target, std::size_t /*scope*/) {
    return make_game_query(Op::Legal, subject.index,
                           {target, view == View::KeyAndGain ? gain_at(game, target) : make_number(0)});
  });
  return generator(normal_form(module, formula, game.variables.size()), Context(game.variables), subject, view);
}

Generator Compiler::generator(const ExprPtr& formula, const Context& context, const Subject& subject, View view) {
  const Exprs& args = formula->args;
  if (formula->op == Op::Legal) return target(*formula, context, subject, view);
  if (formula->op == Op::And) return guarded(formula, context, subject, view);
  if (formula->op == Op::Or) {
    const Generator x = generator(args[0], context, subject, view);
    const Generator y = generator(args[1], context, subject, view);
    return {fmt::format("({} ∨ {})", x.statement, y.statement), applied("Eval.Adds.or", {x.proof, y.proof}),
            applied("Eval.both", {x.program, y.program}),
            [first = x.scan, second = y.scan](Values& slots, const Visit& visit) {
              return first(slots, visit) && second(slots, visit);
            }};
  }
  if (formula->op == Op::If) {
    const Code test = compile(args[0], context);
    const Generator x = generator(args[1], context, subject, view);
    const Generator y = generator(args[2], context, subject, view);
    return {
        applied("ite%", {text(args[0]), x.statement, y.statement}),
        applied("Eval.Tests.cases", {"(Eval.Adds option)", test.proof, function("_", x.proof), function("_", y.proof)}),
        applied("Eval.pick", {test.program, x.program, y.program}),
        [test = test.run, yes = x.scan, no = y.scan](Values& slots, const Visit& visit) {
          return (test(slots) == 1 ? yes : no)(slots, visit);
        }};
  }
  if (formula->op != Op::Exists) {
    return {"False", "Eval.Adds.nothing", "id", [](Values& /*slots*/, const Visit& /*visit*/) { return true; }};
  }

  const auto find_cover = [&](bool may_guess) {
    const Override guessing(may_guess_, may_guess);
    return cover_for(formula->bound[0], args[1], context, is_taken_away(*formula, formula->index));
  };
  std::optional<Cover> candidates = find_cover(false);
  if (!candidates) candidates = find_cover(true);
  if (!candidates)
    throw NoProof(fmt::format("no end is found to the range of the parameter `{}`", formula->bound[0].name));
  Context inner = context;
  const std::string variable = inner.enter(formula->bound[0], true);
  const Generator body = generator(args[1], inner, subject, view);
  const auto scan = [this, slot = formula->index, own = candidates->scan, body = body.scan](Values& slots,
                                                                                            const Visit& visit) {
    return own(slots, [&](const Integer& value) {
      rehearsal_.charge(4 * cost::branch);
      set(slots, slot, value);
      return body(slots, visit);
    });
  };
  return {fmt::format("(∃ {} : {}, {})", variable, tuple_type(formula->bound), body.statement),
          applied("Eval.Adds.parameter", {function(variable, body.proof), candidates->proof}),
          applied("Eval.each", {candidates->program, function(variable, body.program)}), scan};
}

/// Guards in a row become one test.
Generator Compiler::guarded(const ExprPtr& formula, const Context& context, const Subject& subject, View view) {
  Exprs guards;
  ExprPtr all;
  ExprPtr rest = formula;
  for (; rest->op == Op::And; rest = rest->args[1]) {
    guards.push_back(rest->args[0]);
    all = all ? make(Op::And, {all, guards.back()}) : guards.back();
  }
  const Code test = compile(all, context);
  Context inner = context;
  const std::string hypothesis = inner.assume(all);
  Generator body = generator(rest, inner, subject, view);
  body.proof = applied("Eval.Adds.guard", {test.proof, function(hypothesis, body.proof)});
  for (std::size_t i = 1; i < guards.size(); ++i) body.proof = applied("Eval.Adds.regroup", {body.proof});
  body.statement = fmt::format(
      "({} ∧ {})", joined(mapped(guards, [&](const ExprPtr& guard) { return text(guard); }), " ∧ "), body.statement);
  body.program = applied("Eval.provided", {test.program, body.program});
  body.scan = [this, test = test.run, scan = body.scan](Values& slots, const Visit& visit) {
    rehearsal_.charge(2 * cost::branch);
    return test(slots) == 0 || scan(slots, visit);
  };
  return body;
}

Generator Compiler::target(const Expr& marker, const Context& context, const Subject& subject, View view) {
  const Game& game = development_.module().games[subject.index];
  const Expr& node = *marker.args[0];
  const Exprs parts = splits_heaps(game) ? Exprs{heaps_of(game, node)}
                                         : Exprs(node.args.begin() + std::ssize(game.givens), node.args.end());
  const std::vector<Code> coordinates = mapped(parts, [&](const ExprPtr& part) { return whole(part, context); });
  const Code gain = whole(marker.args[1], context);
  const auto scan = [runs = mapped(coordinates, &Code::run), gain = gain.run, splits = splits_heaps(game)](
                        Values& slots, const Visit& visit) {
    const Values values = mapped(runs, [&](const auto& run) { return run(slots); });
    return visit({splits ? members_of(values[0]) : values, gain(slots)});
  };
  if (!is_writing_ && view != View::Itself) return {.scan = scan};

  std::string seen = tuple_of(mapped(parts, [&](const ExprPtr& part) { return text(part); }));
  Code code = coordinates[0];
  if (view != View::Itself) {
    const std::string to_key = key_function(subject, givens_of(subject.index, node));
    seen = view == View::KeysOfHeaps ? applied("List.map", {to_key, seen}) : applied(to_key, {seen});
    code = view == View::KeysOfHeaps ? keys_of_heaps(subject, node, context) : key(subject, node.args, context);
  }
  if (view == View::KeyAndGain) {
    seen = tuple_of({seen, text(marker.args[1])});
    code.proof = applied("Eval.both_eq", {code.proof, gain.proof});
    code.program = tuple_of({code.program, gain.program});
  }
  return {"(option = " + seen + ")", applied("Eval.Adds.target", {code.proof}), applied("List.cons", {code.program}),
          scan};
}

Proved Compiler::options(const Subject& subject, View view) {
  const Game& game = development_.module().games[subject.index];
  const std::vector<std::string> slots = slot_names(game.variables.size());
  const Generator all = moves(subject, view);
  std::string type = splits_heaps(game) ? "List Int" : "Int";
  std::string seen = "id";
  if (view != View::Itself) {
    const std::string to_key = key_function(subject, first_few(slots, game.givens.size()));
    type = view == View::Key ? "Nat" : view == View::KeysOfHeaps ? "List Nat" : "Nat × Int";
    seen = view == View::Key           ? to_key
           : view == View::KeysOfHeaps ? applied("List.map", {to_key})
                                       : function("r", tuple_of({applied(to_key, {"r.1"}), "r.2"}));
  }
  const std::string binders = slot_binders(game.variables);
  const std::string program =
      add_definition("options", fmt::format("{0} : List ({1}) → List ({1})", binders, type), all.program);

  const std::string rules = game_at(development_, subject.index, slots);
  const std::string source = position_at(game, slots);
  const std::string is_seen = function("q", "option = " + applied(seen, {"q"}));
  const bool is_scored = view == View::KeyAndGain;
  const std::string move = is_scored ? applied("Eval.ScoredMove", {rules, source}) : applied(rules + ".move", {source});
  const std::string opened =
      is_scored ? applied("Eval.exists_scored_move", concatenated({rules, source, is_seen}, scored_moves(game)))
                : applied(moves_lemma(development_, subject.index), concatenated(slots, {is_seen}));
  const std::string adds = typed(all.proof, applied("Eval.Adds", {"option", all.statement, applied(program, slots)}));
  const std::string statement = applied("Eval.Options", {move, seen, applied(program, concatenated(slots, {"[]"}))});
  return {program, add_theorem("lists_options", binders + " : " + statement,
                               function("option", applied("Eval.Adds.mem", {adds, opened})))};
}

Fact Compiler::written_out(const ExprPtr& legal, const Context& context) {
  const Module& module = development_.module();
  const Game& game = module.games[legal->index];
  const std::size_t width = game.variables.size();
  const std::size_t givens = game.givens.size();
  // The wanted target has the first slots, and the source follows it.
  const Exprs wanted = make_variables(game.variables);
  const ExprPtr marked =
      some_move(module, legal->index, [&](const ExprPtr& target, std::size_t /*scope*/) { return target; });
  const auto unmark = [&](const auto& self, const ExprPtr& formula) -> ExprPtr {
    if (formula->op == Op::Position) return formula;
    if (formula->op != Op::Tuple)
      return with_arguments(*formula, mapped(formula->args, [&](const ExprPtr& arg) { return self(self, arg); }));
    Exprs equations;
    for (std::size_t i = givens; i < width; ++i) {
      equations.push_back(make(game.variables[i].is_list ? Op::EqualLists : Op::Equal, {formula->args[i], wanted[i]}));
    }
    return make(Op::And, equations);
  };
  const ExprPtr general = unmark(unmark, deepen(marked, 0, width));
  const ExprPtr formula =
      substitute(general, concatenated(legal->args[1]->args, legal->args[0]->args), context.scope());

  const auto texts = [&](const Expr& tuple) {
    return mapped(tuple.args, [&](const ExprPtr& arg) { return text(arg); });
  };
  const std::vector<std::string> ends = texts(*legal->args[1]);
  std::vector<std::string> equations = components("q", width - givens);
  std::string same = "Iff.rfl";
  for (std::size_t i = 0; i < equations.size(); ++i) {
    equations[i] += " = " + ends[givens + i];
    if (i > 0) same = applied("Eval.pair_eq", {same});
  }
  const std::string is_wanted = function(typed("q", tuple_type(coordinates_of(game))), joined(equations, " ∧ "));
  const std::string opened =
      applied(moves_lemma(development_, legal->index), concatenated(texts(*legal->args[0]), {is_wanted}));
  const ExprPtr normal = normal_form(module, formula, context.scope());
  const std::string proof = applied("Iff.trans", {applied("Eval.legal_iff", {is_wanted, function("_", same)}), opened});
  return {normal, typed(proof, text(legal) + " ↔ " + text(normal))};
}

}  // namespace gameproof::lean::evaluation
