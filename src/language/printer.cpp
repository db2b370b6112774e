// Declarations to text, and the breaking of long lines.
#include "language/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "core/hint_terms.hpp"
#include "core/numeration.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/expression_printer.hpp"
#include "language/line_breaks.hpp"
#include "language/players.hpp"
#include "language/written.hpp"

namespace gameproof::language {
namespace {

constexpr std::size_t no_slot = std::numeric_limits<std::size_t>::max();

std::string documentation(const Head& head, std::size_t indent) {
  std::string text;
  for (std::string_view rest = head.documentation; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    text += fmt::format("{:{}}##{}{}\n", "", indent, line.empty() ? "" : " ", line);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return text;
}

std::string edge_text(const DigitAutomaton::Edge& edge) {
  const Values digits(edge.digits.begin(), edge.digits.end());
  return fmt::format("{} -> {}", to_string(digits), edge.target);
}

std::string automaton_body(const DigitAutomaton& automaton, Type type) {
  std::string text = fmt::format("  base {}\n", base_text(automaton.numeration));
  std::size_t number = 0;
  for (const DigitAutomaton::State& state : automaton.states) {
    std::string line = fmt::format("state {} = ", number++);
    line += type == Type::Truth ? (state.output != 0 ? "true" : "false") : std::to_string(state.output);
    for (const DigitAutomaton::Edge& edge : state.edges) {
      line += (&edge == state.edges.data() ? ": " : "," + soft_space(1)) + edge_text(edge);
    }
    text += wrap(line, 2);
  }
  return text;
}

/// Puts the name of each variable that `expr` does not bind itself into its slot of `names`.
void gather_free_names(const Expr& expr, std::vector<std::string>& names, std::size_t first_bound_slot = no_slot) {
  if (is_binder(expr)) first_bound_slot = std::min(first_bound_slot, expr.index);
  if (expr.op == Op::Variable && expr.index < first_bound_slot) {
    if (names.size() <= expr.index) names.resize(expr.index + 1);
    names[expr.index] = expr.name;
  }
  for (const ExprPtr& arg : expr.args) gather_free_names(*arg, names, first_bound_slot);
}

bool same_lists(const Exprs& a, const Exprs& b) {
  return std::ranges::equal(a, b, [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); });
}

bool is_player(const Module& module, Declaration declaration) {
  return declaration.kind == Declaration::Kind::Definition && module.definitions[declaration.index].is_player;
}

/// A value may be named `sum`, and `sum witness: 3` would be read as a sum.
bool ends_in_binder_word(std::string_view text) {
  const std::string_view word = text.substr(text.find_last_not_of("abcdefghijklmnopqrstuvwxyz_") + 1);
  return word == "sum" || word == "count" || word == "let";
}

/// With its game, if another that the claim asks about has a move of that name.
std::string move_name(const Module& module, ClaimId claim, const MoveHint& hint) {
  const Game& game = module.games[hint.game];
  const std::string& name = game.moves[hint.move].name;
  const auto has_namesake = [&](GameId other) {
    return other != hint.game && std::ranges::count(module.games[other].moves, name, &Move::name) > 0;
  };
  return std::ranges::any_of(games_of(module, module.claims[claim]), has_namesake) ? game.name + '.' + name : name;
}

/// Prints declarations in their order, since what a name means depends on those above it.
class DeclarationPrinter {
 public:
  explicit DeclarationPrinter(const Module& module) : module_(module), expressions_(module) {
    expressions_.forget_players();
  }

  void pass(Declaration declaration) {
    if (declaration.kind != Declaration::Kind::Claim) declared_.insert(declaration);
    if (declaration.kind == Declaration::Kind::Game) pass_game(declaration.index);
    // An excerpt may put a later definition first, and its name then means that definition from there on.
    if (declaration.kind == Declaration::Kind::Definition) definitions_ = std::max(definitions_, declaration.index + 1);
  }

  std::string print(Declaration declaration) {
    if (is_given(module_, declaration)) return givens(group_of(module_, declaration.index));
    pass(declaration);
    expressions_.start(nearest_game_, definitions_);
    const std::optional<Declaration> written = written_source(module_, declaration);
    is_written_ = written.has_value();
    const Module& source = is_written_ ? as_written(module_) : module_;
    const std::size_t index = declaration.index;
    const std::string above = documentation(module_.head(declaration), 0);
    switch (declaration.kind) {
      case Declaration::Kind::Definition: return above + definition(source.definitions[index]);
      case Declaration::Kind::Game:
        return above + game(source, written ? written_game(module_, index, written->index) : lowered_game(index));
      case Declaration::Kind::Claim: return above + claim(source.claims[index], index);
    }
    return {};
  }

