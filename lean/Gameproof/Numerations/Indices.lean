import Gameproof.Automata.Logic
import Gameproof.Numerations.Counts
import Gameproof.Numerations.Graphs

/-! `fib` of a variable. The variable is held as the number of trailing zeros of a track. -/
namespace Gameproof.Numerations
open Automata Recurrence

private def zeros (n : Nat) : Nat := if _ : n ≠ 0 ∧ fibonacci.last n = 0 then zeros (fibonacci.drop n) + 1 else 0
decreasing_by exact fibonacci.drop_lt (by omega)

@[irreducible] def fibZeros (n : Int) : Int := zeros n.toNat

private theorem fibZeros_eq (n : Nat) : fibZeros n = zeros n := by unfold fibZeros; rfl

theorem fibZeros_nonneg (n : Int) : 0 ≤ fibZeros n := by unfold fibZeros; omega

theorem fibZeros_counts : Counts fibonacci.drop fibonacci.last fibZeros (· == 0) (1 - ·) := by
  refine ⟨fibonacci.zero_iff, fun n h => ?_, fun n h => ?_⟩
  · unfold fibZeros
    rw [zeros, dif_neg (by omega)]
    rfl
  · rw [fibZeros_eq, fibZeros_eq, zeros]
    cases fibonacci.last n <;> simp [h]

theorem _root_.Gameproof.Automata.Rays.indices : Rays (fun z => fibZeros z) (fun z => -1 - z) := by
  have place (i : Nat) : zeros (fibonacci.place i) = i := by
    induction i with
    | zero => rw [zeros, dif_neg fun h => Nat.one_ne_zero (((one_iff 1).1 rfl).2.symm.trans h.2)]
    | succ i ih =>
      rw [zeros, dif_pos ⟨Nat.ne_of_gt (fibonacci.place_pos _), fibonacci.last_raise _⟩, place, raises, drop_raise, ih]
  exact ⟨fun | .ofNat i => .inl ⟨_, (fibZeros_eq _).trans (congrArg _ (place i))⟩ | .negSucc n => .inr ⟨n, by omega⟩⟩

private theorem fib_place (i : Nat) : fib (i + 2) = fibonacci.place i := fibonacci.place_eq i

theorem fib_graph {C : Table} (x y : Nat) (h : Follows fibonacci.numerals
    (placeMachine fibonacci.numerals (fun zero endsInZero => zero || !endsInZero) false) 2 C) :
    Tells (C.out fibonacci.numerals [x, y]) (fib (fibZeros x + 2) = y) := by
  rw [fibZeros_eq, fib_place, Int.natCast_inj]
  refine tells_place h (fun x y => fibonacci.place (zeros x) = y) fibonacci.zero_iff
    (decide_eq_false (Nat.ne_of_gt (fibonacci.place_pos _))) (fun x y => ?_) x y
  rw [zeros]
  split
  · rw [if_neg (by simp [numerals, *])]
    exact fibonacci.append_iff (digit := 0) (fibonacci.choices_range _).1 y
  · rw [if_pos (by by_cases x = 0 <;> simp_all [numerals])]
    exact one_iff y

private theorem terms_linear {p u v : Int} (f : Nat → Int) (a b : Int × Int) (first : f 0 = a.1 * u + b.1 * v)
    (second : f 1 = a.2 * u + b.2 * v) : ∀ m, (∀ j, j + 2 ≤ m → f (j + 2) = p * f (j + 1) + f j) →
      f m = (recurrenceTerms p 1 a m).1 * u + (recurrenceTerms p 1 b m).1 * v
  | 0, _ => first
  | 1, _ => second
  | m + 2, step => by
    rw [step m (Nat.le_refl _), recurrenceTerms_step, recurrenceTerms_step,
      terms_linear (p := p) f a b first second m fun j _ => step j (by omega),
      terms_linear (p := p) f a b first second (m + 1) fun j _ => step j (by omega)]
    grind

private theorem fib_next {i : Int} (natural : 0 ≤ i) : fib (i + 3) = floorPhi (fib (i + 2) + 1) - 1 := by
  obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  rw [fib_place, floorPhi_succ, Int.add_sub_cancel]
  exact fib_place (i + 1)

private theorem fib_sum {a b c : Int} (h : 0 ≤ a ∧ b = a + 1 ∧ c = a + 2) : fib c = fib b + fib a := by
  rw [fib_step (i := c) (by omega)]
  congr 2 <;> omega

theorem fib_later {i index : Int} (natural : 0 ≤ i) (m : Nat) (same : index = i + 2 + m) : fib index =
    (recurrenceTerms 1 1 (1, 0) m).1 * fib (i + 2) +
      (recurrenceTerms 1 1 (0, 1) m).1 * (floorPhi (fib (i + 2) + 1) - 1) := by
  rw [← fib_next natural, same]
  refine terms_linear (fun j => fib (i + 2 + j)) _ _ (by simp) (by simp [Int.add_assoc]) m fun j _ => ?_
  rw [Int.one_mul]
  exact fib_sum (by omega)

theorem fib_earlier {i index : Int} (natural : 0 ≤ i) (m : Nat) (same : index = i + 2 - m ∧ 0 ≤ index) : fib index =
    (recurrenceTerms (-1) 1 (1, -1) m).1 * fib (i + 2) +
      (recurrenceTerms (-1) 1 (0, 1) m).1 * (floorPhi (fib (i + 2) + 1) - 1) := by
  rw [← fib_next natural, same.1]
  refine terms_linear (fun j => fib (i + 2 - j)) _ _ (by simp) ?_ m fun j _ => ?_
  · have := @fib_sum (i + 2 - (1 : Nat)) (i + 2) (i + 3) (by omega)
    dsimp only
    omega
  · have := @fib_sum (i + 2 - (j + 2 : Nat)) (i + 2 - (j + 1 : Nat)) (i + 2 - j) (by omega)
    omega

end Gameproof.Numerations
