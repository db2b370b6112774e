// Each graph follows its formula in Graphs.lean. The result is on track 0, the argument on 1, and a witness on 2.
#include "lean/automata/slopes.hpp"

#include <fmt/core.h>

#include "automata/machine/numeration.hpp"
#include "lean/automata/inference.hpp"
#include "lean/automata/place_graphs.hpp"
#include "lean/automata/recurrences.hpp"
#include "lean/automata/terms.hpp"

namespace gameproof::lean::machines {
namespace {

enum Track : std::uint8_t { Result, Argument, Witness };

constexpr std::string_view graphs = "Gameproof.Numerations.Graphs";

Told compared(Steps& steps, const RaisedForm& form, const std::vector<std::size_t>& tracks, Relation relation,
              const Integer& bound) {
  const Atom atom = recurrence_comparison(steps, form, relation, bound);
  return Inference::read({atom.table, tracks}, at_tracks(atom.theorem, tracks));
}

/// `equivalence` says that the graph is the origin and the pairs that `elsewhere` tells.
Match graph_match(Steps& steps, const Expr& equation, const ExprPtr& function, const std::string& equivalence,
                  const Told& elsewhere) {
  const Told at_origin = compared(steps, {{1, 1}, {}}, {Argument, Result}, Relation::Equal, 0);
  const Told graph = Inference(steps).connect(Op::Or, at_origin, elsewhere).by("Automata.Tells.of_iff " + equivalence);
  const Reading& reading = graph.reading.value();
  const ExprPtr statement = make(Op::Equal, {function, slot(Result)});
  const std::string tells = fmt::format("Automata.Tells {} {}", steps.output_of(reading),
                                        steps.development().term(statement, tracks_as_integers(2)));
  const std::string theorem = steps.theorem("graph", 2, tells, graph.proof, {std::string(graphs)});

  // The table reads the argument first.
  const ExprPtr exchanged = substitute(statement, {slot(1), slot(0)}, 2);
  const std::string in_order = fmt::format("Automata.Tells {} {}", steps.output_of({reading.table, first_tracks(2)}),
                                           steps.development().term(exchanged, tracks_as_integers(2)));
  return {exchanged,
          {equation.args[0]->args[0], equation.args[1]},
          {reading.table, steps.theorem("atom", 2, in_order, theorem + " z1 z0")}};
}

Match floor_phi_graph(Steps& steps, const Expr& equation) {
  Inference inference(steps);
  const Told precedes = compared(steps, {{1, -1}, {}}, {Witness, Argument}, Relation::Equal, -1);
  const Told follows = compared(steps, {{0, -1}, {1, 0}}, {Witness, Result}, Relation::Equal, -1);
  return graph_match(steps, equation, make(Op::FloorPhi, {slot(Argument)}),
                     "(Numerations.Recurrence.floorPhi_iff z1 z0)",
                     inference.quantify(Op::Exists, Witness, inference.connect(Op::And, precedes, follows)));
}

/// a * sqrt(c) = e * r - b, for the slope r of the recurrence.
struct Root {
  Integer a;
  Integer b;
  Integer e;
};

/// With D = p * p + 4 and s = sqrt(c * D), sqrt(c) = s * sqrt(D) / D = (2 * s * r - p * s) / D.
std::optional<Root> root_in(Numeration numeration, const Integer& c) {
  const Integer discriminant = numeration.p * numeration.p + 4;
  const Integer s = isqrt(c * discriminant);
  if (numeration.q != 1 || s * s != c * discriminant) return std::nullopt;
  const Integer common = gcd(discriminant, gcd(2 * s, numeration.p * s));
  return Root{floor_divide(discriminant, common), floor_divide(numeration.p * s, common), floor_divide(2 * s, common)};
}

Match floor_root_graph(Steps& steps, const Expr& equation, const Root& root) {
  Inference inference(steps);
  const Integer p = steps.numeration().p;
  const Told is_under = compared(steps, {{p + 1, -p * root.e}, {-1, 0}}, {Witness, Argument}, Relation::LessEqual, -p);
  const auto fits_with = [&](int more) {
    const Told is_sum = compared(steps, {{-1, root.b + root.e, root.a}, {}}, {Witness, Argument, Result},
                                 Relation::Equal, 1 - root.a * more);
    return inference.quantify(Op::Exists, Witness, inference.connect(Op::And, is_sum, is_under));
  };
  const Told fits = fits_with(0);
  const Told is_greatest = inference.connect(Op::And, fits, inference.connect(Op::Not, fits_with(1), {}));
  const ExprPtr& c = equation.args[0]->args[1];
  const std::string equivalence =
      fmt::format("({}.floorRoot_iff {} {} {} {} z1 z0)", recurrence_text(steps.numeration()), c->value.to_string(),
                  root.a.to_string(), root.b.to_string(), root.e.to_string());
  return graph_match(steps, equation, make(Op::FloorRoot, {slot(Argument), c}), equivalence, is_greatest);
}

/// The graph reads no negative argument.
Rewriting by_sign(const Expr& root) {
  const ExprPtr& n = root.args[0];
  const auto at_size = make(Op::FloorRoot, {make(Op::Abs, {n}), root.args[1]});
  const ExprPtr mirrored = make(Op::Add, {make(Op::Negate, {at_size}), make_number(-1)});
  return {.replacement = make(Op::If, {make(Op::LessEqual, {make_number(0), n}), at_size, mirrored}),
          .theorem = "Numerations.floorRoot_cases",
          .arguments = root.args,
          .imports = {std::string(graphs)}};
}

}  // namespace

Meaning meaning_in_a_recurrence(Steps& steps, const Expr& expr) {
  if (expr.op == Op::FloorRoot && expr.args[0]->op != Op::Abs) {
    const std::optional<Linear> form = linear_of(*expr.args[0]);
    if (!form || !form->is_natural()) return by_sign(expr);
  }
  if (expr.op != Op::Equal) return {};
  const Expr& term = *expr.args[0];
  if (term.op == Op::FloorRoot && std::holds_alternative<std::monostate>(meaning_in_a_recurrence(steps, term))) {
    if (const std::optional<Root> root = root_in(steps.numeration(), term.args[1]->value))
      return floor_root_graph(steps, expr, *root);
  }
  if (steps.numeration() != automata::fibonacci) return {};
  if (term.op == Op::FloorPhi) return floor_phi_graph(steps, expr);
  if (term.op != Op::LeastFib) return {};
  const PlaceGraph graph = {.function = make(Op::LeastFib, {slot(0)}),
                            .restarts = [](bool /*is_zero*/, bool ends_in_zero) { return !ends_in_zero; },
                            .is_zero_at_zero = true,
                            .theorem = "Numerations.Recurrence.leastFib_graph",
                            .module = graphs};
  return match_of(steps, graph, term.args[0], expr.args[1]);
}

}  // namespace gameproof::lean::machines
