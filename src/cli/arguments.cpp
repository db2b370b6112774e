// Declares each command and flag once, with its help. The only file that includes CLI11.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <thread>

#include "cli/input_paths.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/files.hpp"

namespace gameproof::cli {
namespace {

Integer read_number(const std::string& flag, const std::string& text) {
  try {
    return language::read_number(text);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", flag, error.what()));
  }
}

Integer read_natural(const std::string& flag, const std::string& text) {
  Integer value = read_number(flag, text);
  if (value < 0) throw UsageError(fmt::format("{} {} is negative; give 0 or more", flag, text));
  return value;
}

/// "100,3". A group of digits such as the 000 of "1,000" is no number, and gets the error about commas.
template <Integer (*read)(const std::string&, const std::string&)>
Values read_each(const std::string& flag, const std::string& text) {
  const std::vector<std::string_view> parts = split_outside_brackets(text, ",");
  const auto is_slip = [](std::string_view part) {
    return part.empty() || (part.size() == 3 && part[0] == '0' && std::ranges::all_of(part, language::is_digit));
  };
  if (std::ranges::any_of(parts, is_slip)) return {read(flag, text)};
  return mapped(parts, [&](std::string_view part) { return read(flag, std::string(part)); });
}

template <unsigned most>
unsigned read_count(const std::string& flag, const std::string& text) {
  const Integer value = read_number(flag, text);
  if (value < 1 || value > most) {
    throw UsageError(fmt::format("{} {} is out of range; give a number from 1 to {}", flag, text, most));
  }
  return static_cast<unsigned>(value.small());
}

/// A positive decimal number, and the text after it.
std::optional<std::pair<double, std::string>> read_amount(const std::string& text) {
  char* end = nullptr;
  const double amount = std::strtod(text.c_str(), &end);
  if (!std::isfinite(amount) || amount <= 0) return std::nullopt;
  return std::pair(amount, CLI::detail::to_lower(CLI::detail::trim_copy(end)));
}

double read_positive(const std::string& flag, const std::string& text) {
  const auto amount = read_amount(text);
  if (amount && amount->second.empty()) return amount->first;
  throw UsageError(fmt::format("{} {} is not a positive number; write, for example, {} 2.5", flag, text, flag));
}

std::size_t read_memory(const std::string& flag, const std::string& text) {
  const std::map<std::string, double> units = {
      {"", 1e6},  {"b", 1},    {"k", 1e3},      {"kb", 1e3}, {"kib", 0x1p10}, {"m", 1e6},      {"mb", 1e6},
      {"g", 1e9}, {"gb", 1e9}, {"mib", 0x1p20}, {"t", 1e12}, {"tb", 1e12},    {"gib", 0x1p30}, {"tib", 0x1p40}};
  const auto amount = read_amount(text);
  if (!amount || !units.contains(amount->second)) {
    throw UsageError(fmt::format("{} {} is not a size; write, for example, 500MB or 4GB", flag, text));
  }
  return static_cast<std::size_t>(std::min(amount->first * units.at(amount->second), 1e18));
}

/// Lists, ranges and several settings as other programs spell them: s=1,3 and k=1:5 and a=1,b=2.
void refuse_other_spellings(const std::string& text, const std::string& name, std::string_view value) {
  const std::vector<std::string> parts = comma_parts(value);
  if (parts.size() > 1 && parts[1].find('=') != std::string::npos) {
    throw UsageError(
        fmt::format("--set {} has several names; write --set {}={}", text, name, joined(parts, " --set ")));
  }
  if (parts.size() > 1) {
    throw UsageError(fmt::format(
        "--set {0} has several values; write --set '{1}=[{2}]' for a list, or --set {1}=FIRST..LAST for a row for each",
        text, name, joined(parts)));
  }
  const std::vector<std::string_view> ends = split_outside_brackets(value, ":");
  if (ends.size() == 2 && std::ranges::none_of(value, language::is_letter)) {
    throw UsageError(fmt::format("--set {} is not a range; write --set {}={}..{}", text, name, ends[0], ends[1]));
  }
}

/// NAME=VALUE or NAME=FIRST..LAST. It replaces what was given for that name before.
void read_setting(const std::string& text, Options& options) {
  const std::size_t equals = text.find('=');
  const std::string name = CLI::detail::trim_copy(text.substr(0, equals));
  const std::string value = equals == std::string::npos ? "" : text.substr(equals + 1);
  const std::vector<std::string_view> ends = split_outside_brackets(value, "..");
  const auto refuse = [&](std::string_view lack) {
    throw UsageError(fmt::format("--set {} {}; write --set NAME=VALUE or --set NAME=FIRST..LAST", text, lack));
  };
  if (name.empty()) refuse("has no name");
  if (std::ranges::any_of(ends, &std::string_view::empty)) refuse(ends.size() == 1 ? "has no value" : "lacks an end");
  refuse_other_spellings(text, name, value);
  const Values values =
      mapped(ends, [&](std::string_view end) { return read_argument("--set " + name, {}, end, options.check); });
  const bool is_range = values.size() > 1;
  if (is_range && (values.size() > 2 || std::ranges::any_of(values, &Integer::is_list))) {
    throw UsageError(fmt::format("--set {} is not a range; write, for example, --set {}=1..12", text, name));
  }
  if (is_range && values[0] > values[1]) {
    throw UsageError(fmt::format("--set {} is an empty range; put the smaller end first", text));
  }

  std::string before = options.settings.contains(name) ? options.settings.at(name).to_string() : "";
  for (const Range& range : options.ranges) {
    if (range.name == name) before = to_string(Values{range.first, range.last});
  }
  if (!before.empty() && before != to_string(values)) options.conflicting_settings.insert(name);
  add_once(options.setting_names, name);
  options.settings.erase(name);
  std::erase_if(options.ranges, [&](const Range& range) { return range.name == name; });
  if (is_range) {
    options.ranges.push_back({name, values[0], values[1]});
  } else {
    options.settings[name] = values[0];
  }
}

/// CLI11 would take `[3, 4]` apart into several arguments, unless something follows the bracket.
std::string shielded(const std::string& word) {
  return word.starts_with('[') && word.ends_with(']') ? word + ' ' : word;
}

std::string unshielded(const std::string& word) {
  return word.starts_with('[') && word.ends_with("] ") ? word.substr(0, word.size() - 1) : word;
}

/// Adds flags to one command.
class Command {
 public:
  Command(CLI::App& app, Options& options, const std::string& name, const std::string& job, const std::string& example)
      : command_(*app.add_subcommand(name, job)), options_(options) {
    command_.footer("Example:\n  gameproof " + name + " " + example);
    command_.preparse_callback([&options, name](std::size_t /*words*/) {
      options.command = name;
      if (name == "table" || name == "plot") options.check.timeout = Budget::forever;
    });
    const bool sweeps = name == "check" || name == "solve" || name == "table" || name == "discover" || name == "eval";
    each("--set", "NAME=VALUE",
         fmt::format("Fix a given, or change a const: k=3 or 's=[1, 3]'{}",
                     sweeps ? "; k=1..12 gives a row for each" : ""),
         [&options, name, sweeps](const std::string& text) {
           read_setting(text, options);
           if (sweeps || options.ranges.empty()) return;
           throw UsageError(
               fmt::format("--set {} is a range, which only `check`, `discover`, `solve`, `eval` and "
                           "`table --count` take; give `{}` one value",
                           text, name));
         });
  }

