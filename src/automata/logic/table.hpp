// Functions with finitely many values, as automata whose outputs name the values.
#pragma once

#include <functional>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

struct Table {
  Dfa dfa;  // Gives an index into `values`.
  Values values;
};

inline Table constant_table(const Integer& value) { return {constant(0), {value}}; }
/// For an automaton whose outputs are the values themselves.
Table table_of_outputs(const Dfa& dfa, Algebra& algebra);

Table map_table(const Table& table, const std::function<Integer(const Integer&)>& change, Algebra& algebra);
Table combine_tables(const Table& left, const Table& right,
                     const std::function<Integer(const Integer&, const Integer&)>& combine, Algebra& algebra);
/// What `output` gives for the values of all the tables.
Dfa join_tables(const std::vector<Table>& tables, const std::function<Output(const Values&)>& output, Algebra& algebra);

}  // namespace gameproof::automata
