#include "differential/mutation.hpp"

#include <algorithm>

#include "differential/edits.hpp"
#include "differential/labels.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

bool is_claim(Declaration declaration) { return declaration.kind == Declaration::Kind::Claim; }
bool reads(const std::string& text) { return !language::read_text(text).has_errors(); }

bool is_proved(const Module& module, Declaration declaration) {
  if (!is_claim(declaration)) return false;
  const ClaimKind kind = module.claims[declaration.index].kind;
  return kind == ClaimKind::Lemma || kind == ClaimKind::Theorem;
}

bool uses(const Module& module, Declaration user, Declaration used) {
  return std::ranges::count(dependencies(module, expressions(module, user)), used) > 0;
}

void drop_documentation(Module& module) {
  for (Definition& definition : module.definitions) definition.documentation.clear();
  for (Claim& claim : module.claims) claim.documentation.clear();
  for (Game& game : module.games) {
    game.documentation.clear();
    for (Move& move : game.moves) move.documentation.clear();
  }
}

/// The mutants one after another, each under a name of its own.
std::string listed(const std::vector<std::string>& mutants, const std::string& name, const std::string& before) {
  std::string text;
  int number = 0;
  for (std::string mutant : mutants) {
    mutant.insert(mutant.find(" " + name) + 1 + name.size(), "_mutant_" + std::to_string(++number));
    if (reads(before + mutant)) text += mutant;
  }
  return text;
}

/// The file with `mutant` in the place of `changed`. Empty if no proved claim uses that.
std::string with_rules(const Module& module, Declaration changed, const std::string& mutant) {
  std::string text;
  bool has_claim = false;
  for (const Declaration declaration : module.order) {
    if (is_claim(declaration) && !(is_proved(module, declaration) && uses(module, declaration, changed))) continue;
    has_claim = has_claim || is_claim(declaration);
    text += declaration == changed ? mutant : text_of(module, declaration);
  }
  return has_claim ? text : "";
}

}  // namespace

std::vector<std::string> mutation_cases(Module module, int percent, Random& random) {
  drop_documentation(module);
  std::vector<std::string> cases;
  std::string before;
  for (const Declaration declaration : module.order) {
    if (is_claim(declaration) && !is_proved(module, declaration)) continue;
    std::vector<std::string> taken;
    for (std::string& mutant : mutants(module, declaration)) {
      if (random.percent(percent)) taken.push_back(std::move(mutant));
    }
    if (is_claim(declaration)) {
      const std::string claims = listed(taken, module.head(declaration).name, before);
      if (!claims.empty()) cases.push_back(before + claims);
      before += label::line(label::given);
    } else {
      for (const std::string& mutant : taken) {
        std::string text = with_rules(module, declaration, mutant);
        if (reads(text)) cases.push_back(std::move(text));
      }
    }
    before += text_of(module, declaration);
  }
  return cases;
}

}  // namespace gameproof::differential
