// Saying when each of several alternatives holds, such as which move wins where.
#pragma once

#include "smt/explanation/inquiry.hpp"

namespace gameproof::smt {

struct Occasion {
  std::size_t alternative = 0;
  Terms conditions;
  bool is_the_rest = false;  // They say just that those of the earlier occasions fail.
};

/// A short list that covers the context. On each occasion the instances show that its alternative holds. The conditions
/// are comparisons from the alternatives and instances that pass `is_fit`. None if there is no such list.
std::vector<Occasion> occasions_for(Inquiry& inquiry, Term context, const Terms& alternatives,
                                    const Instances& instances, const std::function<bool(Term)>& is_fit);

}  // namespace gameproof::smt
