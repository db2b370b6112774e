import Gameproof.Meaning.Arithmetic

/-! The nim-sum makes the integers a group in which each is its own inverse. -/
namespace Gameproof.NimSum

theorem comm (a b : Int) : a ⊻ b = b ⊻ a := by
  cases a <;> cases b <;> exact congrArg _ (Nat.xor_comm ..)

theorem assoc (a b c : Int) : a ⊻ b ⊻ c = a ⊻ (b ⊻ c) := by
  cases a <;> cases b <;> cases c <;> exact congrArg _ (Nat.xor_assoc ..)

theorem left_comm (a b c : Int) : a ⊻ (b ⊻ c) = b ⊻ (a ⊻ c) := by rw [← assoc, comm a, assoc]

theorem self (a : Int) : a ⊻ a = 0 := by cases a <;> exact congrArg Int.ofNat (Nat.xor_self _)

theorem zero_left (a : Int) : 0 ⊻ a = a := by
  cases a
  · exact congrArg Int.ofNat (Nat.zero_xor _)
  · exact congrArg Int.negSucc (Nat.zero_xor _)

theorem zero_right (a : Int) : a ⊻ 0 = a := by rw [comm, zero_left]

theorem cancel_left (a b : Int) : a ⊻ (a ⊻ b) = b := by rw [← assoc, self, zero_left]

theorem cancel_right (a b : Int) : a ⊻ b ⊻ b = a := by rw [assoc, self, zero_right]

theorem nonneg : ∀ {a b : Int}, 0 ≤ a → 0 ≤ b → 0 ≤ a ⊻ b
  | .ofNat _, .ofNat _, _, _ => Int.natCast_nonneg _

private theorem lowers_nat (a b v : Nat) (smaller : v < a ^^^ b) : v ^^^ b < a ∨ v ^^^ a < b := by
  induction n : a ^^^ b using Nat.strongRecOn generalizing a b v with | _ _ ih
  subst n
  have halves := @Nat.xor_div_two
  by_cases high : v / 2 < (a ^^^ b) / 2
  · have := ih ((a ^^^ b) / 2) (by omega) (a / 2) (b / 2) (v / 2) (halves ▸ high) halves.symm
    rw [← halves, ← halves] at this
    omega
  · have same : v / 2 = (a ^^^ b) / 2 := by omega
    have : (v ^^^ b) / 2 = a / 2 := by rw [halves, same, halves, Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]
    have : (v ^^^ a) / 2 = b / 2 := by
      rw [halves, same, halves, Nat.xor_comm, ← Nat.xor_assoc, Nat.xor_self, Nat.zero_xor]
    have := @Nat.xor_mod_two_eq_one a b
    have := @Nat.xor_mod_two_eq_one v b
    have := @Nat.xor_mod_two_eq_one v a
    omega

/-- Each smaller nim-sum comes from lowering one of the two. -/
theorem lowers : ∀ {a b v : Int}, 0 ≤ a → 0 ≤ b → 0 ≤ v → v < a ⊻ b → v ⊻ b < a ∨ v ⊻ a < b
  | .ofNat a, .ofNat b, .ofNat v, _, _, _, smaller =>
    (lowers_nat a b v (Int.ofNat_lt.1 smaller)).imp Int.ofNat_lt.2 Int.ofNat_lt.2

end Gameproof.NimSum
