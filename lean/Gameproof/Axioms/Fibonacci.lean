import Gameproof.Numerations.Terms

/-! What Z3 is told of `fib` and `leastFib`. -/
namespace Gameproof.Axiom

theorem fib_range (i : Int) : 0 ≤ i → i - 1 ≤ fib i ∧ (1 ≤ i ↔ 1 ≤ fib i) ∧ (i ≤ 5 → 0 ≤ fib i ∧ fib i ≤ i) :=
  Numerations.fib_range

theorem fib_step (i : Int) : 2 ≤ i → fib i = fib (i - 1) + fib (i - 2) := Numerations.fib_step

theorem fib_monotone (a b : Int) : 0 ≤ a ∧ a ≤ b → fib a ≤ fib b := fun h => Numerations.fib_monotone h.2

theorem least_fib_range (n : Int) : 1 ≤ n → 1 ≤ leastFib n ∧ leastFib n ≤ n := Numerations.leastFib_range

end Gameproof.Axiom