  using Reader = std::function<void(const std::string&)>;

  CLI::Option* value(const std::string& name, const std::string& shape, const std::string& help, const Reader& read) {
    const auto read_one = [read](const std::string& word) { read(unshielded(word)); };
    return command_.add_option_function<std::string>(name, read_one, help)->type_name(shape);
  }
  /// `read` takes the flag's name, for its errors, and the text given.
  template <typename Target, typename Read>
  CLI::Option* number(const std::string& name, const std::string& shape, const std::string& help, Target& target,
                      Read read) {
    return value(name, shape, help, [&target, name, read](const std::string& given) { target = read(name, given); });
  }
  CLI::Option* text(const std::string& name, const std::string& shape, const std::string& help, std::string& target) {
    return value(name, shape, help, [&target, name, shape](const std::string& given) {
      if (given.empty()) throw UsageError(fmt::format("{} is empty; write {} {}", name, name, shape));
      target = given;
    });
  }
  CLI::Option* choice(const std::string& name, const std::vector<std::string>& choices, const std::string& help,
                      const Reader& read) {
    const std::string shape = CLI::detail::join(choices, "|");
    return value(name, shape, help, [=](const std::string& given) {
      if (std::ranges::find(choices, given) == choices.end()) {
        throw UsageError(fmt::format("{} {} is not known; write {} {}", name, given, name, shape));
      }
      read(given);
    });
  }
  /// An option that may be repeated, or a list of positional arguments.
  CLI::Option* each(const std::string& name, const std::string& shape, const std::string& help, const Reader& read) {
    const auto read_all = [read](const std::vector<std::string>& all) { std::ranges::for_each(all, read, unshielded); };
    CLI::Option* option = command_.add_option_function<std::vector<std::string>>(name, read_all, help);
    return option->type_name(shape)->allow_extra_args(!name.starts_with('-'));
  }
  CLI::Option* flag(const std::string& name, const std::string& help, bool& target) {
    return command_.add_flag(name, target, help);
  }

