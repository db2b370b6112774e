#include "automata/logic/table.hpp"

#include <map>

namespace gameproof::automata {
namespace {

constexpr Work entry_work = 120;
constexpr std::size_t entry_bytes = 400;

/// Numbers items as they are met.
template <typename Item>
class Palette {
 public:
  explicit Palette(Budget& budget) : budget_(budget) {}

  Output index(const Item& item) {
    budget_.spend(entry_work);
    const auto [entry, is_new] = indices_.emplace(item, items.size());
    if (is_new) {
      budget_.require_memory(items.size() * entry_bytes, "the values of a term");
      items.push_back(item);
    }
    return entry->second;
  }

  std::vector<Item> items;

 private:
  Budget& budget_;
  std::map<Item, Output> indices_;
};

}  // namespace

Table table_of_outputs(const Dfa& dfa, Algebra& algebra) {
  Palette<Integer> palette(algebra.budget());
  Dfa indexed = algebra.map(dfa, [&](Output output) { return palette.index(output); });
  return {std::move(indexed), std::move(palette.items)};
}

Table map_table(const Table& table, const std::function<Integer(const Integer&)>& change, Algebra& algebra) {
  Palette<Integer> palette(algebra.budget());
  Dfa indexed = algebra.map(table.dfa, [&](Output index) { return palette.index(change(table.values.at(index))); });
  return {std::move(indexed), std::move(palette.items)};
}

Table combine_tables(const Table& left, const Table& right,
                     const std::function<Integer(const Integer&, const Integer&)>& combine, Algebra& algebra) {
  Palette<Integer> palette(algebra.budget());
  Dfa indexed = algebra.combine(left.dfa, right.dfa, [&](Output x, Output y) {
    return palette.index(combine(left.values.at(x), right.values.at(y)));
  });
  return {std::move(indexed), std::move(palette.items)};
}

Dfa table_where(const Table& table, const std::function<bool(const Integer&)>& test, Algebra& algebra) {
  return algebra.map(table.dfa, [&](Output index) { return test(table.values.at(index)) ? yes : no; });
}

Dfa join_tables(const std::vector<Table>& tables, const std::function<Output(const Values&)>& output,
                Algebra& algebra) {
  Dfa joined = constant(0);
  std::vector<Values> tuples(1);
  for (const Table& table : tables) {
    Palette<Values> longer(algebra.budget());
    joined = algebra.combine(joined, table.dfa, [&](Output x, Output y) {
      Values tuple = tuples.at(x);
      tuple.push_back(table.values.at(y));
      return longer.index(tuple);
    });
    tuples = std::move(longer.items);
  }
  return algebra.map(joined, [&](Output index) { return output(tuples.at(index)); });
}

}  // namespace gameproof::automata
