// Programs that look up the value of a position, or of a recursive def.
#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"
#include "evaluator/arithmetic/operators.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/evaluation/compiler.hpp"
#include "lean/rules/well_formed.hpp"

namespace gameproof::lean::evaluation {
namespace {

using enum Code::Form;
using Kind = Subject::Kind;

constexpr const char* not_asked = "its table is not made yet";

/// Whether the value of several heaps comes from the Grundy value of each. Outcomes can do without that.
bool is_nim_sum(Development& development, const Expr& query) {
  const Game& game = development.module().games[query.index];
  const bool has_heaps = splits_heaps(game) || is_several_heaps(*query.args[0]);
  if (!has_heaps || game.is_misere || !outcome_asked_by(query.op)) return has_heaps && query.op == Op::Grundy;
  try {
    theorem_of(development, {query.index, GameDemand::Property::Short, true});
    return true;
  } catch (const NoProof&) {
    return false;
  }
}

Subject subject_of(const Game& game, const Expr& query, bool adds_heaps) {
  const ValueKind value = *value_asked_by(query.op);
  if (adds_heaps) return {splits_heaps(game) ? Kind::Heap : Kind::Game, query.index, ValueKind::Grundy};
  if (!splits_heaps(game) && !is_several_heaps(*query.args[0])) return {Kind::Game, query.index, value};
  return {value == ValueKind::Outcome ? Kind::TidyBoard : Kind::Board, query.index, value};
}

/// The value of no heaps needs no entry, but a table cannot be empty.
void ask_for_some_heap(Rehearsal& rehearsal, Question question) {
  constexpr int heaps_to_try = 100;
  Development& development = rehearsal.development();
  for (int heap = 0; heap < heaps_to_try; ++heap) {
    question.key.back() = heap;
    if (development.engines().evaluator().is_position(question.subject.index, question.key, development.budget()))
      break;
  }
  rehearsal.ask(question);
}

/// From what a table knows to an equation for the query.
std::string value_from(Op query) {
  if (query == Op::Grundy) return "And.right known";
  if (query != Op::Shortest && query != Op::Longest) return "known";
  return fmt::format("Eval.BestPlay.{} known", operator_of(query).name);
}

std::string implying(const std::string& knows, const std::string& step) {
  return applied("Eval.Knows.imp", {knows, function("_ known", step)});
}

}  // namespace

std::vector<std::string> Compiler::givens_of(GameId game, const Expr& position) {
  const Exprs givens = first_few(position.args, development_.module().games[game].givens.size());
  return mapped(givens, [&](const ExprPtr& given) { return text(given); });
}

bool Compiler::has_entries(const Subject& subject) { return is_writing_ && !rehearsal_.tables()[subject].empty(); }

Code Compiler::key(const Subject& subject, const Exprs& args, const Context& context) {
  const Coding& keys = coding(subject);
  const std::string limit = literal(keys.limit());
  Code all;
  for (std::size_t place = args.size(); place-- > 0;) {
    const Variable& variable = keys.variables()[place];
    Code own = variable.is_list || variable.is_signed ? whole(args[place], context) : compile(args[place], context);
    if (variable.is_list) {
      own = {Whole, applied("Eval.Coding.key_list", {own.proof}),
             applied("Eval.listKey", {limit, literal(keys.member_radix()), own.program})};
    } else if (variable.is_signed) {
      own = {Whole, applied("Eval.Coding.key_signed", {own.proof}), applied("Eval.zigzag", {own.program})};
    } else if (own.form == Natural) {
      own.proof = applied("Eval.Coding.key_natural", {own.proof});
    } else {
      own = as_difference(own);
      own = {Whole, applied("Eval.Coding.key_of_is", {own.proof}),
             applied("Eval.naturalKey", {limit, own.program, own.negative})};
    }
    all = place + 1 == args.size()
              ? own
              : Code{Whole, applied("Eval.Coding.key_pair", {own.proof, all.proof}),
                     applied("Eval.digits", {limit, literal(keys.radix(place)), own.program, all.program})};
  }
  return all;
}

Code Compiler::keys_of_heaps(const Subject& subject, const Expr& heaps, const Context& context) {
  const Game& game = development_.module().games[subject.index];
  const Exprs givens = first_few(heaps.args, game.givens.size());
  const ExprPtr list = heaps_of(game, heaps);
  if (heaps.op == Op::HeapList) {
    Context inner = context;
    const Exprs args =
        concatenated(mapped(givens, [&](const ExprPtr& given) { return deepen(given, context.scope(), 1); }),
                     {make_variable(context.scope(), "heap")});
    const std::string heap = inner.enter({.name = "heap", .is_signed = true}, true);
    const Code each = key(subject, args, inner);
    const Code members = whole(list, context);
    return {Whole, applied("Eval.keys_map", {function(heap, each.proof), members.proof}),
            applied("List.map", {function(typed(heap, "Int"), each.program), members.program})};
  }
  Code keys = {Whole, "rfl", "List.nil"};
  for (std::size_t place = list->args.size(); place-- > 0;) {
    const Code own = key(subject, concatenated(givens, {list->args[place]}), context);
    keys = {Whole, applied("Eval.keys_cons", {own.proof, keys.proof}),
            applied("List.cons", {own.program, keys.program})};
  }
  return keys;
}

/// The program gives the code of a position's value, and the proof says what that `Knows`.
Code Compiler::knowledge(const Subject& subject, const Expr& source, const Context& context) {
  const Lookup table = lookup(subject);
  const bool is_call = subject.kind == Kind::Definition;
  const std::vector<std::string> givens = is_call ? std::vector<std::string>() : givens_of(subject.index, source);
  const auto at = [&](const std::string& codes, const std::string& knows, const Code& key) {
    return Code{Whole, applied("Eval.Knows.at_key", {codes, knows, key.proof}), applied(codes, {key.program})};
  };
  if (is_call || (subject.kind == Kind::Game && !is_several_heaps(source))) {
    const Exprs own(source.args.begin() + std::ssize(givens), source.args.end());
    const std::string position = tuple_of(mapped(own, [&](const ExprPtr& arg) { return text(arg); }));
    return at(table.codes, applied(table.knows, concatenated(givens, {position})), key(subject, source.args, context));
  }
  const ExprPtr heaps = heaps_of(development_.module().games[subject.index], source);
  if (subject.is_board()) {
    const std::string codes =
        function("board", applied(table.codes, {applied(key_function(subject, givens), {"board"})}));
    return at(codes, applied(table.knows, concatenated(givens, {text(heaps)})), whole(heaps, context));
  }
  const std::string is_short =
      applied(theorem_of(development_, {subject.index, GameDemand::Property::Short, true}), givens);
  std::string each = applied(table.knows, concatenated(givens, {"heap"}));
  if (subject.kind == Kind::Game) each = applied("Eval.Knows.one_heap", {each, is_short});
  const std::string knows =
      applied("Eval.knows_heaps", {"(key := " + key_function(subject, givens) + ")", "(look := " + table.codes + ")",
                                   is_short, function("heap", each), text(heaps)});
  return at(applied("Eval.nimSum", {table.codes}), knows, keys_of_heaps(subject, source, context));
}

Code Compiler::query(const ExprPtr& expr, const Context& context) {
  const Game& game = development_.module().games[expr->index];
  const Expr& source = *expr->args[0];
  const bool adds_heaps = is_nim_sum(development_, *expr);
  const Subject subject = subject_of(game, *expr, adds_heaps);
  const std::optional<Outcome> outcome = outcome_asked_by(expr->op);
  const bool has_heaps = adds_heaps || subject.is_board();
  const Exprs args =
      has_heaps ? concatenated(first_few(source.args, game.givens.size()), {heaps_of(game, source)}) : source.args;

  Code code = opaque(expr, not_asked);
  code.run = [this, subject, adds_heaps, outcome,
              runs = mapped(args, [&](const ExprPtr& arg) { return whole(arg, context).run; })](Values& slots) {
    Values key = mapped(runs, [&](const auto& run) { return run(slots); });
    Integer value = adds_heaps ? Integer() : rehearsal_.ask({subject, key});
    if (adds_heaps && members_of(key.back()).empty()) ask_for_some_heap(rehearsal_, {subject, key});
    for (const Integer& heap : adds_heaps ? members_of(key.back()) : Values()) {
      key.back() = heap;
      value = bit_xor(value, rehearsal_.ask({subject, key}));
    }
    if (!outcome) return value;
    return evaluator::truth((adds_heaps ? std::min<Integer>(value, 1) : value) == value_of(*outcome));
  };
  if (!has_entries(subject)) return code;

  Code known = knowledge(subject, source, context);
  if (outcome && adds_heaps) {
    const std::string is_short = theorem_of(development_, {subject.index, GameDemand::Property::Short, true});
    known.proof = applied("Eval.Knows.outcome", {known.proof, applied(is_short, givens_of(subject.index, source)),
                                                 "(HeapGame.sum_normal rfl)"});
    known.program = applied("Eval.least", {known.program, "2"});
  }
  if (outcome) {
    const std::string field = fmt::format("Eval.HasOutcome.{} known", operator_of(expr->op).name);
    code.proof = applied("Eval.Knows.answer", {implying(known.proof, field)});
    code.program = applied("Eval.answer", {known.program, literal(value_of(*outcome)), text(expr)});
  } else {
    code.proof = applied("Eval.Knows.found", {implying(known.proof, value_from(expr->op))});
    code.program =
        applied("Eval.found", {known.program, expr->op == Op::Score ? "Eval.unzigzag" : "Int.ofNat", text(expr)});
  }
  return code;
}

Code Compiler::call(const ExprPtr& expr, const Context& context) {
  const Definition& def = development_.module().definitions[expr->index];
  const Subject subject = {Kind::Definition, expr->index};
  const auto runs = mapped(expr->args, [&](const ExprPtr& arg) { return whole(arg, context).run; });
  Code code = opaque(expr, not_asked);
  if (def.automaton) {
    code = by_library(expr, context);
    if (def.type == Type::Truth) {
      const std::string way = typed("@instDecidableNot _ (Int.decEq _ 0)", applied("Decidable", {code.program}));
      code = {Truth, applied("Eval.Tests.decided", {"(Q := " + code.program + ")", code.proof}),
              applied("Eval.decided", {code.program, way})};
    }
  } else if (has_entries(subject)) {
    const Code known = knowledge(subject, *expr, context);
    const bool is_truth = def.type == Type::Truth;
    const std::string decode = def.type == Type::List
                                   ? applied("Eval.listAt", {literal(value_coding(subject).member_radix())})
                                   : "Eval.unzigzag";
    code.proof = is_truth ? applied("Eval.Knows.answer", {implying(known.proof, "Iff.trans known Int.ofNat_inj")})
                          : applied("Eval.Knows.found", {implying(known.proof, "known")});
    code.program =
        applied(is_truth ? "Eval.answer" : "Eval.found", {known.program, is_truth ? literal(1) : decode, text(expr)});
  }
  code.run = [this, subject, runs, automaton = def.automaton.has_value()](Values& slots) {
    const Question question = {subject, mapped(runs, [&](const auto& run) { return run(slots); })};
    if (!automaton) return rehearsal_.ask(question);
    const auto places = static_cast<double>(2 * magnitude(question.key).bit_length() + 4);
    rehearsal_.charge(cost::library_step * places * (2 * places + 20));
    return rehearsal_.value(question);
  };
  return code;
}

Code Compiler::leaves(const ExprPtr& expr, const Context& context) {
  const GameId id = expr->index;
  const Game& game = development_.module().games[id];
  const std::vector<Code> source = mapped(expr->args[0]->args, [&](const ExprPtr& arg) { return whole(arg, context); });
  const Code heaps = whole(heaps_of(game, *expr->args[1]), context);
  const Subject subject = {Kind::Heap, id};
  Code code = opaque(expr, not_asked);
  code.run = [this, runs = mapped(source, &Code::run), heaps = heaps.run,
              scan = moves(subject, View::Itself).scan](Values& slots) {
    Values position = mapped(runs, [&](const auto& run) { return run(slots); });
    const Values wanted = members_of(heaps(slots));
    return evaluator::truth(!scan(position, [&](const Target& option) {
      rehearsal_.charge(4 * cost::library_step * static_cast<double>(wanted.size()));
      return !std::ranges::is_permutation(option.parts, wanted);
    }));
  };
  if (!is_writing_) return code;
  const Proved all = heap_moves(id);
  const std::vector<std::string> givens = givens_of(id, *expr->args[0]);
  code.proof = applied("Eval.Tests.leaves", {applied(all.theorem, givens), source.back().proof, heaps.proof});
  code.program = applied("Eval.leaves", {applied(all.program, givens), source.back().program, heaps.program});
  return code;
}

}  // namespace gameproof::lean::evaluation
