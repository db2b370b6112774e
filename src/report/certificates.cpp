#include "report/certificates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "language/printer.hpp"
#include "language/written.hpp"
#include "report/json.hpp"
#include "report/position_text.hpp"

namespace gameproof::report {
namespace {

using checker::CheckedClaim;
using checker::CheckedFile;

constexpr std::string_view flag = "--emit-smt";

/// Its first sentence marks a manifest as ours, in every release.
constexpr std::string_view how_to_read =
    "Each obligation is an SMT-LIB 2 script that must be unsat. The obligations of a game or def show that it ends, is "
    "defined and has finitely many options, so that its equations have exactly one solution. The obligations of a "
    "claim assume those equations and the claim's lemmas, and show that it is defined and has no counterexample. A "
    "claim is fully certified when it, all of its rules and all of its lemmas are. That the scripts say what the "
    ".game file says is for the reader to check, from their comments. That includes the reduction of a claim about "
    "lists to scripts about integers, which has no certificate. All of it holds for the settings shown only.";

constexpr std::string_view how_to_read_endless_play =
    " A game marked `endless_play` need not end. Its obligations show only that it is defined and has finitely many "
    "options. Its true outcomes obey its equations, but other solutions may do so too.";

bool has_endless_game(const CheckedFile& file) {
  return std::ranges::any_of(file.document->module.games, &Game::allows_endless_play);
}

/// Release 0.1.0 put no mark on a certificate, so it is known by its name, NUMBER.FILE.OWNER.OBLIGATION.smt2, and by
/// the comment that opens it.
bool is_unmarked_certificate(const std::string& name, const std::string& start) {
  constexpr std::size_t least_digits = 4;
  const std::size_t digits = name.find_first_not_of("0123456789");
  const auto is_name_character = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; };
  return digits >= least_digits && name[digits] == '.' && std::ranges::count(name, '.') == 4 &&
         std::ranges::all_of(name, is_name_character) && start.starts_with("; Expected answer: unsat. ");
}

bool is_ours(const std::filesystem::path& folder, const std::string& name) {
  constexpr std::size_t mark_reach = 512;
  if (name != manifest_name && !name.ends_with(".smt2")) return false;
  const std::string start = read_start(folder / name, mark_reach);
  if (name != manifest_name) return start.starts_with(script_mark(name, flag)) || is_unmarked_certificate(name, start);
  return start.find(how_to_read.substr(0, how_to_read.find(". "))) != std::string::npos;
}

/// Safe in a file name on any system, and short.
std::string name_part(std::string_view name) {
  std::string part;
  for (const unsigned char c : name.substr(0, 60)) part += std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
  return part;
}

std::string argument(const Finding& finding) {
  if (!finding.proof->has_certificate()) {
    if (finding.verdict != Verdict::Proved) return "No certificate: only a proof by Z3 has one.";
    if (finding.method == Method::Periodicity) return "No certificate: Z3 did not prove all of its steps.";
    if (finding.method == Method::Summaries || finding.method == Method::Rank || finding.method == Method::Induction) {
      return "No certificate: either it needed no prover at all, or one other than Z3 settled a step.";
    }
    if (finding.method == Method::Arithmetic) return "No certificate: simplification alone settled it, without Z3.";
    return fmt::format("No certificate: it was proved by {}, not by Z3.", to_string(finding.method));
  }
  if (finding.proved_length) {
    return fmt::format("The obligations cover lists of length up to {} only, and prove no more.",
                       *finding.proved_length);
  }
  if (finding.method == Method::Summaries && finding.verdict == Verdict::Proved) {
    return "The obligations are the steps of a proof about all lists. That the steps add up to the claim is not "
           "certified: the outline on the claim's page says how they do.";
  }
  if (finding.method == Method::Rank) {
    return "The obligations are the steps of a proof about endless play: that the winner can keep lowering a rank, "
           "which cannot fall for ever, or that a player can always avoid losing. That the steps add up to the claim "
           "is not certified: the outline on the claim's page says how they do.";
  }
  if (finding.method == Method::Periodicity) {
    return "The obligations show that the options of two heaps a period apart match, as the theorem of Guy and Smith "
           "needs. The evaluator's table and its check of the claim are not certified: the outline on the claim's "
           "page gives their ranges.";
  }
  if (finding.verdict != Verdict::Proved) return "The obligations cover a bounded range only, and prove no more.";
  if (finding.method != Method::Induction) return "The claim follows from the rules and the lemmas.";
  return "If the claim failed anywhere, it would have a counterexample of least measure, below which it holds. The "
         "obligations show that there is none.";
}

std::string_view kind_name(const Module& module, Declaration declaration) {
  if (declaration.kind == Declaration::Kind::Game) return "game";
  return language::is_given(module, declaration) ? "given" : "def";
}

class Manifest {
 public:
  explicit Manifest(const language::Settings& settings)
      : settings_comment_(settings.empty() ? "" : fmt::format("; With the settings {}.\n", settings_text(settings))) {}

