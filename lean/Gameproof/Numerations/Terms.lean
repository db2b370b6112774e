import Gameproof.Meaning.Automaton

/-! The terms of a recurrence, and first facts about `fib` and `leastFib`. -/
namespace Gameproof.Numerations

theorem recurrenceTerms_step (p q : Int) (start : Int × Int) (i : Nat) :
    (recurrenceTerms p q start (i + 2)).1 =
      p * (recurrenceTerms p q start (i + 1)).1 + q * (recurrenceTerms p q start i).1 := by
  induction i generalizing start with
  | zero => rfl
  | succ i ih => exact ih _

theorem fib_add_two (i : Nat) : fib (i + 2 : Nat) = fib (i + 1 : Nat) + fib i := by
  simp only [fib, Int.toNat_natCast, recurrenceTerms_step, Int.one_mul]

theorem fib_step {i : Int} (h : 2 ≤ i) : fib i = fib (i - 1) + fib (i - 2) := by
  obtain ⟨j, rfl⟩ : ∃ j : Nat, i = (j + 2 : Nat) := ⟨i.toNat - 2, by omega⟩
  rw [fib_add_two]
  congr 2 <;> omega

theorem fib_grows (i : Nat) : 0 ≤ fib i ∧ fib i ≤ fib (i + 1 : Nat) ∧ 1 ≤ fib (i + 1 : Nat) ∧ i ≤ fib (i + 1 : Nat) :=
  match i with
  | 0 | 1 => by decide
  | i + 2 => by
    have := fib_grows i
    have := fib_grows (i + 1)
    have := fib_add_two (i + 1)
    simp only [Nat.add_assoc, Nat.reduceAdd] at *
    omega

theorem fib_monotone {i j : Int} (h : i ≤ j) : fib i ≤ fib j := by
  have rising (i k : Nat) : fib i ≤ fib (i + k : Nat) := by
    induction k with
    | zero => exact Int.le_refl _
    | succ k ih => exact Int.le_trans ih (fib_grows (i + k)).2.1
  have := rising i.toNat (j.toNat - i.toNat)
  rwa [show i.toNat + (j.toNat - i.toNat) = j.toNat by omega] at this

theorem fib_range {i : Int} (h : 0 ≤ i) : i - 1 ≤ fib i ∧ (1 ≤ i ↔ 1 ≤ fib i) ∧ (i ≤ 5 → 0 ≤ fib i ∧ fib i ≤ i) := by
  obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le h
  match i with
  | 0 | 1 | 2 | 3 | 4 | 5 => decide
  | i + 6 =>
    have := fib_grows (i + 5)
    simp only [Nat.add_assoc, Nat.reduceAdd] at this
    omega

theorem fibonacci_place (i : Nat) : Numeration.fibonacci.place i = fib (i + 2 : Nat) := rfl

theorem leastFib_range {n : Int} (h : 1 ≤ n) : 1 ≤ leastFib n ∧ leastFib n ≤ n := by
  have range (i : Nat) : ∀ n, 1 ≤ n →
      1 ≤ Numeration.fibonacci.leastTerm n (i + 1) ∧ Numeration.fibonacci.leastTerm n (i + 1) ≤ n := by
    induction i with
    | zero => exact fun n h => by simpa [Numeration.leastTerm, Numeration.place, recurrenceTerms] using h
    | succ i ih =>
      intro n h
      have positive : 1 ≤ Numeration.fibonacci.place (i + 1) := (fib_grows (i + 2)).2.2.1
      rw [Numeration.leastTerm]
      generalize Numeration.fibonacci.place (i + 1) = place at *
      split
      · exact ⟨positive, Int.le_of_dvd h (Int.dvd_of_emod_eq_zero ‹_›)⟩
      · have := Int.emod_nonneg n (b := place) (by omega)
        have := Int.emod_add_mul_ediv n place
        have := Int.mul_nonneg (a := place) (b := n / place) (by omega) (Int.ediv_nonneg (by omega) (by omega))
        have := ih (n % place) (by omega)
        omega
  rw [leastFib, if_pos h]
  exact range _ n h

end Gameproof.Numerations
