#include "evaluator/fast/term_table.hpp"

#include "core/vectors.hpp"
#include "evaluator/compiled/mover.hpp"
#include "evaluator/plain/tabulate.hpp"

namespace gameproof::evaluator {

Table term_table(Compiler& compiler, const TableRequest& request, TableWatch& watch) {
  Interpreter& interpreter = compiler.interpreter();
  Table table(request, *interpreter.budget);
  Tabulator reference(interpreter, request, table);
  const std::shared_ptr<const Mover> mover = compiler.mover(request.game);
  const Box box = mapped(request.last, [](std::uint64_t last) { return Interval{0, Integer(last)}; });
  const Operand term = compiler.compile(compiler.simplifier().simplify(request.term), box);
  Frame slots = {};
  for (std::uint64_t cell = 0; cell < table.cells(); ++cell) {
    interpreter.spend(10 + term.work);
    const auto is_done = [&] {
      Machine machine = {interpreter};
      if (!mover->is_position(slots.data(), machine) || machine.is_stuck) return !machine.is_stuck;
      const Word value = term.get(slots.data(), machine);
      if (!machine.is_stuck) table.set_integer(cell, value);
      return !machine.is_stuck;
    };
    if (within_limit(Limit::Size, is_done) != true) reference.add(cell);
    report_progress(request, table, cell);
    watch.reach(table, cell + 1);
    for (std::size_t axis = box.size(); axis-- > 0 && static_cast<std::uint64_t>(++slots[axis]) > request.last[axis];) {
      slots[axis] = 0;
    }
  }
  return table;
}

}  // namespace gameproof::evaluator
