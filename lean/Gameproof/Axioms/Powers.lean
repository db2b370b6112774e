import Gameproof.Meaning.Arithmetic

/-! What Z3 is told of `pow`. -/
namespace Gameproof

theorem pow_natCast (base : Int) (i : Nat) : pow base i = base ^ i := rfl

theorem pow_zero (base : Int) : pow base 0 = 1 := Int.pow_zero base

theorem pow_succ (base : Int) {i : Int} (natural : 0 ≤ i) : pow base (i + 1) = pow base i * base := by
  obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  exact Int.pow_succ base i

theorem pow_positive {base : Int} (positive : 1 ≤ base) (i : Int) : 1 ≤ pow base i := Int.pow_pos positive

theorem pow_split (base : Int) {i j : Int} (natural : 0 ≤ i) (order : i ≤ j) :
    pow base j = pow base i * pow base (j - i) := by
  rw [pow, pow, pow, ← Int.pow_add, show i.toNat + (j - i).toNat = j.toNat by omega]

theorem pow_le_pow {base i j : Int} (positive : 1 ≤ base) (natural : 0 ≤ i) (order : i ≤ j) :
    pow base i ≤ pow base j :=
  Int.le_of_dvd (pow_positive positive j) ⟨_, pow_split base natural order⟩

theorem natural_induction {C : ∀ i : Int, 0 ≤ i → Prop} (zero : C 0 (Int.le_refl 0))
    (next : ∀ i natural, C i natural → C (i + 1) (Int.le_add_one natural)) : ∀ i natural, C i natural
  | .ofNat i, _ => i.rec (motive := fun i => C i (Int.natCast_nonneg i)) zero fun i => next i (Int.natCast_nonneg i)

theorem pow_doubles {base : Int} (proper : 2 ≤ base) (i : Int) : pow base i * 2 ≤ pow base i * base :=
  Int.mul_le_mul_of_nonneg_left proper (Int.le_of_lt (pow_positive (by omega) i))

namespace Axiom

theorem pow_range (base i : Int) :
    0 ≤ i → (i = 0 → pow base i = 1) ∧ (1 ≤ base → 1 ≤ pow base i) ∧ (2 ≤ base → i < pow base i) ∧
      (i = 1 → pow base i = base) := fun natural => by
  refine ⟨fun h => h ▸ pow_zero base, (pow_positive · i), fun proper => ?_, fun h => h ▸ Int.pow_one base⟩
  induction i, natural using natural_induction with
  | zero => exact pow_positive (by omega) 0
  | next i natural ih =>
    have := pow_doubles proper i
    rw [pow_succ base natural]
    omega

theorem pow_step (base i : Int) : 1 ≤ i → pow base i = base * pow base (i - 1) := fun _ => by
  rw [Int.mul_comm, ← pow_succ base (by omega), Int.sub_add_cancel]

theorem pow_less (base i j : Int) : 1 ≤ base ∧ 0 ≤ i ∧ i < j → pow base i * base ≤ pow base j :=
  fun ⟨positive, natural, less⟩ => pow_succ base natural ▸ pow_le_pow positive (Int.le_add_one natural) less

theorem pow_successor (base i j : Int) : 0 ≤ i ∧ i + 1 = j → pow base i * base = pow base j :=
  fun ⟨natural, next⟩ => next ▸ (pow_succ base natural).symm

theorem divides_power (d base i : Int) : (1 ≤ d ∧ base % d = 0) ∧ 1 ≤ i → 1 ≤ d ∧ pow base i % d = 0 :=
  fun ⟨⟨positive, divides⟩, proper⟩ =>
    ⟨positive, by rw [pow_step base i proper, Int.mul_emod, divides, Int.zero_mul, Int.zero_emod]⟩

end Axiom
end Gameproof