  void ignores(const std::string& name, const std::string& help) { command_.add_flag(name, help); }

  void takes_paths() { each("PATH", "", "Files, or folders to search; - is standard input", add_path())->required(); }
  void takes_file() { value("FILE", "", "A .game or .pddl file; - is standard input", add_path())->required(); }
  CLI::Option* takes_position() {
    return each("VALUE", "",
                "Any player to move, then each coordinate: 27, 10^1000+1, '[3, 4, 5]', '3 & 4', or a const",
                [&options = options_](const std::string& given) { options.values.push_back(given); });
  }
  void takes_game() {
    text("--game", "NAME", "The game to use (default: the file's first)", options_.game);
    flag("--misere", "Whoever has no move wins", options_.misere);
    flag("--draws", "Let play go on for ever, which is a draw", options_.draws);
  }
  /// The flags of every command that runs an engine.
  void runs_engines(const std::string& timeout_help, const std::string& jobs_help) {
    value("--timeout", "SECONDS", timeout_help, [&options = options_](const std::string& given) {
      options.check.timeout = read_positive("--timeout", given);
      options.has_timeout = true;
    });
    number("--memory", "SIZE", "For each file, such as 500MB or 4GB (default: half of the machine's)",
           options_.check.memory, read_memory);
    number("--effort", "N", "Multiply the work allowed (default: 1)", options_.check.effort, read_positive);
    number("--jobs", "N", jobs_help, options_.jobs, read_count<1024>);
    flag("--trace", "Print each stage and query, with its work and result, to standard error", options_.trace);
    text("--trace-queries", "DIR", "The same, and write every Z3 query as an SMT-LIB file", options_.trace_queries);
  }
  void takes_grundy(const std::string& help) {
    command_.add_flag_callback(
        "--grundy", [&options = options_] { options.kind = ValueKind::Grundy; }, help);
  }
  void takes_term(const std::string& help) { text("--of", "EXPRESSION", help, options_.term); }
  void takes_csv(const std::string& subject = "setting") {
    choice("--format", {"csv"}, "Print a row of CSV for each " + subject,
           [&options = options_](const std::string& given) { options.format = given; });
  }
  void takes_json() { flag("--json", "Print JSON", options_.json); }

 private:
  Reader add_path() {
    return [&options = options_](const std::string& path) { options.paths.push_back(path); };
  }

