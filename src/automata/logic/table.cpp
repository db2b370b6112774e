#include "automata/logic/table.hpp"

#include "automata/machine/numbering.hpp"

namespace gameproof::automata {

Table table_of_outputs(const Dfa& dfa, Algebra& algebra) {
  Numbering<Integer> values(algebra.budget());
  Dfa indexed = algebra.map(dfa, [&](Output output) { return values.number(output); });
  return {std::move(indexed), std::move(values.items)};
}

Table map_table(const Table& table, const std::function<Integer(const Integer&)>& change, Algebra& algebra) {
  Numbering<Integer> values(algebra.budget());
  Dfa indexed = algebra.map(table.dfa, [&](Output index) { return values.number(change(table.values.at(index))); });
  return {std::move(indexed), std::move(values.items)};
}

Table combine_tables(const Table& left, const Table& right,
                     const std::function<Integer(const Integer&, const Integer&)>& combine, Algebra& algebra) {
  Numbering<Integer> values(algebra.budget());
  Dfa indexed = algebra.combine(left.dfa, right.dfa, [&](Output x, Output y) {
    return values.number(combine(left.values.at(x), right.values.at(y)));
  });
  return {std::move(indexed), std::move(values.items)};
}

Dfa join_tables(const std::vector<Table>& tables, const std::function<Output(const Values&)>& output,
                Algebra& algebra) {
  Dfa joined = constant(0);
  std::vector<Values> tuples(1);
  for (const Table& table : tables) {
    Numbering<Values> longer(algebra.budget());
    joined = algebra.combine(joined, table.dfa, [&](Output x, Output y) {
      Values tuple = tuples.at(x);
      tuple.push_back(table.values.at(y));
      return longer.number(tuple);
    });
    tuples = std::move(longer.items);
  }
  return algebra.map(joined, [&](Output index) { return output(tuples.at(index)); });
}

}  // namespace gameproof::automata
