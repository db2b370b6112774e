// The command line, parsed and validated.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checker/options.hpp"
#include "core/value_kind.hpp"
#include "language/reader.hpp"

namespace gameproof::cli {

/// `--set NAME=FIRST..LAST`.
struct Range {
  std::string name;
  Integer first;
  Integer last;
};

struct Options {
  std::string command;
  std::vector<std::string> paths;  // One, for the commands that take a single file.
  language::Settings settings;
  std::vector<Range> ranges;                   // Of other names than the settings.
  std::vector<std::string> setting_names;      // Of both, in the order given.
  std::set<std::string> conflicting_settings;  // Given several values, of which the last is kept.
  checker::CheckOptions check;                 // Also the limits of every other command.
  bool has_timeout = false;                    // --timeout was given.
  unsigned jobs = 1;
  bool json = false;
  bool trace = false;
  std::string trace_queries;

  // solve, table, plot, discover and play
  std::string game;
  bool misere = false;
  bool draws = false;
  ValueKind kind = ValueKind::Outcome;
  std::string term;                 // Of --of, as typed. Empty without it, and so with --grundy.
  std::vector<std::string> values;  // As typed, since they may speak of the file's consts.

  // check, solve, table and discover
  std::string format;  // Empty, "csv" or "bfile".

  // check
  std::string junit;
  std::string emit_smt;
  std::string emit_lean;
  bool lean = false;
  bool quiet = false;
  bool watch = false;

  // solve
  bool line = false;
  std::string positions;

  // table and plot
  Values to;  // One bound for all coordinates, or one for each.
  bool losing = false;

  // table
  bool count = false;
  bool grid = false;

  // plot
  Values from;
  std::vector<std::pair<std::string, std::string>> slices;  // A name, and its values as typed.
  std::vector<std::string> axes;
  Values lengths;
  unsigned wrap = 0;
  std::optional<std::string> title;

  // discover
  bool heaps = false;
  std::string dot;
  std::string walnut;
  std::string walnut_bases;

  // docs and plot
  std::string output;

  // docs
  bool html = false;
  bool latex = false;
  bool check_only = false;

  // play
  bool moves_second = false;

  bool is_ranged(const std::string& name) const {
    return std::ranges::find(ranges, name, &Range::name) != ranges.end();
  }
  bool takes_folders() const { return command == "check" || command == "discover" || command == "docs"; }
};

/// Empty once --help or --version has been answered. Throws UsageError.
std::optional<Options> parse_arguments(int count, const char* const* arguments);

}  // namespace gameproof::cli
