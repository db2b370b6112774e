// The `differential` program: hunts for a wrong verdict. docs/testing.md describes it.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/vectors.hpp"
#include "differential/generator.hpp"
#include "differential/grammar.hpp"
#include "differential/judge.hpp"
#include "differential/mutation.hpp"
#include "differential/naive.hpp"
#include "differential/shrink.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

constexpr const char* usage = R"(usage: differential random FIRST_SEED COUNT   judge generated cases
       differential show SEED                 print a generated case
       differential mutate PERCENT PATH...    judge this share of the mutants of .game files
       differential replay PATH...            judge .game files as they are
  --about SUBJECT,...  of generated cases: integers, givens, lists, list-games, heaps,
                       players, endings, draws, lengths, scores (half integers, half the last five);
                       hints; nonlinear, descents, numbers, grundy, witnesses, residues,
                       spelling, links, recursion, symmetry, numerations, counts, totals, periods,
                       roots, brackets
  --require QUESTION=ANSWER
                       fail unless the counts have this answer; may be repeated
  --work MILLISECONDS  for each question to a prover (12)
  --shrink TRIES       for the first case of each kind of fault (400)
  --lie proved|range|counterexample|smallest|well-formed|length|summaries|rank|family
                       falsify the provers' answers, and stop at the first fault
)";

struct Arguments {
  std::vector<std::string> words;
  Plan plan;
  std::vector<Subject> subjects = {Subject::Integers, Subject::Integers, Subject::Integers, Subject::Integers,
                                   Subject::Integers, Subject::Players,  Subject::Endings,  Subject::Draws,
                                   Subject::Lengths,  Subject::Scores};
  std::vector<std::string> required;
  int shrink_tries = 400;
};

Arguments read_arguments(const std::vector<std::string>& given) {
  const std::map<std::string, Lie> lies = {{"proved", Lie::Proved},
                                           {"range", Lie::Range},
                                           {"counterexample", Lie::Counterexample},
                                           {"smallest", Lie::Smallest},
                                           {"well-formed", Lie::WellFormed},
                                           {"length", Lie::Length},
                                           {"summaries", Lie::Summaries},
                                           {"rank", Lie::Rank},
                                           {"family", Lie::Family}};
  Arguments arguments;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] == "--work") {
      arguments.plan.milliseconds = std::stoul(given.at(++i));
    } else if (given[i] == "--shrink") {
      arguments.shrink_tries = std::stoi(given.at(++i));
    } else if (given[i] == "--about") {
      arguments.subjects = mapped(split(given.at(++i), ','), subject_named);
    } else if (given[i] == "--require") {
      arguments.required.push_back(given.at(++i));
    } else if (given[i] == "--lie") {
      arguments.plan.lie = lies.at(given.at(++i));
    } else {
      arguments.words.push_back(given[i]);
    }
  }
  return arguments;
}

std::vector<language::Document> read_documents(const std::vector<std::string>& words, std::size_t first) {
  std::vector<std::string> paths;
  for (std::size_t i = first; i < words.size(); ++i) {
    if (!std::filesystem::is_directory(words[i])) {
      paths.push_back(words[i]);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(words[i])) {
      if (entry.path().extension() == ".game") paths.push_back(entry.path().string());
    }
  }
  std::ranges::sort(paths);
  std::vector<language::Document> documents;
  for (const std::string& path : paths) {
    documents.push_back(language::read_file(path));
    if (documents.back().has_errors()) throw UsageError(path + " does not read; `gameproof check` says why");
  }
  return documents;
}

class Hunt {
 public:
  explicit Hunt(const Arguments& arguments) : arguments_(arguments) {}

  void run(const std::string& name, const std::function<std::string()>& write) {
    if (arguments_.plan.lie != Lie::None && !total_.faults.empty()) return;
    const Case found = judged(write);
    total_.count("cases", found.report.faults.empty() ? "clean" : "faulty");
    for (const auto& [question, answers] : found.report.counts) {
      for (const auto& [answer, count] : answers) total_.counts[question][answer] += count;
    }
    for (const Fault& fault : found.report.faults) {
      fmt::print("FAULT in {}: {}: {}\n", name, fault.kind, fault.detail);
      if (!total_.has_fault(fault.kind) && &fault == found.report.faults.data()) show_shrunk(found.text, fault.kind);
    }
  }

  /// The exit code.
  int finish() const {
    if (total_.counts.empty()) throw UsageError("there was no case to judge");
    std::vector<std::string> missing = arguments_.required;
    for (const auto& [question, answers] : total_.counts) {
      fmt::print("{:<32}", question);
      for (const auto& [answer, count] : answers) {
        fmt::print("  {} {}", answer, count);
        std::erase(missing, join({question, answer}, "="));
      }
      fmt::print("\n");
    }
    for (const std::string& answer : missing) fmt::print("NEVER: {}\n", answer);
    return total_.faults.empty() && missing.empty() ? 0 : 1;
  }

 private:
  Case judged(const std::function<std::string()>& write) const {
    return run_isolated(write, [&](const std::string& text) { return judge(text, arguments_.plan); });
  }

  void show_shrunk(const std::string& text, const std::string& kind) {
    Fault latest{kind, "not shrunk"};
    const auto still_fails = [&](const std::string& smaller) {
      const std::vector<Fault> faults = judged([&] { return smaller; }).report.faults;
      const auto same = std::ranges::find(faults, kind, &Fault::kind);
      if (same != faults.end()) latest = *same;
      return same != faults.end();
    };
    const std::string smallest = shrink(text, still_fails, arguments_.shrink_tries);
    fmt::print("# {}: {}\n{}\n", kind, latest.detail, smallest);
    total_.faults.push_back(latest);
  }

  const Arguments& arguments_;
  Report total_;
};

int run(Arguments arguments) {
  const std::vector<std::string>& words = arguments.words;
  const std::string& command = words.at(0);
  Hunt hunt(arguments);
  if (command == "show") {
    fmt::print("{}", generate(std::stoull(words.at(1)), arguments.subjects));
    return 0;
  }
  if (command == "random") {
    const std::uint64_t first = std::stoull(words.at(1));
    const std::uint64_t count = std::stoull(words.at(2));
    for (std::uint64_t seed = first; seed - first < count; ++seed) {
      arguments.plan.covers_ranges = seed % 4 == 0;
      arguments.plan.tries_commands = seed % 4 == 2;
      hunt.run(fmt::format("seed {}", seed), [&] { return generate(seed, arguments.subjects); });
    }
  } else if (command == "mutate") {
    arguments.plan.is_for_mutants = true;
    arguments.plan.covers_ranges = false;
    arguments.plan.tries_commands = false;
    Random random(1);
    for (const language::Document& document : read_documents(words, 2)) {
      for (const std::string& text : mutation_cases(as_written(document.module), std::stoi(words.at(1)), random)) {
        hunt.run("a mutant of " + document.path, [&] { return text; });
      }
    }
  } else if (command == "replay") {
    for (const language::Document& document : read_documents(words, 1)) {
      hunt.run(document.path, [&] { return document.text; });
    }
  }
  return hunt.finish();
}

}  // namespace
}  // namespace gameproof::differential

int main(int count, char** words) {
  namespace differential = gameproof::differential;
  try {
    return differential::run(differential::read_arguments({words + 1, words + count}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "differential: %s\n%s", error.what(), differential::usage);
    return 2;
  }
}
