#include "lean/runner/runner.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>
#include <sstream>

#include "lean/handover/audit.hpp"
#include "lean/runner/script.hpp"

namespace gameproof::lean {
namespace {

constexpr const char* script_name = "Check.lean";
/// Of the output of one step. An error may print a whole certificate.
constexpr std::size_t most_kept_bytes = 1 << 17;

/// Lean breaks and indents a long message.
void append_words(std::string& text, const std::string& line) {
  std::istringstream words(line);
  for (std::string word; text.size() < most_kept_bytes && words >> word;) text += (text.empty() ? "" : " ") + word;
}

class FileRun {
 public:
  FileRun(const FileProofs& file, Compiler& compiler, const StatusListener& listener)
      : file_(file), compiler_(compiler), listener_(listener) {
    for (std::size_t place = 0; place < file.claims.size(); ++place) {
      if (!file.claims[place].theorem.empty()) open_.insert(place);
    }
  }

  void run() {
    if (open_.empty()) return;
    try {
      const TemporaryFolder folder(compiler_.folder());
      compiler_.compile(folder, file_.statements_module(), file_.statements);
      for (const std::size_t claim : open_claims()) provide_imports(claim);
      while (!open_.empty()) follow(folder, write_script(file_, open_claims()));
    } catch (const Failure& failure) {
      fail(open_claims(), failure.what());
    }
  }

 private:
  ClaimPlaces open_claims() const { return {open_.begin(), open_.end()}; }

  void settle(std::size_t claim, Status status, const std::string& reason) {
    if (open_.erase(claim) > 0) listener_(file_.claims[claim].claim, {status, reason, seconds_[claim]});
  }

  void fail(const ClaimPlaces& claims, const std::string& reason) {
    for (const std::size_t claim : claims) settle(claim, Status::Failed, reason);
  }

  void provide_imports(std::size_t claim) {
    const std::vector<const Lemma*> lemmas = file_.lemmas.needed_for({file_.claims[claim].theorem});
    try {
      compiler_.provide_for(opening_of_proofs(lemmas, file_.statements_module(), file_.proofs_module()));
    } catch (const Failure& failure) {
      fail({claim}, failure.what());
    }
  }

  /// Settles one claim at least, or throws: what goes wrong before the first step costs them all.
  void follow(const TemporaryFolder& folder, const Script& script) {
    folder.write(script_name, script.text);
    Process process = compiler_.start(folder, script_name);
    if (const Output opening = read_until(process, script, 0); !opening.rejection.empty()) {
      throw Failure(opening.rejection);
    }
    for (std::size_t number = 0; number < script.steps.size(); ++number) {
      const Step& step = script.steps[number];
      process.restart_clock();
      try {
        const Output output = read_until(process, script, number + 1);
        seconds_[step.claims[0]] += process.seconds();
        judge(step, output);
      } catch (const Failure& failure) {
        seconds_[step.claims[0]] += process.seconds();
        return fail(step.claims, failure.what());
      }
      if (open_.empty()) return;
    }
  }

  struct Output {
    std::string words;
    std::string rejection;  // From its first error.
  };

  /// What Lean prints before it announces this step.
  static Output read_until(Process& process, const Script& script, std::size_t step) {
    Output output;
    const std::string awaited = announcement(step);
    while (const std::optional<std::string> line = process.read_line()) {
      if (*line == awaited) return output;
      append_words(output.words, *line);
      const std::optional<Error> error = read_error(*line);
      if (!error || !output.rejection.empty()) continue;
      const std::string name = script.name_at(error->line);
      output.rejection = fmt::format("Lean rejects {}: {}", name.empty() ? "the imports" : "`" + name + "`",
                                     quotation(error->message));
    }
    if (!output.rejection.empty()) throw Failure(output.rejection);
    const std::string end = process.finish();
    const std::string last_words = output.words.empty() ? "" : ", after " + quotation(output.words);
    throw Failure((end.empty() ? "Lean ended without an answer" : end) + last_words);
  }

  void judge(const Step& step, const Output& output) {
    if (!output.rejection.empty()) return fail(step.claims, output.rejection);
    if (!step.is_audit) return;
    const std::size_t claim = step.claims[0];
    if (output.words == allowed_axioms_message(file_, file_.claims[claim])) return settle(claim, Status::Confirmed, "");
    fail({claim}, "the audit fails: Lean printed " + quotation(output.words));
  }

  const FileProofs& file_;
  Compiler& compiler_;
  const StatusListener& listener_;
  std::set<std::size_t> open_;
  std::map<std::size_t, double> seconds_;
};

}  // namespace

void confirm(const FileProofs& file, Compiler& compiler, const StatusListener& listener) {
  FileRun(file, compiler, listener).run();
}

}  // namespace gameproof::lean
