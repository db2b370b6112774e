// Refuting polynomial constraints by linear arithmetic, with each monomial as an unknown of its own.
//
// Each round adds products of two inequalities that the last model meets, and whose product it does not:
// `p >= 0 and q >= 0 implies p * q >= 0`. The certificate is linear, and any solver can check it.
#pragma once

#include "smt/nonlinear/constraints.hpp"

namespace gameproof::smt {

Decision decide_by_products(const Conjunction& conjunction, std::size_t rounds, const Allowance& allowance);

}  // namespace gameproof::smt