  Json add_file(const CheckedFile& file) {
    const Module& module = file.document->module;
    stem_ = name_part(std::filesystem::path(file.document->path).stem().string());
    std::vector<Json> rules;
    std::set<Declaration> under_solutions;
    for (const CheckedClaim& claim : file.supporting) {
      for (const Declaration rule : checker::foundations(file, claim).rules) under_solutions.insert(rule);
    }
    for (const auto& [declaration, examined] : file.well_formedness) {
      // What was written for the proof of one claim is among that claim's obligations.
      if (!module.is_declared(declaration) && !under_solutions.contains(declaration)) continue;
      if (declaration.kind == Declaration::Kind::Definition && module.definitions[declaration.index].is_open_given())
        continue;
      const std::string& name = module.head(declaration).name;
      rules.push_back(Json::object({{"name", name},
                                    {"kind", kind_name(module, declaration)},
                                    {"sound", examined.is_proved},
                                    {"measure", examined.proof->measure(module)},
                                    {"obligations", add_obligations(name, examined.proof->obligations(module))}}));
      if (declaration.kind == Declaration::Kind::Game && module.games[declaration.index].allows_endless_play) {
        rules.back() = rules.back().with("endless_play", true);
      }
    }
    std::vector<Json> claims;
    for (const CheckedClaim& claim : file.claims) claims.push_back(add_claim(file, claim));
    for (const CheckedClaim& claim : file.supporting) claims.push_back(add_claim(file, claim));
    return Json::object({{"file", file.document->path}, {"rules", rules}, {"claims", claims}});
  }

  Texts texts;

 private:
  Json add_claim(const CheckedFile& file, const CheckedClaim& claim) {
    const Module& module = file.document->module;
    const checker::Foundations foundations = checker::foundations(file, claim);
    std::vector<std::string> rules;
    for (const Declaration rule : foundations.rules) rules.push_back(module.head(rule).name);
    std::vector<std::string> lemmas;
    std::vector<std::string> uncertified;
    for (const CheckedClaim* lemma : foundations.lemmas) {
      lemmas.push_back(module.claims[lemma->id].name);
      if (!lemma->finding.proof->has_certificate()) uncertified.push_back(lemmas.back());
    }
    const std::string& name = module.claims[claim.id].name;
    return Json::object({{"name", name},
                         {"statement", language::print(module, {Declaration::Kind::Claim, claim.id})},
                         {"verdict", to_string(claim.finding.verdict)},
                         {"method", to_string(claim.finding.method)},
                         {"has_certificate", claim.finding.proof->has_certificate()},
                         {"argument", argument(claim.finding)},
                         {"obligations", add_obligations(name, claim.finding.proof->obligations(module))},
                         {"rules", rules},
                         {"lemmas", lemmas},
                         {"lemmas_without_certificate", uncertified}});
  }

  /// The leading number keeps names apart, even where the file system ignores case.
  std::vector<Json> add_obligations(const std::string& owner, const std::vector<Obligation>& obligations) {
    std::vector<Json> entries;
    for (const Obligation& obligation : obligations) {
      const std::string name =
          fmt::format("{:04}.{}.{}.{}.smt2", texts.size() + 1, stem_, name_part(owner), name_part(obligation.name));
      texts[name] = fmt::format("{}{}{}", script_mark(name, flag), settings_comment_, obligation.smtlib);
      entries.push_back(Json::object({{"file", name}, {"expect", "unsat"}, {"shows", obligation.meaning}}));
    }
    return entries;
  }

  std::string settings_comment_;
  std::string stem_;
};

}  // namespace

FolderKind certificate_folder() { return {.flag = flag, .is_ours = is_ours}; }

Texts certificates(const std::vector<CheckedFile>& files, const language::Settings& settings) {
  Manifest manifest(settings);
  std::vector<Json> entries;
  entries.reserve(files.size());
  for (const CheckedFile& file : files) entries.push_back(manifest.add_file(file));
  std::string guide(how_to_read);
  if (std::ranges::any_of(files, has_endless_game)) guide += how_to_read_endless_play;
  manifest.texts[std::string(manifest_name)] =
      Json::object(
          {{"schema", json_schema}, {"how_to_read", guide}, {"settings", to_json(settings)}, {"files", entries}})
          .indented();
  return std::move(manifest.texts);
}

}  // namespace gameproof::report
