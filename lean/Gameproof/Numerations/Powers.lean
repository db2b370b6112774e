import Gameproof.Automata.Logic
import Gameproof.Numerations.Counts
import Gameproof.Numerations.Places

/-! Powers of the base whose exponent counts digits. -/
namespace Gameproof.Numerations
open Automata
variable {k : Nat} {proper : Nat.ble 2 k = true} {C : Table}

theorem pow_natCast (k : Nat) (exponent : Int) : pow k exponent = (k ^ exponent.toNat : Nat) := by simp [pow]

private theorem digits_iff {high low n : Nat} (small : low < k) :
    ((low + k * high : Nat) : Int) = n ↔ high = n / k ∧ n % k = low := by
  rw [Int.natCast_inj, eq_comm (a := high), Nat.div_mod_unique (by omega), and_iff_left small]

private theorem pow_zero_iff (proper : Nat.ble 2 k = true) (n : Nat) : pow k 0 = n ↔ n / k = 0 ∧ n % k = 1 :=
  (digits_iff (high := 0) (Nat.le_of_ble_eq_true proper)).trans (and_congr_left' eq_comm)

private theorem pow_succ_iff (proper : Nat.ble 2 k = true) {exponent : Int} (h : 0 ≤ exponent) (n : Nat) :
    pow k (exponent + 1) = n ↔ pow k exponent = (n / k : Nat) ∧ n % k = 0 := by
  rw [pow_natCast, pow_natCast, Int.natCast_inj (n := n / k),
    ← digits_iff (Nat.lt_of_succ_lt (Nat.le_of_ble_eq_true proper)), Nat.zero_add, ← Nat.pow_succ',
    show (exponent + 1).toNat = exponent.toNat.succ by omega]

theorem lowest_power (x y : Nat) (h : Follows (radix k proper)
    (placeMachine (radix k proper) (fun zero endsInZero => zero || !endsInZero) false) 2 C) :
    Tells (C.out (radix k proper) [x, y]) (pow k (ctz x k) = y) := by
  have zero : ctz (0 : Nat) k = 0 := (ctz_counts proper).nonpositive _ (Int.le_refl _)
  refine tells_place h (fun x y => pow k (ctz x k) = y) radix_zero (by rw [zero]; rfl) (fun x y => ?_) x y
  show _ ↔ if (decide (x = 0) || !decide (x % k = 0)) then y / k = 0 ∧ y % k = 1
    else pow k (ctz (x / k : Nat) k) = (y / k : Nat) ∧ y % k = 0
  by_cases positive : x = 0
  · rw [positive, zero]
    exact pow_zero_iff proper y
  rw [(ctz_counts proper).step x positive, decide_eq_false positive]
  cases x % k with
  | zero => exact pow_succ_iff proper (ctz_nonneg ..) y
  | succ digit => simpa using pow_zero_iff proper y

theorem next_power (x y : Nat)
    (h : Follows (radix k proper) (placeMachine (radix k proper) (fun zero _ => zero) false) 2 C) :
    Tells (C.out (radix k proper) [x, y]) (pow k (digitCount x k) = y) := by
  have zero : digitCount (0 : Nat) k = 0 := (digitCount_counts proper).nonpositive _ (Int.le_refl _)
  refine tells_place h (fun x y => pow k (digitCount x k) = y) radix_zero (by rw [zero]; rfl) (fun x y => ?_) x y
  by_cases positive : x = 0
  · rw [positive, zero]
    exact pow_zero_iff proper y
  · rw [(digitCount_counts proper).step x positive, decide_eq_false positive]
    exact pow_succ_iff proper (digitCount_nonneg ..) y

theorem ctz_pow (proper : Nat.ble 2 k = true) (exponent : Nat) : ctz (k ^ exponent : Nat) k = exponent := by
  have positive : 0 < k := Nat.lt_of_succ_lt (Nat.le_of_ble_eq_true proper)
  have step (j : Nat) := (ctz_counts proper).step (k ^ j) (Nat.ne_of_gt (Nat.pow_pos positive))
  induction exponent with
  | zero => rw [step, Nat.pow_zero, Nat.mod_eq_of_lt (Nat.le_of_ble_eq_true proper)]; rfl
  | succ j ih => rw [step, Nat.pow_succ, Nat.mul_mod_left, Nat.mul_div_cancel _ positive, ih]; rfl

theorem isPower_iff (proper : Nat.ble 2 k = true) (n : Int) : IsPower n k ↔ pow k (ctz n k) = n := by
  refine ⟨?_, fun h => ⟨_, h.symm⟩⟩
  rintro ⟨exponent, rfl⟩
  rw [← Int.natCast_pow, ctz_pow proper, pow_natCast]
  rfl

/-- A variable that stands in an exponent counts the zeros of a track. -/
theorem _root_.Gameproof.Automata.Rays.exponents (k : Int) (proper : 2 ≤ k := by decide) :
    Rays (fun z => ctz z k) (fun z => -1 - z) := by
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ k by omega)
  have proper : Nat.ble 2 k := Nat.ble_eq_true_of_le (by omega)
  exact ⟨fun | .ofNat n => .inl ⟨_, ctz_pow proper n⟩ | .negSucc n => .inr ⟨n, by omega⟩⟩

theorem pow_raised (k : Int) {count exponent : Int} (natural : 0 ≤ count) (more : Nat)
    (same : exponent = count + more) : pow k exponent = k ^ more * pow k count := by
  rw [pow, pow, ← Int.pow_add]
  congr 1
  omega

theorem pow_lowered (k : Nat) {count exponent : Int} (natural : 0 ≤ count) (less : Nat) (same : exponent = count - less)
    (proper : 2 ≤ k := by decide) : pow k exponent = max 1 (pow k count / (k ^ less : Nat)) := by
  rw [pow_natCast, pow_natCast, ← Int.natCast_ediv]
  by_cases enough : less ≤ count.toNat
  · have := Nat.pow_pos (a := k) (n := count.toNat - less) (by omega)
    rw [Nat.pow_div enough (by omega), show exponent.toNat = count.toNat - less by omega]
    omega
  · rw [Nat.div_eq_of_lt (Nat.pow_lt_pow_right proper (by omega)), show exponent.toNat = 0 by omega]
    rfl

theorem pow_order (k : Int) {a b : Int} (ha : 0 ≤ a) (hb : 0 ≤ b) (i j : Nat) (proper : 2 ≤ k := by decide) :
    (k ^ i * pow k a ≤ k ^ j * pow k b ↔ a + i ≤ b + j) ∧ (k ^ j * pow k b ≤ k ^ i * pow k a ↔ b + j ≤ a + i) := by
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ k by omega)
  rw [← pow_raised k ha i rfl, ← pow_raised k hb j rfl]
  simp only [pow_natCast, Int.ofNat_le, Nat.pow_le_pow_iff_right (show 1 < k by omega)]
  omega

theorem pow_ctz_pow (proper : Nat.ble 2 k = true) (exponent : Int) : pow k (ctz (pow k exponent) k) = pow k exponent :=
  (isPower_iff proper _).1 ⟨_, rfl⟩

end Gameproof.Numerations
