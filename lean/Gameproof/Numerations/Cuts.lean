import Gameproof.Numerations.Powers

/-! Division by a power of the base, whose place the last digit of a track marks that is not zero. -/
namespace Gameproof.Numerations
open Automata
noncomputable section
variable {k : Nat} {proper : Nat.ble 2 k = true} {C : Table}

private theorem mark_step (proper : Nat.ble 2 k = true) (mark : Nat) :
    k ^ (ctz mark k).toNat = if mark ≠ 0 ∧ mark % k = 0 then k * k ^ (ctz (mark / k : Nat) k).toNat else 1 := by
  by_cases zero : mark = 0
  · simp [zero, (ctz_counts proper).nonpositive 0]
  have := ctz_nonneg (mark / k : Nat) k
  rw [(ctz_counts proper).step mark zero]
  cases mark % k with
  | zero => rw [if_pos ⟨zero, rfl⟩, ← Nat.pow_succ']; exact congrArg _ (show (ctz _ _ + 1).toNat = _ by omega)
  | succ digit => simp

/-- Twice the digit in the marked place, and 1 more once the mark is not 0. -/
def markKey (digit mark : Nat) : Nat := (decide (mark ≠ 0)).toNat + 2 * digit

private theorem markKey_mod (digit mark : Nat) : markKey digit mark % 2 = 1 ↔ mark ≠ 0 := by
  by_cases h : mark = 0 <;> simp [markKey, h]

private theorem markKey_div (digit mark : Nat) : markKey digit mark / 2 = digit := Numerals.pair_div (Bool.toNat_lt _) _

def marked (k : Nat) : Machine where
  start := 0
  next key column := markKey (if key % 2 = 1 ∧ column % k = 0 then key / 2 else column / k) (key % 2 + column % k)
  fits key output := decide ((key / 2 : Nat) = number output)

theorem marked_digit (mark n : Nat) (h : Follows (radix k proper) (marked k) 2 C) :
    Tells (C.out (radix k proper) [mark, n]) (n / pow k (ctz mark k) % k) := by
  let key (mark n : Nat) := markKey (n / k ^ (ctz mark k).toNat % k) mark
  have step mark n : (marked k).next (key (mark / k) (n / k)) ((radix k proper).column [mark, n]) = key mark n := by
    have first : _ % k = mark % k := (radix k proper).column_mod mark [n]
    have second : _ / k = n % k := (radix k proper).column_div mark [n]
    have zero := @radix_zero k mark
    have seen := markKey_mod (n / k / k ^ (ctz (mark / k : Nat) k).toNat % k) (mark / k)
    simp only [marked, key, first, second, markKey_div, mark_step proper mark]
    generalize markKey (n / k / _ % k) _ = before at *
    generalize mark / k = high, mark % k = low at *
    unfold markKey
    congr 2
    · exact decide_eq_decide.2 (by omega)
    · split
      · rw [if_pos (by omega), Nat.div_div_eq_div_mul]
      · rw [if_neg (by omega), Nat.div_one]
  have fits := h.fits (fun v => key (v.getD 0 0) (v.getD 1 0)) (by simp [key, marked, markKey])
    (fun | [mark, n], _ => step mark n) [mark, n] rfl
  refine tells_number.2 fun _ => Eq.trans ?_ (of_decide_eq_true fits)
  rw [markKey_div, pow_natCast]
  rfl

theorem digit_by_mark (k : Nat) (proper : Nat.ble 2 k = true) (n exponent : Int) :
    n / pow k exponent % k = n / pow k (ctz (pow k exponent) k) % k := by rw [pow_ctz_pow proper]

theorem pow_dvd_iff (proper : Nat.ble 2 k = true) (exponent : Nat) {n : Nat} (positive : n ≠ 0) :
    k ^ exponent ∣ n ↔ exponent ≤ ctz n k := by
  have := Nat.le_of_ble_eq_true proper
  induction exponent generalizing n with
  | zero => simpa using ctz_nonneg ..
  | succ exponent ih =>
    rw [(ctz_counts proper).step n positive, Nat.pow_succ']
    cases digit : n % k with
    | zero =>
      have shorter : n / k ≠ 0 := fun h => positive (radix_zero n |>.1 ⟨h, digit⟩)
      rw [← Nat.dvd_div_iff_mul_dvd (Nat.dvd_of_mod_eq_zero digit)]
      exact Iff.trans (ih shorter) (Int.add_le_add_iff_right 1).symm
    | succ _ =>
      refine iff_of_false (fun h => ?_) (by simp)
      have := Nat.mod_eq_zero_of_dvd (Nat.dvd_trans (Nat.dvd_mul_right ..) h)
      omega

theorem mod_pow_iff (k : Nat) (proper : Nat.ble 2 k = true) (n exponent r : Int) (natural : 0 ≤ n) :
    n % pow k exponent = r ↔
      0 ≤ r ∧ r < pow k exponent ∧ (r = n ∨ r < n ∧ pow k exponent ≤ pow k (ctz (n + -r) k)) := by
  have base := Nat.le_of_ble_eq_true proper
  have positive : 0 < pow k exponent := pow_natCast .. ▸ Int.natCast_pos.2 (Nat.pow_pos (by omega))
  rw [Int.emod_eq_iff (Int.ne_of_gt positive), Int.natAbs_of_nonneg (Int.le_of_lt positive)]
  refine and_congr_right fun _ => and_congr_right fun _ => ?_
  rcases Int.lt_trichotomy r n with less | rfl | more
  · obtain ⟨m, same⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ n + -r by omega)
    have := ctz_nonneg m k
    rw [show r - n = -m by omega, same, Int.dvd_neg, pow_natCast, pow_natCast, Int.natCast_dvd_natCast, Int.ofNat_le,
      pow_dvd_iff proper _ (by omega), Nat.pow_le_pow_iff_right base]
    omega
  · simp
  · exact iff_of_false (fun h => by have := Int.le_of_dvd (by omega) h; omega) (by omega)

end
end Gameproof.Numerations
