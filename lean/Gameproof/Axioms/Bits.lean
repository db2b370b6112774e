import Gameproof.Meaning.Arithmetic

/-! What Z3 is told of `xor`, `bit_and` and `bit_or`. -/
namespace Gameproof

private theorem xor_halves (a b : Nat) : a ^^^ b = (a / 2 ^^^ b / 2) * 2 + (a + b) % 2 := by
  have := @Nat.xor_div_two a b
  have := @Nat.xor_mod_two_eq_one a b
  omega

private theorem and_halves (a b : Nat) : a &&& b = (a / 2 &&& b / 2) * 2 + min (a % 2) (b % 2) := by
  have := @Nat.and_div_two a b
  have := @Nat.and_mod_two_eq_one a b
  omega

private theorem or_halves (a b : Nat) : a ||| b = (a / 2 ||| b / 2) * 2 + max (a % 2) (b % 2) := by
  have := @Nat.or_div_two a b
  have := @Nat.or_mod_two_eq_one a b
  omega

/-- The common bits are the carries of a sum. -/
private theorem carries (a b : Nat) : (a ^^^ b) + 2 * (a &&& b) = a + b ∧ (a ||| b) + (a &&& b) = a + b := by
  induction a using Nat.strongRecOn generalizing b with | _ a ih
  by_cases zero : a = 0
  · simp [zero]
  have := ih (a / 2) (by omega) (b / 2)
  rw [xor_halves, and_halves, or_halves]
  omega

theorem bitXor_natCast (a b : Nat) : (a : Int) ⊻ b = (a ^^^ b : Nat) := rfl
theorem bitAnd_natCast (a b : Nat) : bitAnd a b = (a &&& b : Nat) := rfl
theorem bitOr_natCast (a b : Nat) : bitOr a b = (a ||| b : Nat) := rfl

private theorem on_naturals {C : Int → Int → Prop} (h : ∀ a b : Nat, C a b) : ∀ a b, 0 ≤ a ∧ 0 ≤ b → C a b
  | .ofNat a, .ofNat b, _ => h a b

private theorem half (a : Nat) : (a : Int) / 2 = (a / 2 : Nat) := rfl

namespace Axiom

theorem xor_range : ∀ a b : Int,
    0 ≤ a ∧ 0 ≤ b → a ⊻ b ≤ a + b ∧ a - b ≤ a ⊻ b ∧ b - a ≤ a ⊻ b ∧ (a = b → a ⊻ b ≤ 0) := on_naturals fun a b => by
  have := (carries a b).1
  have := @Nat.and_le_left a b
  have := @Nat.and_le_right a b
  have (same : a = b) : a ^^^ b = 0 := same ▸ Nat.xor_self a
  rw [bitXor_natCast]
  omega

theorem xor_step : ∀ a b : Int, 0 ≤ a ∧ 0 ≤ b → a ⊻ b = (a / 2 ⊻ b / 2) * 2 + (a + b) % 2 := on_naturals fun a b => by
  rw [half, half, bitXor_natCast, bitXor_natCast, xor_halves]
  omega

theorem xor_commutes (a b c d : Int) : a = d ∧ b = c → a ⊻ b = c ⊻ d := by
  rintro ⟨rfl, rfl⟩
  cases a <;> cases b <;> exact congrArg _ (Nat.xor_comm ..)

theorem bit_and_range : ∀ a b : Int,
    0 ≤ a ∧ 0 ≤ b → 0 ≤ bitAnd a b ∧ bitAnd a b ≤ a ∧ bitAnd a b ≤ b ∧ (a = b → bitAnd a b = a) :=
  on_naturals fun a _ => ⟨Int.natCast_nonneg _, Int.ofNat_le.2 Nat.and_le_left, Int.ofNat_le.2 Nat.and_le_right,
    fun same => same ▸ congrArg Nat.cast (Nat.and_self a)⟩

theorem bit_and_step : ∀ a b : Int, 0 ≤ a ∧ 0 ≤ b → bitAnd a b = bitAnd (a / 2) (b / 2) * 2 + min (a % 2) (b % 2) :=
  on_naturals fun a b => by
    rw [half, half, bitAnd_natCast, bitAnd_natCast, and_halves]
    omega

theorem bit_and_commutes (a b c d : Int) : a = d ∧ b = c → bitAnd a b = bitAnd c d := fun h =>
  h.1 ▸ h.2 ▸ congrArg Nat.cast (Nat.and_comm ..)

theorem bit_or_range : ∀ a b : Int,
    0 ≤ a ∧ 0 ≤ b → a ≤ bitOr a b ∧ b ≤ bitOr a b ∧ bitOr a b ≤ a + b ∧ (a = b → bitOr a b = a) :=
  on_naturals fun a b => ⟨Int.ofNat_le.2 Nat.left_le_or, Int.ofNat_le.2 Nat.right_le_or,
    Int.ofNat_le.2 (Nat.le.intro (carries a b).2), fun same => same ▸ congrArg Nat.cast (Nat.or_self a)⟩

theorem bit_or_step : ∀ a b : Int, 0 ≤ a ∧ 0 ≤ b → bitOr a b = bitOr (a / 2) (b / 2) * 2 + max (a % 2) (b % 2) :=
  on_naturals fun a b => by
    rw [half, half, bitOr_natCast, bitOr_natCast, or_halves]
    omega

theorem bit_or_commutes (a b c d : Int) : a = d ∧ b = c → bitOr a b = bitOr c d := fun h =>
  h.1 ▸ h.2 ▸ congrArg Nat.cast (Nat.or_comm ..)

end Axiom
end Gameproof
