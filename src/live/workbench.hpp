// The engines at work on a copy of one text. It takes claims in the file's order, and is told of those in between.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "live/standing.hpp"

namespace gameproof::live {

/// An attempt at one claim, or the examination of one game or def.
struct Assignment {
  std::shared_ptr<const Edition> edition;
  Declaration subject;
  Effort effort = Effort::Quick;
  std::vector<Fact> facts;
  std::vector<SolutionPtr> own_solutions;  // Those that it would have discovered again.
  Keys named;                              // The lemmas of its `using` that are among the facts,
  Keys lacked;                             // and the others.
  Keys doubtful_rules;

  bool is_claim() const { return subject.kind == Declaration::Kind::Claim; }
  Key key() const { return edition->whole_key(subject); }
};

class Workbench {
 public:
  Workbench(const Assignment& first, checker::CheckOptions options, Catalogue& catalogue);

  /// Whether it may go on with this one, for which it must know nothing that a plain check would not.
  bool suits(const Assignment& next, const Standing& standing) const;
  /// The subject's record, and those of the claims that --only leaves out and that were proved on the way.
  /// After an interrupt they must not be used.
  std::vector<Record> carry_out(const Assignment& assignment);

  /// Interrupting it ends this workbench for good.
  Run& run() { return run_; }

 private:
  struct Tools {
    language::Document document;
    checker::Engines engines;
    std::vector<checker::CheckedClaim> proved;  // All that the engines take for facts.
    checker::Scheduler scheduler{engines, proved};

    Tools(language::Document copy, const checker::CheckOptions& options)
        : document(std::move(copy)), engines(document.module, options) {}
  };

  std::vector<Record> examine_rule(const Assignment& assignment);
  std::vector<Record> attempt_claim(const Assignment& assignment);
  std::optional<Declaration> prepare_rules(const Assignment& assignment);
  void prepare_facts(const Assignment& assignment);
  void adopt(ClaimId claim, Method method);
  ClaimId adopt(const Solution& solution);
  Keys lemmas_under(const checker::CheckedClaim& claim, const Keys& offered) const;
  Record record_of(const checker::CheckedClaim& claim, std::size_t first_new, const Keys& offered);
  std::vector<SolutionPtr> new_solutions(std::size_t first_new, const Keys& offered);
  bool is_asked(ClaimId claim) const;
  Record wrong_rules(const Assignment& assignment, const Diagnostic& error) const;
  Record failure(const Assignment& assignment, const std::string& reason) const;
  std::shared_ptr<language::Document> frozen_document();

  std::shared_ptr<const Edition> edition_;
  Effort effort_;
  Run run_;
  checker::CheckOptions options_;
  Catalogue& catalogue_;
  std::unique_ptr<Tools> tools_;  // Made on the thread that works.
  bool is_spoilt_ = false;        // An exception has passed through the engines.
  bool has_skipped_rules_ = false;
  ClaimId next_claim_ = 0;
  Keys held_;                                   // The facts that the engines have.
  std::map<ClaimId, Keys> meanings_;            // What a proof that uses one of them rests on.
  std::shared_ptr<language::Document> frozen_;  // The document as it last was, which results share.
};

}  // namespace gameproof::live