  std::vector<std::string> print_hints(ClaimId id) {
    print({Declaration::Kind::Claim, id});  // This brings its variables into scope.
    return mapped(hints(id), on_one_line);
  }

  std::vector<std::string> print_hints(ClaimId id, const Hints& lowered) {
    print({Declaration::Kind::Claim, id});
    is_written_ = false;
    head("", module_.claims[id]);  // Its givens have slots too.
    return mapped(hint_lines(module_, id, lowered), on_one_line);
  }

  void pass_all_before(Declaration declaration) {
    for (const Declaration earlier : module_.order) {
      if (earlier == declaration) break;
      pass(earlier);
    }
  }

 private:
  void pass_game(GameId id) {
    nearest_game_ = id;
    const Game& passed = module_.games[id];
    expressions_.declare_players(passed.players);
    if (passed.players.empty()) return;
    pass({Declaration::Kind::Definition, make_player(module_, passed, 1)->index});
  }

  /// `mover` is a coordinate like any other there, so a target cannot be shown as it was written, without it.
  Game lowered_game(GameId id) const {
    Game lowered = module_.games[id];
    lowered.players.clear();
    const bool is_made_up = !module_.is_declared({Declaration::Kind::Game, id});
    if (!is_made_up || !is_among(std::string(mover_name), names_of(lowered.variables))) return lowered;
    for (Move& move : lowered.moves) move.target = with_arguments(*move.target, move.target->args);
    return lowered;
  }

  /// An excerpt of a module may lack a const that lowering folded away, or a def in the value of an unused `let`.
  std::string expression(const Expr& expr, bool is_last) {
    const auto is_declared = [&](Declaration used) { return declared_.contains(used) || is_player(module_, used); };
    const bool is_readable = expr.written && std::ranges::all_of(used_directly({expr.written}), is_declared);
    const Expr& shown = is_readable ? written_form(expr, expressions_.names()) : expr;
    return expressions_.print(shown, is_last, is_written_ || &shown != &expr);
  }

  std::string head(std::string_view word, const Head& declared) {
    std::vector<std::string> unlisted;
    for (const DefinitionId given : declared.givens) unlisted.push_back(module_.definitions[given].name);
    return head(word, declared, std::move(unlisted));
  }

  /// `unlisted` are the names of its first variables, which the text leaves out.
  std::string head(std::string_view word, const Head& declared, std::vector<std::string> unlisted) {
    const std::size_t first_slot = unlisted.size();
    const std::vector<Variable> own(declared.variables.begin() + std::ssize(unlisted), declared.variables.end());
    expressions_.inherit(std::move(unlisted));
    const std::string opening = signature(word, declared.name, first_slot, own);
    return opening + condition(declared);
  }

  std::string signature(std::string_view word, std::string_view name, std::size_t first_slot,
                        const std::vector<Variable>& variables) {
    const std::string listed = expressions_.bind(first_slot, variables);
    return fmt::format("{} {}", word, name) + (listed.empty() ? "" : "(" + listed + ")");
  }

  std::string condition(const Head& declared) {
    const ExprPtr where = own_condition(declared);
    return is_true(*where) ? "" : " where " + expression(*where, false);
  }

  /// Its `where`, without the parts that the declarations of its givens state.
  ExprPtr own_condition(const Head& declared) {
    if (declared.givens.empty()) return declared.where;
    std::set<std::string> stated;
    for (const DefinitionId given : declared.givens) {
      const DefinitionId last = group_of(module_, given).back();
      for (const ExprPtr& part : conjuncts(as_written(module_).definitions[last].where)) {
        stated.insert(language::print(as_written(module_), *part));
      }
    }
    Exprs parts = conjuncts(declared.where);
    std::erase_if(parts, [&](const ExprPtr& part) {
      // Lowering puts a given's condition in the place of a `where` that was left out.
      const bool is_added = part->written && is_true(*part->written);
      return is_added || stated.contains(language::print(module_, *part));
    });
    return make(Op::And, std::move(parts));
  }

