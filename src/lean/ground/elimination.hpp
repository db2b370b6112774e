// Linear inequalities over the integers, by Pugh's Omega test without its dark shadows.
//
// Equations are solved by changes of variables that keep the lattice, and other variables go by Fourier and Motzkin's
// method. Each row is divided by its common factor, with its constant rounded. Such a change of variables keeps common
// factors, so the origins of a row derive it in the first variables too. What is too dense for that is left to
// the simplex method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "lean/ground/forms.hpp"

namespace gameproof::lean::ground {

/// How a row came about.
struct Origin {
  std::optional<std::size_t> input;                      // The place of a given row,
  std::vector<std::pair<std::size_t, Integer>> sources;  // or multiples of the rows with these origins.
  Integer divisor = 1;
  bool is_rounded = false;
};

class Elimination {
 public:
  /// A removal that is not exact often shows a contradiction sooner, but may leave no whole number for its variable.
  enum class Removals : std::uint8_t { Any, Exact };

  Elimination(const std::vector<Form>& rows, std::size_t variables, Removals allowed, Budget& budget);

  const std::vector<Origin>& origins() const { return origins_; }
  /// The origin of a row that is a positive number, if one was reached.
  std::optional<std::size_t> contradiction() const { return contradiction_; }
  /// Otherwise there may be a row whose cases must be tried.
  const std::optional<Form>& split() const { return split_; }
  /// Scattered values, so that two terms are seldom equal by chance. Requires that there is neither of those.
  /// Exact removals always give some.
  std::optional<Values> sample(std::minstd_rand& random) const;

 private:
  struct Row {
    Form form;
    std::size_t origin = 0;
  };
  struct Bound {
    Integer constant;
    std::size_t origin = 0;
  };
  /// The strongest rows with some parts, whose first coefficient is positive, and with their negation.
  struct Bounds {
    std::optional<Bound> upper;
    std::optional<Bound> lower;
  };
  /// The variable lies between its `rows`; or it is its namesake, less the `shift`.
  struct Removal {
    std::size_t variable = 0;
    std::vector<Row> rows;
    Parts shift;
  };

  void add(Form form, Origin origin);
  void insert(Row row);
  void add_sum(const Row& a, const Row& b, std::size_t variable);
  std::vector<Row> take_rows_with(std::size_t variable);
  bool solve_an_equation();
  void change_variable(std::size_t variable, const Parts& equation);
  std::optional<std::size_t> cheapest_variable(Removals allowed) const;
  void relax_the_rest();

  Budget& budget_;
  std::size_t variables_;
  std::map<Parts, Bounds> rows_;
  std::vector<Origin> origins_;
  std::vector<Removal> removals_;
  std::optional<std::size_t> contradiction_;
  Parts rest_;  // The values of the variables that were left to the simplex method.
  std::optional<Form> split_;
};

}  // namespace gameproof::lean::ground
