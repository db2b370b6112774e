// Guesses a short clause that holds of all the samples but not of a given state.
#pragma once

#include "lists/summaries/atoms.hpp"

namespace gameproof::lists {

/// A value for each column, where one is known.
using State = std::vector<std::optional<Integer>>;

class ClauseGuesser {
 public:
  ClauseGuesser(Session& session, const Exprs& columns, std::vector<Atom> atoms);

  /// Once there are most_samples, each takes the place of an old one.
  void add_sample(const State& state);
  /// Null if there is none.
  ExprPtr exclude(const State& state);

 private:
  struct Entry {
    Atom atom;
    ExprPtr prepared;
    std::vector<std::size_t> columns;
    bool fits_words = false;
    SampleSet holds;
    SampleSet fails;
  };
  /// An atom or its negation, whichever is true of the state.
  struct Literal {
    ExprPtr formula;
    SampleSet samples;
    double cost = 0;
  };
  using Choice = std::vector<const Literal*>;

  std::vector<std::optional<bool>> judge(const State& state);
  std::vector<Literal> literals_of(const State& state);
  Choice cheapest_few(const std::vector<Literal>& literals);
  static Choice minimal(const std::vector<Literal>& literals);

  Session& session_;
  std::vector<Entry> entries_;
  std::size_t samples_ = 0;
};

}  // namespace gameproof::lists
