import Gameproof.Automata.Walk

/-! Base `k`, and the automata of linear comparisons and remainders in it. -/
namespace Gameproof.Automata
noncomputable section

def radix (k : Nat) (proper : Nat.ble 2 k = true) : Numerals :=
  have : 2 ≤ k := Nat.le_of_ble_eq_true proper
  have positive : 0 < k := by omega
  { base := k
    shift := (· / k)
    digit := (· % k)
    barred := fun _ => 0
    shift_zero := Nat.zero_div k
    digit_zero := Nat.zero_mod k
    barred_zero := rfl
    shift_lt := fun _ h => Nat.div_lt_self (Nat.pos_of_ne_zero h) this
    barred_lt := fun _ => positive
    allowed := fun n => Nat.mod_lt n positive
    append := fun n d h => ⟨d + k * n, Numerals.pair_div h n, Numerals.pair_mod h n⟩ }

variable {k : Nat} {proper : Nat.ble 2 k = true} {C : Table}

theorem dot_zeros (coefficients : List Int) (n : Nat) : dot coefficients (.replicate n 0) = 0 := by
  induction coefficients generalizing n <;> cases n <;> simp_all [dot, List.replicate_succ]

theorem dot_step (coefficients : List Int) (v : List Nat) (h : v.length = coefficients.length) : dot coefficients v =
    k * dot coefficients (v.map (radix k proper).shift) +
      (radix k proper).weigh coefficients ((radix k proper).column v) := by
  rw [Numerals.weigh_column _ _ _ h]
  show _ = k * dot coefficients (v.map (· / k)) + dot coefficients (v.map (· % k))
  clear h
  induction coefficients generalizing v with
  | nil => simp [dot]
  | cons c others ih =>
    obtain _ | ⟨x, v⟩ := v
    · simp [dot]
    have whole : (x : Int) = k * (x / k : Nat) + (x % k : Nat) := by exact_mod_cast (Nat.div_add_mod x k).symm
    simp only [List.map_cons, dot, ih v]
    generalize x / k = high, x % k = low at *
    grind

/-- The key is the sum so far, kept between `-low` and `high` and moved up by `low`. No column leads back from there. -/
def comparer (N : Numerals) (coefficients : List Int) (relation : Relation) (bound : Int) (low high : Nat) : Machine :=
  let top := Nat.add low high
  let slack := Nat.sub N.base 1
  let gain column := Int.toNat (Int.add (N.weigh coefficients column) (.ofNat (Nat.mul slack high)))
  { start := low
    next := fun key column =>
      Nat.sub top (Nat.sub top (Nat.sub (Nat.add (Nat.mul N.base key) (gain column)) (Nat.mul slack top)))
    fits := fun key output => Nat.beq output (verdict (relation.Holds (Int.subNatNat key low) bound))
    ready := fun _ => decide (-low < bound ∧ bound < high) &&
      allBelow (Nat.pow N.base coefficients.length) fun column =>
        decide (-(slack * high : Nat) ≤ N.weigh coefficients column ∧
          N.weigh coefficients column ≤ (slack * low : Nat)) }

private def clamp (top : Nat) (n : Int) : Nat := min top n.toNat

private theorem clamp_cases (top : Nat) (n : Int) :
    (clamp top n = 0 ∧ n ≤ 0) ∨ (clamp top n = top ∧ top ≤ n) ∨ clamp top n = n := by
  unfold clamp; omega

private theorem clamp_low {top : Nat} {n : Int} (h : n ≤ 0) : clamp top n = 0 := by
  rw [clamp, Int.toNat_of_nonpos h, Nat.min_zero]

private theorem clamp_high {top : Nat} {n : Int} (h : top ≤ n) : clamp top n = top :=
  Nat.min_eq_left (Int.toNat_le_toNat h)

private theorem clamp_step {slack low high : Nat} {sum added : Int} (above : -(slack * high : Nat) ≤ added)
    (below : added ≤ (slack * low : Nat)) :
    low + high - (low + high - ((slack + 1) * clamp (low + high) (sum + low) + (added + (slack * high : Nat)).toNat -
      slack * (low + high))) = clamp (low + high) ((slack + 1 : Nat) * sum + added + low) := by
  have scaled {s t : Int} (h : s ≤ t) := Int.mul_le_mul_of_nonneg_left h (Int.natCast_nonneg slack)
  have cases := clamp_cases (low + high) (sum + low)
  generalize clamp (low + high) (sum + low) = key at cases
  rw [Nat.sub_sub_eq_min, ← Int.toNat_sub, ← clamp, Int.natCast_add, Int.toNat_of_nonneg (by omega), Int.natCast_succ,
    Int.add_mul, Nat.succ_mul, Nat.mul_add]
  rcases cases with ⟨rfl, h⟩ | ⟨rfl, h⟩ | h
  · have := Int.mul_neg .. ▸ scaled (show sum ≤ -low by omega)
    rw [clamp_low (by omega), clamp_low (by omega)]
  · have := scaled (show high ≤ sum by omega)
    rw [Nat.mul_add, clamp_high (by omega), clamp_high (by omega)]
  · rw [show sum = key - low by omega, Int.mul_sub]
    exact congrArg _ (by omega)

