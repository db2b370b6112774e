#include "lean/runner/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "lean/handover/audit.hpp"

namespace gameproof::lean {
namespace {

/// Lean never flushes its output, so each announcement is followed by enough spaces to fill the buffer.
constexpr std::size_t output_buffer_size = 8192;

class ScriptWriter {
 public:
  ScriptWriter(const FileProofs& file, const ClaimPlaces& claims) : file_(file), claims_(claims) {}

  Script write() {
    std::vector<const Lemma*> all;
    std::map<std::size_t, std::vector<const Lemma*>> first_needed_by;
    for (const std::size_t claim : claims_) {
      for (const Lemma* lemma : file_.lemmas.needed_for({file_.claims[claim].theorem})) {
        users_[lemma].push_back(claim);
        if (users_[lemma].size() > 1) continue;
        all.push_back(lemma);
        first_needed_by[claim].push_back(lemma);
      }
    }
    append(opening_of_proofs(all, file_.statements_module(), file_.proofs_module()));
    for (const std::size_t claim : claims_) {
      add_lemmas(first_needed_by[claim]);
      add_audit(claim);
    }
    announce_next_step();
    return std::move(script_);
  }

 private:
  void append(const std::string& lines) {
    script_.text += lines;
    next_line_ += std::ranges::count(lines, '\n');
  }

  void announce_next_step() {
    append(fmt::format("#print \"{}\\n{:{}}\"\n", announcement(script_.steps.size()), "", output_buffer_size));
  }

  void start_step(Step step) {
    announce_next_step();
    script_.steps.push_back(std::move(step));
  }

  /// A lemma has all the users of those that use it, so it still comes before them.
  void add_lemmas(std::vector<const Lemma*> lemmas) {
    std::ranges::stable_sort(lemmas, [&](const Lemma* one, const Lemma* other) {
      const ClaimPlaces& ones = users_.at(one);
      const ClaimPlaces& others = users_.at(other);
      return ones.size() != others.size() ? ones.size() > others.size() : ones < others;
    });
    for (const Lemma* lemma : lemmas) {
      if (lemma == lemmas.front() || script_.steps.back().claims != users_.at(lemma)) start_step({users_.at(lemma)});
      script_.names[next_line_] = lemma->name;
      append(lemma->text);
    }
  }

  void add_audit(std::size_t claim) {
    start_step({.claims = {claim}, .is_audit = true});
    script_.names[next_line_] = file_.claims[claim].name;
    append(fmt::format("end {0}\nnamespace {1}\n{2}end {1}\nnamespace {0}\n", file_.proofs_module(),
                       audit_namespace(file_), audited_theorem(file_, file_.claims[claim])));
  }

  const FileProofs& file_;
  const ClaimPlaces& claims_;
  std::map<const Lemma*, ClaimPlaces> users_;
  Script script_;
  std::size_t next_line_ = 1;
};

}  // namespace

std::string Script::name_at(std::size_t line) const {
  const auto after = names.upper_bound(line);
  return after == names.begin() ? "" : std::prev(after)->second;
}

Script write_script(const FileProofs& file, const ClaimPlaces& claims) { return ScriptWriter(file, claims).write(); }

std::string announcement(std::size_t step) { return fmt::format("gameproof: step {}", step); }

}  // namespace gameproof::lean
