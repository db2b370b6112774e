// Variables, consts, and calls of defs and built-ins.
#include <fmt/core.h>

#include <array>
#include <memory>

#include "language/game/resolver.hpp"
#include "language/players.hpp"

namespace gameproof::language {
namespace {

using Shape = Syntax::Shape;

/// What to write for a function that other languages have; empty for any other name.
std::string_view known_substitute(std::string_view name) {
  constexpr auto substitutes = std::to_array<std::array<std::string_view, 2>>({
      {"mod", "a % m"},
      {"div", "floor(a / b)"},
      {"log2", "bit_length(n) - 1"},
      {"prime", "is_prime(n)"},
      {"is_even", "even(n)"},
      {"is_odd", "odd(n)"},
      {"ceiling", "ceil(a / b)"},
      {"power", "pow(a, b)"},
      {"fibonacci", "fib(i)"},
      {"sg", "grundy(n)"},
      {"nimber", "grundy(n)"},
      {"winning", "win(n)"},
      {"losing", "lose(n)"},
      {"nim_sum", "a xor b"},
      {"bit_xor", "a xor b"},
      {"count", "count x where condition: p"},
      {"length", "len(h)"},
      {"size", "len(h)"},
      {"head", "h[0]"},
      {"first", "h[0]"},
      {"last", "h[len(h) - 1]"},
      {"rest", "tail(h)"},
      {"sort", "sorted(h)"},
      {"append", "h ++ [x]"},
      {"concat", "l ++ r"},
      {"reverse", "[h[len(h) - 1 - i] for i where i < len(h)]"},
      {"reversed", "[h[len(h) - 1 - i] for i where i < len(h)]"},
      {"range", "[i for i where i < n]"},
      {"all", "forall x in h: p"},
      {"any", "exists x in h: p"},
  });
  for (const auto& pair : substitutes) {
    if (pair[0] == name) return pair[1];
  }
  return {};
}

/// What to write for a question about a game under a name that it does not have; empty for any other call.
std::string question_mend(const Scope& scope, const Syntax& call, bool takes_list) {
  if (!scope.nearest_game || !scope.nearest_game->index || scope.is_in_rules || call.args.empty()) return {};
  const std::string_view name = call.name.text;
  if (name == "length" && !takes_list) {
    return "for the length of play write `shortest`, `longest` or `remoteness`; for that of a list, `len(h)`";
  }
  if (name != "winner" && name != "loser") return {};
  const Game& game = scope.module.games[*scope.nearest_game->index];
  std::vector<std::string> args;
  if (!game.players.empty() && call.args.size() < game.variables.size()) args.push_back(game.players[0]);
  for (const Syntax& arg : call.args) {
    args.emplace_back(arg.shape == Shape::Name || arg.shape == Shape::Number ? arg.name.text : "...");
  }
  const char* query = name == "winner" ? "win" : "lose";
  return fmt::format("write {}, which says that the player to move {}s",
                     quote(fmt::format("{}({})", query, joined(args))), query);
}

/// The mend for an unknown name, which is `declaring` in a file.
std::string unknown_name_mend(const Scope& scope, std::string declaring) {
  if (!scope.is_typed_value) return declaring;
  if (scope.nearest_game && !scope.variables.empty()) {
    return fmt::format("use `{}`, and the consts, givens and defs of the file",
                       joined(names_of(scope.variables), "`, `"));
  }
  return scope.module.order.empty() ? "write the value out, since the file's names cannot stand here"
                                    : "use numbers, and the consts, fixed givens and defs of the file";
}

}  // namespace

bool Resolver::names_open_definition(const Syntax& syntax) const {
  const std::optional<OpenDefinition>& open = scope_.definition;
  return open && open->name == syntax.name.text && (open->arity == 0) == (syntax.shape == Shape::Name);
}

std::optional<Type> Resolver::apparent_type(const Syntax& syntax, const LetTypes& lets) const {
  if (syntax.shape == Shape::Name && lets.contains(syntax.name.text)) return lets.at(syntax.name.text);
  if (syntax.shape == Shape::Name || syntax.shape == Shape::Call) return type_of_name(syntax);
  if (syntax.is(Op::If)) {
    const std::optional<Type> type = apparent_type(syntax.args[1], lets);
    return type ? type : apparent_type(syntax.args[2], lets);
  }
  if (syntax.is(Op::Let)) {
    LetTypes inner = lets;
    inner[syntax.bound[0].name.text] = apparent_type(syntax.args[0], lets);
    return apparent_type(syntax.args[1], inner);
  }
  if (syntax.is(Op::Add)) {
    std::optional<Type> type;
    for (const Syntax& arg : syntax.args) {
      const std::optional<Type> part = apparent_type(arg.is(Op::Negate) ? arg.args[0] : arg, lets);
      if (part == Type::List) return part;
      if (part) type = Type::Integer;
    }
    return type;
  }
  const std::optional<Type> result = syntax.shape == Shape::Truth ? Type::Truth : operator_of(syntax.op).result;
  return result == Type::Truth || result == Type::List ? result : Type::Integer;
}

std::optional<Type> Resolver::type_of_name(const Syntax& syntax) const {
  const std::optional<std::size_t> slot = scope_.find_slot(syntax.name.text);
  if (slot && syntax.shape == Shape::Name) return scope_.type_of(*slot);
  if (syntax.qualifier.text.empty()) {
    if (names_open_definition(syntax)) return scope_.definition->type;
    const Symbols& symbols = syntax.shape == Shape::Name ? scope_.values : scope_.functions;
    if (const auto found = symbols.find(syntax.name.text); found != symbols.end()) {
      const std::optional<std::size_t> index = found->second.index;
      return index ? std::optional(scope_.module.definitions[*index].type) : std::nullopt;
    }
  }
  const Operator* builtin = find_function(syntax.name.text);
  return builtin != nullptr ? builtin->result : std::nullopt;
}

ExprPtr Resolver::name(const Syntax& syntax) {
  const std::string_view text = syntax.name.text;
  const auto value = scope_.values.find(text);
  if (const std::optional<std::size_t> slot = scope_.find_slot(text)) {
    if (*slot < scope_.inherited_variables && value != scope_.values.end()) {
      return refuse(syntax.span,
                    fmt::format("{} is both a coordinate of this game and the {} at line {}", quote(text),
                                scope_.noun_of(value->second), value->second.span.line),
                    "give one of them another name");
    }
    const std::optional<Type> type = scope_.type_of(*slot);
    if (!type) return nullptr;
    return std::make_shared<const Expr>(
        Expr{.op = Op::Variable, .type = *type, .index = *slot, .name = std::string(text), .span = syntax.span});
  }
  if (value != scope_.values.end()) return call_definition(syntax, value->second);
  if (names_open_definition(syntax)) return call_itself(syntax);
  if (scope_.functions.contains(text) || find_function(text) != nullptr) {
    return refuse(syntax.span, quote(text) + " is a function", "write " + quote(fmt::format("{}(...)", text)));
  }
  if (text == mover_name && scope_.is_in_rules) {
    return refuse(syntax.span, "`mover` has a value only in a game with `players`",
                  "add the rule `players alice, bob`");
  }
  std::vector<std::string> candidates = names_of(scope_.values);
  for (const Variable& variable : scope_.variables) {
    if (!variable.name.empty()) candidates.push_back(variable.name);
  }
  candidates.insert(candidates.end(), {"true", "false", "phi"});
  const std::string declaring =
      fmt::format("list it as a variable, as in {}, or declare it above with `const` or `given`",
                  quote(fmt::format("{}({})", scope_.is_in_rules ? "move name" : "name", text)));
  return refuse(syntax.span, "unknown name " + quote(text),
                suggest(text, candidates, unknown_name_mend(scope_, declaring)));
}

ExprPtr Resolver::call(const Syntax& syntax) {
  if (syntax.qualifier.text.empty()) {
    if (names_open_definition(syntax)) return call_itself(syntax);
    const auto found = scope_.functions.find(syntax.name.text);
    if (found != scope_.functions.end()) return call_definition(syntax, found->second);
  }
  if (is_irrational(syntax)) return refuse_irrational(syntax);
  const Operator* builtin = find_function(syntax.name.text);
  if (builtin == nullptr) return refuse_function(syntax);
  return is_game_query(builtin->op) ? query(syntax, builtin->op) : call_builtin(syntax, *builtin);
}

ExprPtr Resolver::refuse_function(const Syntax& syntax) {
  const NameSyntax name = syntax.name;
  if (const auto value = scope_.values.find(name.text); value != scope_.values.end() && !value->second.index) {
    return nullptr;
  }
  if (scope_.find_slot(name.text) || scope_.values.contains(name.text)) {
    return refuse(name.span, quote(name.text) + " is a value, not a function",
                  syntax.args.empty() ? "leave out the brackets" : "for a product write `*` before the bracket");
  }
  if (scope_.games.contains(name.text)) {
    return refuse(name.span, quote(name.text) + " is a game, not a function",
                  "to ask who wins, write " + quote(fmt::format("{}.win(...)", name.text)));
  }
  if (scope_.claims.contains(name.text)) {
    return refuse(name.span, quote(name.text) + " is a claim, not a function",
                  "proved claims serve as facts without being named; to name a condition, use `def`");
  }
  const bool takes_list = syntax.args.size() == 1 && looks_like_list(syntax.args[0]);
  if (std::string mend = question_mend(scope_, syntax, takes_list); !mend.empty()) {
    return refuse(name.span, "unknown function " + quote(name.text), std::move(mend));
  }
  std::vector<std::string> candidates = operator_names(Form::GameQuery);
  candidates.insert(candidates.end(), {"floor", "ceil"});
  for (std::string& builtin : operator_names(Form::Builtin)) candidates.push_back(std::move(builtin));
  for (const auto& function : scope_.functions) candidates.emplace_back(function.first);
  if (scope_.definition) candidates.emplace_back(scope_.definition->name);
  const std::string_view substitute = known_substitute(name.text);
  const std::string mend = unknown_name_mend(scope_, "declare it with `def` above its first use");
  return refuse(name.span, "unknown function " + quote(name.text),
                substitute.empty() ? suggest(name.text, candidates, mend) : "write " + quote(substitute));
}

ExprPtr Resolver::refuse_arity(const Syntax& syntax, std::size_t wanted, std::string_view usage) {
  if (syntax.args.size() > wanted && refuse_grouping(syntax)) return nullptr;
  return refuse(syntax.span,
                fmt::format("{} takes {}, but has {} here", quote(syntax.name.text), counted(wanted, "argument"),
                            syntax.args.size()),
                usage.empty() ? "give one for each variable" : "write " + quote(usage));
}

ExprPtr Resolver::call_definition(const Syntax& syntax, const Symbol& symbol) {
  if (!symbol.index) return nullptr;
  const Definition& definition = scope_.module.definitions[*symbol.index];
  if (syntax.args.size() != definition.variables.size()) {
    return refuse_arity(syntax, definition.variables.size(),
                        fmt::format("{}({})", definition.name, joined(names_of(definition.variables))));
  }
  if (scope_.definition_asks_games[*symbol.index]) {
    scope_.asks_games = true;
    if (scope_.is_in_rules || scope_.is_in_given) {
      return refuse(syntax.name.span,
                    fmt::format("a {} cannot use {}, which asks about a game", scope_.is_in_rules ? "rule" : "`given`",
                                quote(definition.name)),
                    "keep `win`, `lose` and the other questions to claims, and to defs that no rule uses");
    }
  }
  std::optional<Exprs> args = arguments_for(definition.variables, syntax.args);
  return args ? make_call(*symbol.index, definition.type, std::move(*args), syntax.span) : nullptr;
}

ExprPtr Resolver::call_itself(const Syntax& syntax) {
  OpenDefinition& open = *scope_.definition;
  if (!open.is_in_body) {
    return refuse(syntax.name.span, quote(open.name) + " is used in its own declaration",
                  "only a `def` may call itself, and only in its body");
  }
  if (syntax.args.size() != open.arity) return refuse_arity(syntax, open.arity, {});
  open.calls_itself = true;
  const std::vector<Variable> variables(scope_.variables.begin(), scope_.variables.begin() + std::ssize(syntax.args));
  std::optional<Exprs> args = arguments_for(variables, syntax.args);
  return args ? make_call(scope_.module.definitions.size(), open.type.value(), std::move(*args), syntax.span) : nullptr;
}

ExprPtr Resolver::call_builtin(const Syntax& syntax, const Operator& builtin) {
  const std::size_t given = syntax.args.size();
  if (given == 1 && (builtin.op == Op::Min || builtin.op == Op::Max) && looks_like_list(syntax.args[0])) {
    return uniform(builtin.op == Op::Min ? Op::MinOf : Op::MaxOf, syntax, Type::List);
  }
  if (builtin.op == Op::XorOf && given > 1) {
    return refuse(syntax.name.span, "`xor` stands between its operands", "write `a xor b`, or `xor(h)` for a list");
  }
  if (builtin.arguments == Type::List && given > 1 && !looks_like_list(syntax.args[0])) {
    return refuse(syntax.span, quote(builtin.name) + " takes one list",
                  "write " + quote(fmt::format("{}([a, b])", builtin.name)));
  }
  if (builtin.base == Base::Required && given > 0 && given + 1 == builtin.least_arguments) {
    return refuse(syntax.span, quote(builtin.name) + " needs a base: some mean 2 and some 10",
                  "write " + quote(builtin.usage));
  }
  const std::size_t least = builtin.least_arguments - (builtin.base == Base::TwoIfOmitted ? 1 : 0);
  if (given < least) return refuse_arity(syntax, least, builtin.usage);
  if (given > builtin.most_arguments) return refuse_arity(syntax, builtin.most_arguments, builtin.usage);
  std::optional<Exprs> args = all_typed(syntax.args, builtin.arguments.value());
  if (!args) return nullptr;
  if (given < builtin.least_arguments) args->push_back(make_number(2, syntax.span));
  return make(builtin.op, std::move(*args), syntax.span);
}

}  // namespace gameproof::language