  /// Those that are fixed come first, as consts.
  std::string givens(const std::vector<DefinitionId>& group) {
    for (const DefinitionId id : group) pass({Declaration::Kind::Definition, id});
    expressions_.start(nearest_game_, definitions_);
    is_written_ = true;
    const std::deque<Definition>& written = as_written(module_).definitions;
    std::string text = documentation(written[group.front()], 0);
    std::vector<std::string> open;
    for (const DefinitionId id : group) {
      const Definition& declared = written[id];
      if (declared.is_const) text += definition(declared);
      if (!declared.is_const) open.push_back(declared.name + std::string(type_suffix(declared.given->range)));
    }
    if (open.empty()) return text;
    const Expr& where = *written[group.back()].where;
    return text + wrap("given " + joined(open) + (is_true(where) ? "" : " where " + expression(where, false)), 0);
  }

  std::string body(const Expr& expr) { return ":" + soft_space(0) + expression(expr, true); }

  std::string list_of(const Exprs& all) {
    return joined(mapped(all, [&](const ExprPtr& term) { return expression(*term, true); }), "," + soft_space(1));
  }

  std::string measure(const Exprs& terms) {
    std::vector<std::string> texts;
    for (const ExprPtr& term : terms) texts.push_back(expression(*term, false));
    return "decreases " + joined(texts, "," + soft_space(1));
  }

  std::string claim(const Claim& declared, ClaimId id) {
    const std::string opening = head(to_string(declared.kind), declared);
    std::string statement = expression(*declared.body, true);
    const std::vector<std::string> lines = hints(id);
    if (!lines.empty() && ends_in_binder_word(statement)) statement = '(' + statement + ')';
    std::string text = wrap(opening + ":" + soft_space(0) + statement, 0);
    for (const std::string& line : lines) text += wrap(line, 2);
    return text;
  }

  /// A declared claim shows those that the user wrote, whatever has been guessed since.
  std::vector<std::string> hints(ClaimId id) {
    is_written_ = module_.written && module_.is_declared({Declaration::Kind::Claim, id});
    const Module& source = is_written_ ? *module_.written : module_;
    return hint_lines(source, id, source.claims[id].hints);
  }

  std::vector<std::string> hint_lines(const Module& source, ClaimId id, const Hints& given) {
    const std::vector<std::string> scope = expressions_.names();
    std::vector<std::string> lines;
    const auto lemma = [&](const LemmaHint& hint) {
      const Claim& named = source.claims[hint.claim];
      const std::size_t passed = hint.arguments.empty() ? 0 : named.givens.size();
      return item(named.name, {hint.arguments.begin() + static_cast<std::ptrdiff_t>(passed), hint.arguments.end()});
    };
    if (!given.lemmas.empty()) lines.push_back("using " + joined(mapped(given.lemmas, lemma), "," + soft_space(0)));
    for (const Strategy& strategy : given.strategies) {
      const std::string aim = strategy.value ? " to " + expressions_.bind(scope.size(), {*strategy.value}) : "";
      const auto played = [&](const MoveHint& hint) { return item(move_name(source, id, hint), hint.parameters); };
      lines.push_back(fmt::format("strategy{}: {}", aim, joined(mapped(strategy.moves, played), "," + soft_space(0))));
      expressions_.inherit(scope);
    }
    if (!given.witnesses.empty()) lines.push_back("witness: " + list_of(given.witnesses));
    return lines;
  }

  std::string item(const std::string& name, const Exprs& arguments) {
    return arguments.empty() ? name : fmt::format("{}({})", name, list_of(arguments));
  }

  std::string definition(const Definition& declared) {
    if (declared.automaton) {
      return wrap(head("automaton", declared) + " {", 0) + automaton_body(*declared.automaton, declared.type) + "}\n";
    }
    if (declared.is_const) return wrap("const " + declared.name + " = " + expression(*declared.body, true), 0);
    std::string opening = head("def", declared);
    if (!declared.decreases.empty()) opening += soft_space(1) + measure(declared.decreases);
    return wrap(opening + body(*declared.body), 0);
  }