  CLI::App& command_;
  Options& options_;
};

void declare_check(CLI::App& app, Options& options) {
  Command check(app, options, "check", "Give a verdict on each claim",
                "proofs/halve_or_diminish.game --only closed_form");
  check.takes_paths();
  check.number("--up-to", "N", "Cross-check all values up to N (default: a fixed amount of work)", options.check.up_to,
               read_natural);
  check.each("--only", "NAME", "Report only this claim; may be repeated",
             [&](const std::string& given) { options.check.only.push_back(given); });
  check.choice("--engine", {"evaluator", "smt", "automata"}, "The only engine that may decide",
               [&](const std::string& given) {
                 using enum checker::Engine;
                 options.check.engine = given == "smt" ? Smt : given == "automata" ? Automata : Evaluator;
               });
  check.number("--bits", "W", "Width of the bit-vector check of a claim that resists proof (default: 64)",
               options.check.bits, read_count<4096>);
  check.runs_engines("Time limit for each claim (default: 30, and 600 in Lean)",
                     "Files or settings to check at once (default: one for each core)");
  check.flag("--quiet", "Print only what is not as declared, and a line for each file", options.quiet);
  check.flag("--watch", "Check again whenever a file is saved, until Ctrl-C", options.watch);
  check.takes_json();
  check.takes_csv();
  check.text("--junit", "FILE", "Also write a JUnit XML report", options.junit);
  check.text("--emit-smt", "DIR", "Write the obligations behind SMT verdicts as SMT-LIB files", options.emit_smt);
  check.choice("--second-solver", {"cvc5"}, "Have another solver confirm each obligation",
               [&](const std::string&) { options.check.asks_second_solver = true; });
  check.text("--emit-lean", "DIR", "Write the statements and their proofs as a Lean project", options.emit_lean);
  check.flag("--lean", "Have Lean confirm each proof", options.lean);
}

void declare_solve(CLI::App& app, Options& options) {
  Command solve(app, options, "solve", "Say who wins a position, or each in a file, and how",
                "proofs/halve_or_diminish.game 9172016");
  solve.takes_file();
  solve.takes_position();
  solve.text("--positions", "INPUT", "In place of VALUE: a file with a position on each line; - is standard input",
             options.positions);
  solve.flag("--heaps", "With --positions: the numbers of a line are heaps side by side", options.heaps);
  solve.takes_game();
  solve.flag("--line", "Also show the quickest win against the longest defence, or best play for the score",
             options.line);
  solve.runs_engines("Time limit (default: 30)", "Settings to work on at once (default: one for each core)");
  solve.takes_json();
  solve.takes_csv("setting, or for each line of the positions");
}

void declare_eval(CLI::App& app, Options& options) {
  Command eval(app, options, "eval", "Print the value of a term, such as a count of the losing positions",
               "proofs/halve_or_diminish.game 'count n where 1 <= n <= 10^18: lose(n)'");
  eval.takes_file();
  const auto read_term = [&options](const std::string& given) {
    if (given.empty()) throw UsageError("EXPRESSION is empty; write a term, such as 'win(100)'");
    options.term = given;
  };
  eval.value("EXPRESSION", "", "An integer, a truth value or a list, in quotes; it may use all that the file declares",
             read_term)
      ->required();
  eval.takes_game();
  eval.runs_engines("Time limit (default: 30)", "Settings to work on at once (default: one for each core)");
  eval.takes_json();
  eval.takes_csv();
}

void declare_table(CLI::App& app, Options& options) {
  Command table(app, options, "table", "List the positions in a box", "proofs/halve_or_diminish.game --to 40");
  table.takes_file();
  table
      .number("--to", "N",
              "Each coordinate runs from 0 to N, or to its own bound: 100,3. A list has at most N heaps, of at most N",
              options.to, read_each<read_natural>)
      ->required();
  table.takes_game();
  table.flag("--losing", "Print only the losing positions", options.losing);
  table.flag("--count", "Print only the number of losing positions, or of each value of the term", options.count);
  table.takes_grundy("Print each position and its Grundy value");
  table.takes_term("Print each position and the value of an integer term, such as 'remoteness(n)'");
  table.flag("--grid", "Lay out the values of --grundy or --of in rows and columns", options.grid);
  table.choice("--format", {"csv", "bfile"}, "For a spreadsheet, or for the OEIS",
               [&](const std::string& given) { options.format = given; });
  table.runs_engines("Time limit (default: none)", "Threads to use (default: one for each core)");
  table.takes_json();
}

void read_slice(const std::string& text, Options& options) {
  const std::vector<std::string_view> sides = split_outside_brackets(text, "=");
  if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
    throw UsageError(
        fmt::format("--slice {} is not NAME=VALUES; write, for example, --slice c=3 or --slice c=0..5", text));
  }
  options.slices.emplace_back(sides[0], sides[1]);
}

void read_axes(const std::string& text, Options& options) {
  const std::vector<std::string_view> names = split_outside_brackets(text, ",");
  if (names.size() > 2 || (names.size() == 2 && names[0] == names[1])) {
    throw UsageError(fmt::format("--axes {} is not one coordinate or two; write --axes ACROSS,UP", text));
  }
  options.axes.assign(names.begin(), names.end());
}

void declare_plot(CLI::App& app, Options& options) {
  Command plot(app, options, "plot", "Draw a game as SVG, PNG or TikZ",
               "proofs/wythoff/wythoff.game --to 5000 --output beams.png");
  plot.takes_file();
  plot.number("--to", "N", "Each coordinate runs up to N, or to its own bound: 100,3", options.to,
              read_each<read_number>)
      ->required();
  plot.number("--from", "N", "Each coordinate starts at N, or at its own bound (default: 0)", options.from,
              read_each<read_number>);
  plot.text("--output", "FILE", "The picture: NAME.svg, NAME.png, or NAME.tex for TikZ", options.output)->required();
  plot.takes_game();
  plot.flag("--losing", "Show only the losing positions", options.losing);
  plot.takes_grundy("Show the Grundy values");
  plot.takes_term("Show the values of an integer term, such as 'remoteness(n)'");
  plot.value("--axes", "ACROSS,UP", "The one or two coordinates on the axes (default: the first two)",
             [&](const std::string& given) { read_axes(given, options); });
  plot.each("--slice", "NAME=VALUES",
            "A panel for each of these values of a coordinate: c=3, c=1,4, c=0..5, or mover=alice",
            [&](const std::string& given) { read_slice(given, options); });
  plot.number("--length", "N", "The length of each list, whose members are then coordinates", options.lengths,
              read_each<read_natural>);
  plot.number("--wrap", "N", "Fold a single axis into rows of N positions", options.wrap, read_count<1'000'000'000>);
  plot.value("--title", "TEXT", "The line above the picture; '' for none (default: the game's name)",
             [&](const std::string& given) { options.title = given; });
  plot.runs_engines("Time limit (default: none)", "Threads to use (default: one for each core)");
  plot.takes_json();
}

void declare_discover(CLI::App& app, Options& options) {
  Command discover(app, options, "discover", "Find a game's solution from its rules, and prove it",
                   "proofs/halve_or_diminish.game");
  discover.takes_paths();
  discover.takes_game();
  discover.takes_grundy("Find the Grundy values, not only who wins");
  discover.takes_term("Find a formula for an integer term in the coordinates, such as 'score(n)'");
  discover.flag("--heaps", "Solve any number of heaps side by side", options.heaps);
  discover.text("--dot", "FILE", "Write the solution's automaton for Graphviz", options.dot);
  discover.text("--walnut", "FILE", "Write the solution's automaton in Walnut's text format", options.walnut);
  discover.text("--walnut-bases", "DIR", "Write the files that teach Walnut its numeration, if it needs any",
                options.walnut_bases);
  discover.runs_engines("Time limit for each game (default: 30)",
                        "Files or settings to work on at once (default: one for each core)");
  discover.takes_json();
  discover.takes_csv();
}

void declare_docs(CLI::App& app, Options& options) {
  Command docs(app, options, "docs", "Check files and write their lemma pages", "proofs --output pages --html");
  docs.takes_paths();
  docs.text("--output", "DIR", "The folder for the pages", options.output)->required();
  docs.flag("--html", "Write self-contained HTML, not Markdown", options.html);
  docs.flag("--latex", "Write LaTeX for a paper, not Markdown", options.latex);
  docs.flag("--check", "Write nothing; fail if the pages in DIR are stale", options.check_only);
  docs.runs_engines("Time limit for each claim (default: 30)", "Files to check at once (default: one for each core)");
}

void declare_play(CLI::App& app, Options& options) {
  Command play(app, options, "play", "Play against perfect play", "proofs/halve_or_diminish.game 100");
  play.takes_file();
  play.takes_position()->required();
  play.takes_game();
  play.flag("--second", "Let gameproof move first", options.moves_second);
  play.runs_engines("Time limit for each move (default: 30)", "The most threads to use; this command needs only one");
}

void declare_lsp(CLI::App& app, Options& options) {
  Command lsp(app, options, "lsp", "Serve verdicts to an editor, by the Language Server Protocol", "--timeout 10");
  lsp.ignores("--stdio", "Speak on standard input and output, as it does anyway");
  lsp.runs_engines("Time limit for each claim (default: 30)", "The most threads to use (default: one for each core)");
}

/// CLI11 says only that a word was not expected.
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string help = fmt::format("see `gameproof {}--help`", chosen.empty() ? "" : chosen[0]->get_name() + " ");
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) return fmt::format("{}; {}", chosen.empty() ? "no command was given" : error.what(), help);

