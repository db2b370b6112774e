#include "lean/automata/candidates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "automata/logic/theory.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/automata/terms.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean::machines {

DefinitionId Candidates::add(const automata::Dfa& dfa, std::size_t tracks, Type type,
                             const std::function<Output(Output)>& output) {
  if (!dfa->tracks.empty() && dfa->tracks.back() >= tracks)
    throw NoProof("a solution has a constant that is too large");
  const Alphabet alphabet = steps_.alphabet(tracks);
  Machine machine;
  machine.next = [&](const Integer& state, Column column) {
    return dfa->successor(state.small(), [&](automata::Track track) { return alphabet.digit(column, track); });
  };
  machine.output = [&](const Integer& state) { return output(dfa->outputs[state.small()]); };
  const TablePtr table = steps_.table_of(machine, tracks);

  const auto naturals = mapped(slot_names(tracks), [](const std::string& name) { return name + ".toNat"; });
  const std::string out = steps_.output_of(*table, naturals);
  const DefinitionId id = define(type, tracks, type == Type::Truth ? out + " = 2" : "Automata.number " + out);
  Candidate& candidate = candidates_.at(id);
  const std::string statement = fmt::format("Automata.Tells {} {}", steps_.output_of({table, first_tracks(tracks)}),
                                            applied(candidate.name, tracks_as_integers(tracks)));
  candidate.atom = {table,
                    steps_.theorem("atom", tracks, statement, type == Type::Truth ? ".itself" : ".exactly _ rfl")};
  return id;
}

DefinitionId Candidates::define(Type type, std::size_t variables, const std::string& value) {
  Development& development = steps_.development();
  Definition def;
  def.name = "candidate";
  def.type = type;
  def.variables.resize(variables, {.name = "x", .is_signed = true});
  const std::string signature = fmt::format("{} : {}", slot_binders(def.variables), type_name(type));
  const std::string name = development.once(
      signature + value, [&] { return development.add_definition("candidate", signature, value, steps_.imports()); });
  const DefinitionId id = development.module().add(std::move(def));
  candidates_[id].name = name;
  return id;
}

automata::Dfas Candidates::code_graphs(const automata::Dfa& graph, automata::Coding coding, std::size_t tracks) const {
  if (coding != automata::Coding::Signed) return {graph};
  automata::Algebra algebra(steps_.numeration());
  const BudgetLoan loan = algebra.borrow(steps_.development().budget());
  const auto first = static_cast<automata::Track>(tracks);
  const automata::Tracks moved_down = concatenated(automata::consecutive_tracks(tracks + 1), {first});
  return {algebra.exists(first + 1, graph), algebra.place(algebra.exists(first, graph), moved_down)};
}

DefinitionId Candidates::set(const automata::Dfa& dfa, std::size_t tracks) {
  return add(dfa, tracks, Type::Truth, [](Output output) { return verdict_output(output == automata::yes); });
}

std::optional<DefinitionId> Candidates::function(const automata::Dfa& graph, std::size_t tracks) {
  automata::Algebra algebra(steps_.numeration());
  const BudgetLoan loan = algebra.borrow(steps_.development().budget());
  automata::Atoms atoms(algebra);
  const std::optional<automata::Table> table = automata::Function::from_graph(graph, tracks, algebra, atoms).table;
  if (!table) return std::nullopt;
  return add(table->dfa, tracks, Type::Integer,
             [&](Output index) { return number_output(table->values[index].small()); });
}

ExprPtr Candidates::call(DefinitionId id, Exprs tracks) const {
  return make_call(id, steps_.development().module().definitions[id].type, std::move(tracks));
}

std::optional<Match> Candidates::match(const Expr& expr) const {
  const auto found = expr.op == Op::Call ? candidates_.find(expr.index) : candidates_.end();
  if (found == candidates_.end() || !found->second.atom.table) return std::nullopt;
  return Match{call(expr.index, mapped(first_tracks(expr.args.size()), slot)), expr.args, found->second.atom};
}

Vocabulary Candidates::vocabulary() {
  return {[this](Declaration named) {
    const auto found = named.kind == Declaration::Kind::Definition ? candidates_.find(named.index) : candidates_.end();
    return found == candidates_.end() ? steps_.development().name_of(named) : found->second.name;
  }};
}

Exprs on_tracks(const automata::Signature& signature, const Exprs& values) {
  if (signature.has_exponent()) throw NoProof("an exponent has no track of its own in Lean");
  Exprs tracks;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!signature.slots()[i].is_signed) {
      tracks.push_back(values[i]);
      continue;
    }
    for (const ExprPtr& part : {values[i], make(Op::Negate, {values[i]})})
      tracks.push_back(make(Op::Max, {make_number(0), part}));
  }
  return tracks;
}

}  // namespace gameproof::lean::machines
