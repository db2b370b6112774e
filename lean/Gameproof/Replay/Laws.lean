import Gameproof.Meaning.Arithmetic
import Gameproof.Theory.Choice

/-! What the replay of a proof needs to know of terms that are not linear, and of quantifiers.
src/lean/replay reads the statements on integers from this file, as it does those of the axioms. -/
namespace Gameproof.Replay

theorem division (n m : Int) : 0 < m → n = m * (n / m) + n % m ∧ 0 ≤ n % m ∧ n % m < m := fun positive =>
  ⟨(Int.mul_ediv_add_emod n m).symm, Int.emod_nonneg n (by omega), Int.emod_lt_of_pos n positive⟩

theorem min_cases (a b : Int) : (a ≤ b → min a b = a) ∧ (¬ a ≤ b → min a b = b) := by omega
theorem max_cases (a b : Int) : (a ≤ b → max a b = b) ∧ (¬ a ≤ b → max a b = a) := by omega
theorem abs_cases (a : Int) : (0 ≤ a → abs a = a) ∧ (¬ 0 ≤ a → abs a = -a) := by unfold abs; omega

theorem divides_cases (d n : Int) : Divides d n ↔ 0 < d ∧ n % d = 0 ∨ d < 0 ∧ n % (-d) = 0 := by
  rw [Int.emod_neg, Divides]; omega

theorem floor_root_cases (n c : Int) :
    (0 ≤ n → floorRoot n c = isqrt (n * n * c)) ∧ (¬ 0 ≤ n → floorRoot n c = -isqrt (n * n * c) - 1) :=
  ⟨fun h => if_pos h, fun h => if_neg h⟩

theorem zeroth_power (base i : Int) : i = 0 → pow base i = 1 := fun h => h ▸ Int.pow_zero base

theorem remainder_size (n m : Int) : 0 < m → 0 ≤ n % m ∧ n % m < m ∧ (n % m = 0 → n = 0 ∨ m ≤ n ∨ m ≤ -n) := by
  refine fun positive => ⟨Int.emod_nonneg n (by omega), Int.emod_lt_of_pos n positive, fun whole => ?_⟩
  have := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (Int.dvd_of_emod_eq_zero whole)
  omega

theorem remainder_of_zero (n m : Int) : n = 0 → n % m = 0 := fun h => h ▸ Int.zero_emod m

theorem remainder_shifted (n m other k : Int) : n = other + k * m → n % m = other % m :=
  fun h => h ▸ Int.add_mul_emod_self_right other k m

theorem remainder_nested (n m rest k inner : Int) : n = rest + k * (inner % m) → n % m = (rest + k * inner) % m := by
  rintro rfl
  rw [Int.add_emod, Int.mul_emod, Int.emod_emod, ← Int.mul_emod, ← Int.add_emod]

theorem choice_cases (c : Prop) (a b : Int) : (c → (ite% c a b) = a) ∧ (¬ c → (ite% c a b) = b) :=
  ⟨fun h => if_pos h, fun h => if_neg h⟩

theorem exists_witness (p : Int → Prop) : ∃ w, (∃ x, p x) → p w := ⟨the p, the_spec⟩

theorem exists_counterexample (p : Int → Prop) : ∃ w, p w → ∀ x, p x :=
  (exists_witness (¬ p ·)).imp fun _ h holds x => Classical.byContradiction fun fails => h ⟨x, fails⟩ holds

theorem transport (p : Int → Prop) (a b : Int) : a = b → p a → p b := fun h holds => h ▸ holds

end Gameproof.Replay