  if (chosen.empty() && has_game_extension(extras[0])) {
    return fmt::format("`{0}` is not a command; put one first, as in `gameproof check {0}`", extras[0]);
  }

  std::vector<std::string> known;
  if (chosen.empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  } else {
    for (const CLI::Option* option : chosen[0]->get_options()) known.push_back(option->get_name());
  }
  return fmt::format("`{}` is not {}; {}", extras[0], chosen.empty() ? "a command" : "expected here",
                     language::suggest(extras[0], known, help));
}

}  // namespace

std::optional<Options> parse_arguments(int count, const char* const* arguments) {
  Options options;
  options.jobs = std::max(1U, std::thread::hardware_concurrency());

  CLI::App app("A proof checker for games on integers.", "gameproof");
  app.set_version_flag("--version", "gameproof " GAMEPROOF_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Example:\n  gameproof check proofs/halve_or_diminish.game\n\n"
      "`man gameproof` says where the manual and proofs/ are installed.\n\n"
      "Exit codes: 0 all as declared, or done; 1 a claim is not as declared, nothing was discovered,\n"
      "or a limit stopped the work; 2 bad input or usage; 3 a fault in gameproof; 130 interrupted.");
  declare_check(app, options);
  declare_solve(app, options);
  declare_eval(app, options);
  declare_table(app, options);
  declare_plot(app, options);
  declare_discover(app, options);
  declare_docs(app, options);
  declare_play(app, options);
  declare_lsp(app, options);
  Command(app, options, "convert", "Print a PDDL or .game file as tidy .game text, with --set applied",
          "nim.pddl > nim.game")
      .takes_file();

  try {
    std::vector<std::string> words;  // CLI11 takes them last first.
    for (int i = count - 1; i > 0; --i) words.push_back(shielded(arguments[i]));
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    report::write_output(std::string(version.what()) + '\n');
    return std::nullopt;
  } catch (const CLI::Success&) {
    report::write_output(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(explain(app, error));
  }
  if (!options.term.empty() && options.kind == ValueKind::Grundy) {
    throw UsageError("--of does not go with --grundy; leave out one of them");
  }
  if (options.html && options.latex) throw UsageError("--html does not go with --latex; leave out one of them");
  if (options.command == "solve" && options.values.empty() && options.positions.empty()) {
    throw UsageError("VALUE is required; give a position, or a file of them with --positions");
  }
  return options;
}

}  // namespace gameproof::cli
