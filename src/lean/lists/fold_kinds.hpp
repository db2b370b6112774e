// What the rules for folds share: how each kind is written, and the parts of a binder.
#pragma once

#include <algorithm>
#include <array>

#include "lean/lists/folds.hpp"

namespace gameproof::lean::summaries {

using Kind = Fold::Kind;

struct KindRow {
  Kind kind;
  const char* name;
  Op reads;
  Op joins;
};

inline constexpr std::array<KindRow, 5> kinds = {{{Kind::Sum, "sum", Op::SumOf, Op::Add},
                                                  {Kind::Xor, "xor", Op::XorOf, Op::Xor},
                                                  {Kind::Min, "min", Op::MinOf, Op::Min},
                                                  {Kind::Max, "max", Op::MaxOf, Op::Max},
                                                  {Kind::All, "all", Op::ForallIn, Op::And}}};

inline const KindRow& row_of(Kind kind) { return *std::ranges::find(kinds, kind, &KindRow::kind); }

inline ExprPtr member_of(const Expr& binder) { return make_reference(binder.index, binder.bound[0]); }

inline ExprPtr new_member(Terms& terms) { return terms.fresh({.name = "x", .is_signed = true}); }

inline ExprPtr map_of(Terms& terms, const ExprPtr& member, const ExprPtr& body, const ExprPtr& list) {
  return terms.fold(Op::CollectIn, member, list, make_truth(true), body);
}

}  // namespace gameproof::lean::summaries
