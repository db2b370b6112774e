// Learns automata from discovery's tables, and declares them in the module.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "checker/engines.hpp"
#include "discovery/answers.hpp"
#include "discovery/lists/examples.hpp"

namespace gameproof::checker {

class AutomatonGuesser {
 public:
  AutomatonGuesser(Engines& engines, const discovery::Question& question);

  /// An answer that calls the smallest automata which fit. The same automata give the same calls as the last time.
  std::optional<discovery::Answer> guess(const discovery::Sample& sample, Budget& budget);
  /// The call of an automaton for the value that was learnt elsewhere.
  ExprPtr call(DigitAutomaton automaton) { return call(value_, std::move(automaton)); }

 private:
  /// The automaton for one part of an answer.
  struct Part {
    std::string name;
    DigitAutomaton last_learnt;
    std::optional<DefinitionId> declared;
  };

  std::optional<DigitAutomaton> learn(const discovery::Sample& sample, Numeration numeration, Budget& budget);
  ExprPtr call_if_credible(Part& part, DigitAutomaton automaton);
  ExprPtr call(Part& part, DigitAutomaton automaton);

  Engines& engines_;
  const discovery::Question& question_;
  Part value_;
  Part winners_;
};

}  // namespace gameproof::checker