theorem compares (coefficients : List Int) (relation : Relation) (bound : Int) (low high : Nat) (v : List Nat)
    (length : v.length = coefficients.length)
    (h : Follows (radix k proper) (comparer (radix k proper) coefficients relation bound low high)
    coefficients.length C) :
    Tells (C.out (radix k proper) v) (relation.Holds (dot coefficients v) bound) := by
  obtain _ | slack := k
  · cases proper
  obtain ⟨_, ready⟩ := h.ready
  have ⟨inside, gains⟩ := Bool.and_eq_true_iff.1 ready
  have fits := h.fits (fun u => clamp (low + high) (dot coefficients u + low))
    (show _ = low by simp [dot_zeros, clamp]) (fun u same => by
      have ⟨above, below⟩ := of_decide_eq_true (allBelow_iff.1 gains _ (same ▸ Numerals.column_lt _ u))
      rw [dot_step (proper := proper) coefficients u same]
      exact clamp_step above below) v length
  rw [Nat.eq_of_beq_eq_true fits]
  apply tells_verdict
  have := of_decide_eq_true inside
  have := clamp_cases (low + high) (dot coefficients v + low)
  rw [decide_eq_true_iff, Int.subNatNat_eq_coe]
  cases relation <;> simp only [Relation.Holds] <;> omega

/-- Key `i + 1` says that the track holds the constant without its last `i` digits. Key 0 says nothing. -/
def speller (k constant digits : Nat) : Machine where
  start := digits + 1
  next key digit :=
    if key = 0 then 0 else if k * (constant / k ^ (key - 1)) + digit = constant / k ^ (key - 2) ∧ 2 ≤ key then key - 1
    else if constant / k ^ (key - 1) = 0 ∧ digit = 0 then key else 0
  fits key output := Nat.beq output 0 || Nat.beq key 1 && Nat.beq output 2
  ready _ := Nat.beq (constant / k ^ digits) 0

/-- A long constant needs a state for each digit, where a comparison would need one for each lesser number. -/
theorem spells (constant digits x : Nat) (h : Follows (radix k proper) (speller k constant digits) 1 C) :
    Tells (C.out (radix k proper) [x]) ((constant : Int) = x) := by
  have step key x (before : key ≠ 0 → x / k = constant / k ^ (key - 1)) :
      (speller k constant digits).next key (x % k) ≠ 0 →
        x = constant / k ^ ((speller k constant digits).next key (x % k) - 1) := by
    have := Nat.div_add_mod x k
    simp only [speller]
    generalize x / k = high, x % k = low at *
    grind
  have ⟨key, reaches, fits⟩ := h.sound (fun v key => key ≠ 0 → v.getD 0 0 = constant / k ^ (key - 1))
    (fun _ => (Nat.eq_of_beq_eq_true h.ready.choose_spec).symm) (fun | [x], key, _, before => step key x before) [x] rfl
  simp only [speller, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at fits
  obtain nothing | ⟨rfl, yes⟩ := fits
  · exact nothing ▸ .nothing
  · have same : x = constant := (reaches nofun).trans (Nat.div_one _)
    exact yes ▸ tells_verdict (truth := true) (iff_of_true rfl (congrArg _ same.symm))

/-- The key is the remainder of the sum so far. -/
def reducer (N : Numerals) (coefficients : List Int) (constant : Int) (modulus : Nat) : Machine where
  start := 0
  next key column := Nat.mod (Nat.add (Nat.mul N.base key) (N.weigh coefficients column % modulus).toNat) modulus
  fits key output := decide ((key + constant) % modulus = number output)
  ready _ := Nat.ble 1 modulus

theorem reduces (coefficients : List Int) (constant : Int) (modulus : Nat) (v : List Nat)
    (length : v.length = coefficients.length)
    (h : Follows (radix k proper) (reducer (radix k proper) coefficients constant modulus) coefficients.length C) :
    Tells (C.out (radix k proper) v) ((dot coefficients v + constant) % modulus) := by
  have positive : 1 ≤ modulus := Nat.le_of_ble_eq_true h.ready.choose_spec
  have ⟨key, reaches, fits⟩ := h.sound (fun u key => key = dot coefficients u % modulus)
    (by rw [dot_zeros]; rfl) (fun u key same reaches => by
      show (((k * key + Int.toNat _) % modulus : Nat) : Int) = _
      rw [dot_step (proper := proper) coefficients u same, Int.natCast_emod, Int.natCast_add, Int.natCast_mul,
        Int.toNat_of_nonneg (Int.emod_nonneg _ (by omega)), reaches, Int.add_emod_emod, Int.add_emod, Int.mul_emod,
        Int.emod_emod, ← Int.mul_emod, ← Int.add_emod]) v length
  exact ⟨fun _ => (Int.emod_add_emod ..).symm.trans (reaches ▸ of_decide_eq_true fits)⟩

end
end Gameproof.Automata
