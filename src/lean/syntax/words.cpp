#include "lean/syntax/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/text.hpp"

namespace gameproof::lean {
namespace {

/// The tokens of Lean that look like names.
constexpr std::string_view keywords =
    " Prop Sort StateRefT Type _ abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif "
    "binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc builtin_dsimproc_decl "
    "builtin_grind_propagator builtin_initialize builtin_simproc builtin_simproc_decl by by_elab calc catch "
    "cbv_eval cbv_simproc cbv_simproc_decl class coinductive coinductive_fixpoint continue dbg_trace "
    "declare_bitwise_int_theorems declare_bitwise_uint_theorems declare_command_config_elab "
    "declare_command_config_elab_legacy declare_config_elab declare_config_elab_legacy declare_core_config_elab "
    "declare_eval_bin declare_eval_bin_bitwise declare_eval_bin_bool_pred declare_int_theorems "
    "declare_simp_like_tactic declare_sint_simprocs declare_syntax_cat declare_term_config_elab "
    "declare_uint_simprocs declare_uint_theorems decreasing_by def def_eval_config_item deprecated_module "
    "deprecated_syntax deriving do docs_to_verso dsimproc dsimproc_decl elab elab_rules elab_stx_quot else end "
    "eval_prec eval_prio example exists export extends finally for forall from fun generalizing grind_annotated "
    "grind_pattern grind_propagator have haveI hiding idbg if import in include include_str inductive "
    "inductive_fixpoint inferInstanceAs infix infixl infixr init_grind_norm init_quot initialize instance "
    "leading_parser let letI let_delayed let_expr let_fun let_tmp local logNamedError logNamedErrorAt "
    "logNamedWarning logNamedWarningAt macro macro_rules match match_expr matches max_prec meta mod_cast mut mutual "
    "namespace nat_lit no_index nofun nomatch noncomputable nonrec norm_cast_add_elim notation omit opaque open "
    "partial partial_fixpoint postfix prefix private protected public recommended_spelling register_builtin_option "
    "register_error_explanation register_grind_attr register_label_attr register_linter_set register_option "
    "register_parser_alias register_simp_attr register_sym_dsimp register_sym_simp register_sym_simp_attr "
    "register_tactic_tag renaming repeat reprove return run_cmd run_elab run_meta scoped seal section "
    "set_library_suggestions set_option show show_panel_widgets show_term show_term_elab simproc simproc_decl sorry "
    "structure suffices syntax tactic_alt tactic_extension tactic_name tactic_tag termination_by test_extern then "
    "theorem throwError throwErrorAt throwNamedError throwNamedErrorAt trailing_parser try unif_hint universe "
    "unless unlock_limits unsafe unseal until using variable where while with with_annotate_term "
    "with_weak_namespace without_expected_type ";

/// What statements and the audit mention, and what a pattern would take for a constructor.
constexpr std::string_view needed_names =
    " Array Automaton BoundedGains Classical Divides Draw Ends Even False FiniteOptions Game Gameproof HeapGame Int "
    "IsPower IsPrime Leaves List Lose Nat Naturals Odd OneOf Quot Short Statements Subarray Terminates True Vector "
    "Win _root_ abs addLists bitAnd bitLength bitOr ceilDiv count countIn ctz defined definedAt digit digitCount "
    "digitSum false fib floorPhi floorRoot gain gcd heaps isFalse isTrue isqrt lcm leastFib len longest max maxOf "
    "mex min minOf none nth popcount pow propext rec remoteness rfl rising score shortest some sorted subLists sum "
    "sumOver target the those true xorOf ";

bool is_listed(std::string_view name, std::string_view words) {
  return words.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

std::vector<std::string> printable_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.push_back(printable(line));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

/// With a space inside each `/-` and `-/`, which would open or close a comment.
std::string without_delimiters(std::string_view text) {
  std::string safe;
  for (const char next : text) {
    const bool is_delimiter = (next == '-' && safe.ends_with('/')) || (next == '/' && safe.ends_with('-'));
    if (is_delimiter) safe += ' ';
    safe += next;
  }
  return safe;
}

}  // namespace

std::string identifier(std::string_view name, const Identifiers& taken) {
  std::string text = is_listed(name, keywords) ? fmt::format("«{}»", name) : std::string(name);
  for (std::string primed(name); taken.contains(text) || is_listed(text, needed_names);) text = primed += '\'';
  return text;
}

std::string doc_comment(std::string_view text) {
  if (text.empty()) return {};
  std::string body = without_delimiters(joined(printable_lines(text), "\n"));
  // At the start, Lean would skip a `--` as a comment of its own, and the closing `-/` with it.
  const std::size_t start = std::min(body.find_first_not_of(" \n"), body.size());
  if (body.compare(start, 2, "--") == 0) body.insert(body.begin() + static_cast<std::ptrdiff_t>(start) + 1, ' ');
  return fmt::format("/-- {} -/\n", body);
}

std::string line_comment(std::string_view text, std::size_t indent) {
  std::string lines;
  for (const std::string& line : printable_lines(text)) lines += fmt::format("{:{}}-- {}\n", "", indent, line);
  return lines;
}

}  // namespace gameproof::lean