  std::string game(const Module& source, const Game& declared) {
    // An excerpt may lack the parent.
    const bool extends =
        declared.extends && (!is_written_ || declared_.contains({Declaration::Kind::Game, *declared.extends}));
    const Game nothing;
    const Game& parent = extends ? source.games[*declared.extends] : nothing;
    if (extends) expressions_.inherit(names_of(declared.variables));
    const std::string opening =
        extends ? fmt::format("game {} = {} with", declared.name, parent.name) : game_head(declared);
    const std::string added = rules(declared, parent);
    if (extends && added == "  misere\n") return opening + " { misere }\n";
    return wrap(opening + " {", 0) + added + "}\n";
  }

  std::string game_head(const Game& declared) {
    return declared.players.empty() ? head("game", declared) : head("game", declared, {std::string(mover_name)});
  }

  /// Those that `parent` does not have.
  std::string rules(const Game& declared, const Game& parent) {
    const bool adds_players = declared.players != parent.players;
    std::string text = adds_players ? wrap("players " + joined(declared.players), 2) : "";
    if (declared.is_misere && !parent.is_misere) text += "  misere\n";
    if (declared.allows_endless_play && !parent.allows_endless_play) text += "  endless play draws\n";
    for (const Ending& ending : std::span(declared.endings).subspan(parent.endings.size())) {
      text += wrap(fmt::format("{} when {}", ending_words(declared, ending), expression(*ending.condition, true)), 2);
    }
    const Exprs inherited_measure =
        mapped(parent.decreases, [&](const ExprPtr& term) { return deepen(term, 0, adds_players ? 1 : 0); });
    const bool has_measure = !declared.decreases.empty() && !same_lists(declared.decreases, inherited_measure);
    const std::string last = has_measure ? wrap(measure(declared.decreases), 2) : "";
    for (const Move& added : std::span(declared.moves).subspan(parent.moves.size())) text += move(added, declared);
    return text + last;
  }

  std::string move(const Move& declared, const Game& owner) {
    std::string line = signature("move", declared.name, owner.variables.size(), declared.variables);
    if (declared.player) line += " by " + owner.players[*declared.player];
    line += condition(declared);
    line += body(*declared.target);
    if (declared.score) line += soft_space(1) + "scores " + expression(*declared.score, true);
    return documentation(declared, 2) + wrap(line, 2);
  }

  const Module& module_;
  ExpressionPrinter expressions_;
  std::optional<GameId> nearest_game_;
  std::size_t definitions_ = 0;
  std::set<Declaration> declared_;
  bool is_written_ = false;  // The declaration comes from the module as it was written.
};

}  // namespace

const Expr& written_form(const Expr& expr, const std::vector<std::string>& variables) {
  if (!expr.written) return expr;
  std::vector<std::string> needed = variables;
  gather_free_names(*expr.written, needed);
  return needed == variables ? *expr.written : expr;
}

std::string print(const Module& module, const Expr& expr, std::optional<GameId> nearest) {
  const Expr& shown = expr.written ? *expr.written : expr;
  std::vector<std::string> names;
  gather_free_names(shown, names);
  ExpressionPrinter printer(module);
  printer.start(nearest, module.definitions.size());
  printer.inherit(std::move(names));
  return on_one_line(printer.print(shown, true, &shown != &expr));
}

std::string print(const Module& module, Declaration declaration) {
  DeclarationPrinter printer(module);
  printer.pass_all_before(declaration);
  return printer.print(declaration);
}

std::vector<std::string> print_hints(const Module& module, ClaimId claim) {
  DeclarationPrinter printer(module);
  printer.pass_all_before({Declaration::Kind::Claim, claim});
  return printer.print_hints(claim);
}

std::vector<std::string> print_hints(const Module& module, ClaimId claim, const Hints& hints) {
  DeclarationPrinter printer(module);
  printer.pass_all_before({Declaration::Kind::Claim, claim});
  return printer.print_hints(claim, hints);
}

std::string print(const Module& module) {
  DeclarationPrinter printer(module);
  std::string text;
  bool last_was_short = true;
  for (const Declaration declaration : order_with_givens(module)) {
    if (continues_given(module, declaration) || is_player(module, declaration)) continue;
    const std::string printed = printer.print(declaration);
    const bool is_short = printed.find('\n') + 1 == printed.size() && declaration.kind != Declaration::Kind::Game;
    if (!text.empty() && !(is_short && last_was_short)) text += '\n';
    text += printed;
    last_was_short = is_short;
  }
  return text;
}

}  // namespace gameproof::language
