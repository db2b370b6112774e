// The hints that would do most harm if they were believed come most often: a claim's own statement at its own
// variables, a twin that is no more proved than itself, and a move that is not legal.
#include "differential/hints.hpp"

#include "core/hint_terms.hpp"
#include "core/vectors.hpp"
#include "differential/edits.hpp"
#include "differential/grammar.hpp"
#include "differential/naive.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

/// In these, ~ stands for a variable.
constexpr std::string_view smaller_terms[] = {"~ - 1", "~ - 1", "~ - $m", "floor(~ / 2)", "~ - $v", "~ % $m", "$c"};
constexpr std::string_view larger_terms[] = {"~ + 1", "~ + $m", "2 * ~", "~ + $v", "~ * ~", "~ + $F"};
constexpr std::string_view stray_terms[] = {"-~", "-1 - ~", "-1", "0", "~ - $F", "$F", "$v", "$i", "$a"};
constexpr std::string_view undefined_terms[] = {"floor(~ / 0)", "~ % (~ - $v)", "isqrt(-1 - abs(~))", "ctz(~ - ~)",
                                                "floor($v / (~ - $c))"};
constexpr std::string_view list_terms[] = {"tail(~)", "tail(~)", "~ ++ [$c]", "~ ++ ~", "[]", "[-1] ++ ~", "$L"};

class HintWriter {
 public:
  HintWriter(const Module& module, ClaimId id, Random& random)
      : module_(module), id_(id), claim_(module.claims[id]), random_(random), grammar_(random) {}

  /// One line, which may not read. `twin` is the name of an earlier copy of the claim, or empty.
  std::string hint(const std::string& twin) {
    const std::vector<GameId> games = games_of(module_, claim_);
    const int sort = random_.between(1, 100);
    if (!twin.empty() && sort <= 50) return "using " + use_of(twin, claim_);
    if (!games.empty() && random_.percent(45)) return strategy(module_.games[random_.pick(games)]);
    if (random_.percent(has_quantifier() ? 45 : 5)) return "witness: " + terms(random_.between(1, 3), claim_.variables);
    const Claim& used = id_ > 0 && random_.percent(40) ? module_.claims[random_.below(id_)] : claim_;
    return "using " + use_of(used.name, used);
  }

 private:
  bool has_quantifier() const {
    const auto is_one = [](const Expr& node) { return is_quantifier(node.op); };
    return contains(*claim_.body, is_one) || contains(*claim_.where, is_one);
  }

  std::string near(const std::string& variable, std::span<const std::string_view> patterns, const Scope& scope) {
    return grammar_.fill(replace_all(std::string(random_.pick(patterns)), "~", variable), scope, 1);
  }

  std::string changed(const std::string& variable, const Scope& scope) {
    const int sort = random_.between(1, 100);
    if (sort <= 45) return near(variable, smaller_terms, scope);
    if (sort <= 65) return near(variable, larger_terms, scope);
    return sort <= 88 ? near(variable, stray_terms, scope) : near(variable, undefined_terms, scope);
  }

  std::string terms(std::size_t count, const Scope& scope) {
    std::vector<std::string> parts(count);
    for (std::string& part : parts) {
      part = grammar_.fill("$v", scope, 0);
      if (random_.percent(75)) part = changed(part, scope);
    }
    return join(parts, ", ");
  }

  std::string use_of(const std::string& name, const Claim& used) {
    const Scope& scope = claim_.variables;
    if (used.variables.empty() || random_.percent(15)) return name;
    if (used.variables.size() != scope.size()) return name + "(" + terms(used.variables.size(), scope) + ")";
    std::vector<std::string> arguments = mapped(scope, &Variable::name);
    if (random_.percent(15)) std::swap(arguments.front(), arguments.back());
    const int change_percent = random_.pick({0, 50, 100});
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!random_.percent(change_percent)) continue;
      arguments[i] = scope[i].is_list ? near(arguments[i], list_terms, scope) : changed(arguments[i], scope);
    }
    return name + "(" + join(arguments, ", ") + ")";
  }

  std::string strategy(const Game& game) {
    const bool is_to_value = !game.is_misere && admits_sums(game) && random_.percent(40);
    Scope scope = claim_.variables;
    if (is_to_value) scope.insert(scope.end(), 2, {"aim"});
    std::vector<std::string> moves;
    for (int left = random_.between(1, 3); left > 0 && !game.moves.empty(); --left) {
      const Move& move = random_.pick(game.moves);
      const std::string parameters = move.variables.empty() ? "" : "(" + terms(move.variables.size(), scope) + ")";
      moves.push_back(join({game.name, ".", move.name, parameters}, ""));
    }
    return (is_to_value ? "strategy to aim: " : "strategy: ") + join(moves, ", ");
  }

  const Module& module_;
  ClaimId id_;
  const Claim& claim_;
  Random& random_;
  Grammar grammar_;
};

bool reads(const std::string& text) { return !language::read_text(text).has_errors(); }

}  // namespace

std::string with_random_hints(const std::string& text, Random& random) {
  const language::Document document = language::read_text(text);
  if (document.has_errors()) return text;
  const Module& module = as_written(document.module);
  std::string hinted;
  for (const Declaration declaration : module.order) {
    const std::string own = text_of(module, declaration);
    hinted += own;
    if (declaration.kind != Declaration::Kind::Claim || random.percent(10)) continue;
    const std::string& name = module.claims[declaration.index].name;
    const std::string twin = random.percent(15) ? name : "";
    if (!twin.empty()) hinted += replace_all(own, "lemma " + name, "lemma " + name + "_again");
    HintWriter writer(module, declaration.index, random);
    for (int left = random.between(1, 3); left > 0; --left) {
      const std::string line = "  " + writer.hint(twin) + "\n";
      if (reads(hinted + line)) hinted += line;
    }
  }
  return hinted;
}

}  // namespace gameproof::differential
