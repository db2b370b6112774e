import Gameproof.Axioms.Divisibility
import Gameproof.Meaning.Arithmetic

/-! What Z3 is told of `gcd` and `lcm`. -/
namespace Gameproof

theorem gcd_comm (a b : Int) : gcd a b = gcd b a := congrArg Nat.cast (Int.gcd_comm a b)

theorem gcd_eq_one {a b : Int} : gcd a b = 1 ↔ Int.gcd a b = 1 := Int.ofNat_inj (n := 1)

theorem dvd_of_coprime {d a b : Int} (coprime : gcd d a = 1) (h : d ∣ a * b) : d ∣ b := by
  rwa [← Int.dvd_gcd_mul_iff_dvd_mul, ← gcd, coprime, Int.one_mul] at h

private theorem gcd_divides (n other : Int) :
    (n = 0 → gcd n other = abs other) ∧ (¬ n = 0 → 1 ≤ gcd n other ∧ gcd n other ≤ abs n ∧ n % gcd n other = 0) :=
  ⟨fun zero => zero ▸ congrArg Nat.cast (Int.gcd_zero_left other), fun nonzero =>
    ⟨Int.ofNat_le.2 (Int.gcd_pos_of_ne_zero_left other nonzero), Int.ofNat_le.2 (Int.gcd_le_natAbs_left other nonzero),
      Int.emod_eq_zero_of_dvd (Int.gcd_dvd_left n other)⟩⟩

namespace Axiom

theorem gcd_range (a b : Int) :
    ((a = 0 → gcd a b = abs b) ∧ (¬ a = 0 → 1 ≤ gcd a b ∧ gcd a b ≤ abs a ∧ a % gcd a b = 0)) ∧
    (b = 0 → gcd a b = abs a) ∧ (¬ b = 0 → 1 ≤ gcd a b ∧ gcd a b ≤ abs b ∧ b % gcd a b = 0) :=
  ⟨gcd_divides a b, gcd_comm b a ▸ gcd_divides b a⟩

theorem gcd_step (a b : Int) : 1 ≤ b → gcd a b = gcd b (a % b) := fun _ => by
  rw [gcd, gcd, Int.emod_def, Int.gcd_sub_mul_left_right, Int.gcd_comm]

theorem gcd_commutes (a b c d : Int) : a = d ∧ b = c → gcd a b = gcd c d := fun h => h.1 ▸ h.2 ▸ gcd_comm a b

theorem euclid_coprime (d n a b : Int) : d ∣₊ n ∧ n = a * b ∧ gcd d a = 1 → d ∣₊ b := fun ⟨h, product, coprime⟩ =>
  divisor_of_dvd h.1 (dvd_of_coprime coprime (product ▸ dvd_of_divisor h))

theorem gcd_greatest (d a b : Int) : 1 ≤ d → (d ∣₊ gcd a b ↔ d ∣₊ a ∧ d ∣₊ b) := fun positive => by
  simp only [← Int.dvd_iff_emod_eq_zero, positive, true_and, gcd, Int.dvd_coe_gcd_iff]

theorem gcd_scaled (a b c : Int) :
    (0 ≤ c → gcd (a * c) (b * c) = gcd a b * c) ∧ (c ≤ -1 → gcd (a * c) (b * c) = -gcd a b * c) := by
  rw [gcd, Int.gcd_mul_right, Int.natCast_mul, ← gcd, Int.neg_mul_comm]
  exact ⟨fun _ => congrArg _ (by omega), fun _ => congrArg _ (by omega)⟩

theorem gcd_coprime_factor (a b c : Int) : gcd a c = 1 → gcd (a * b) c = gcd b c := fun coprime =>
  congrArg Nat.cast (Int.gcd_mul_right_left_of_gcd_eq_one (gcd_eq_one.1 coprime))

theorem coprime_divisors (a b n : Int) :
    1 ≤ a ∧ 1 ≤ b → (a * b ∣₊ n → a ∣₊ n ∧ b ∣₊ n) ∧ ((a ∣₊ n ∧ b ∣₊ n) ∧ gcd a b = 1 → a * b ∣₊ n) := by
  simp only [divisor_iff]
  refine fun ⟨first, second⟩ => ⟨fun ⟨_, h⟩ => ?_, ?_⟩
  · exact ⟨⟨first, Int.dvd_trans (Int.dvd_mul_right ..) h⟩, second, Int.dvd_trans (Int.dvd_mul_left ..) h⟩
  · rintro ⟨⟨⟨-, k, rfl⟩, -, h⟩, coprime⟩
    exact ⟨Int.mul_pos first second, Int.mul_dvd_mul_left a (dvd_of_coprime (gcd_comm a b ▸ coprime) h)⟩

theorem lcm_range (a b : Int) :
    (a = 0 ∨ b = 0 → lcm a b = 0) ∧
    (¬ (a = 0 ∨ b = 0) → (abs a ≤ lcm a b ∧ lcm a b % abs a = 0) ∧ abs b ≤ lcm a b ∧ lcm a b % abs b = 0) :=
  ⟨fun zero => congrArg Nat.cast (Int.lcm_eq_zero_iff.2 zero), fun nonzero =>
    ⟨⟨Int.ofNat_le.2 (Int.natAbs_le_lcm_left a (nonzero <| .inr ·)),
        Int.emod_eq_zero_of_dvd (Int.natAbs_dvd.2 (Int.dvd_lcm_left a b))⟩,
      Int.ofNat_le.2 (Int.natAbs_le_lcm_right b (nonzero <| .inl ·)),
      Int.emod_eq_zero_of_dvd (Int.natAbs_dvd.2 (Int.dvd_lcm_right a b))⟩⟩

theorem lcm_of_equals (a b : Int) : abs a = abs b → lcm a b = abs a := fun same => by
  rw [lcm, Int.lcm_eq_natAbs_lcm_natAbs, ← Int.ofNat_inj.1 same, Nat.lcm_self]

theorem lcm_times_gcd (a b : Int) : lcm a b * gcd a b = abs (a * b) := by
  rw [lcm, gcd, ← Int.natCast_mul, Int.lcm_mul_gcd, ← Int.natAbs_mul]

theorem lcm_commutes (a b c d : Int) : a = d ∧ b = c → lcm a b = lcm c d := fun h =>
  h.1 ▸ h.2 ▸ congrArg Nat.cast (Int.lcm_comm a b)

theorem lcm_least (a b n : Int) : lcm a b ∣₊ n ↔ abs a ∣₊ n ∧ abs b ∣₊ n := by
  have positive : (1 : Int) ≤ Int.lcm a b ↔ 1 ≤ abs a ∧ 1 ≤ abs b := by
    have := @Int.lcm_pos_iff a b
    unfold abs
    omega
  simp only [← Int.dvd_iff_emod_eq_zero, lcm, Int.coe_lcm_dvd_iff, abs, Int.natAbs_dvd, positive, and_and_and_comm]

end Axiom
end Gameproof
