import Gameproof.Automata.Basic

/-! From what outputs tell of the parts of a formula to what an output tells of the whole. A proof is composed of these
rules in the shape of its formula. Each `step` is a product or a projection that the kernel has checked. -/
namespace Gameproof.Automata
noncomputable section
variable {α β : Type} [Told α] {x : α} {a b c : Nat} {P Q : Prop}

/-! Outputs that do not depend on the tracks. -/

theorem Tells.yes (h : P) : Tells 2 P := tells_verdict (truth := true) (iff_of_true rfl h)
theorem Tells.no (h : ¬ P) : Tells 1 P := tells_verdict (truth := false) (iff_of_false nofun h)
theorem Tells.exactly {n : Int} (c : Nat) (h : n = number c) : Tells c n := ⟨fun _ => h⟩
theorem Tells.holds (h : Tells 2 P) : P := (tells_truth.1 h).2 rfl
/-- For a proposition that is defined by a table. -/
theorem Tells.itself : Tells a (a = 2) := tells_truth.2 (by omega)

theorem Tells.constant {N : Numerals} (h : Tells c x) : Tells ((Table.constant c).out N []) x := by
  rwa [Table.constant_out]

theorem Tells.literal {N : Numerals} {v : List Nat} (c : Nat) (h : Tells ((Table.constant c).out N v) x) :
    Tells c x := by
  rwa [Table.constant_out] at h

theorem Projects.same {weak : Nat} (c : Nat) : Projects weak (fun _ => c) c := ⟨fun _ _ _ => rfl, fun _ _ => ⟨0, rfl⟩⟩

/-! Rewriting. -/

theorem Tells.of_iff (same : P ↔ Q) (h : Tells c Q) : Tells c P := propext same ▸ h

theorem Tells.rewrite (context : β → α) (s t : β) (same : s = t) (h : Tells c (context t)) : Tells c (context s) :=
  same ▸ h

theorem Tells.remainder {s t modulus : Int} (same : s = t) (h : Tells c (t % modulus)) :
    Tells c (s % modulus) := same ▸ h

/-! Connectives. -/

/-- `c` tells only what `f` gives at all the truth values that `a` and `b` leave possible. -/
def connective (f : Bool → Bool → Bool) (a b c : Nat) : Bool :=
  let allows (x y : Bool) := Nat.beq a (verdict !x) || Nat.beq b (verdict !y) || !Nat.beq c (verdict !f x y)
  allows false false && allows false true && allows true false && allows true true

theorem connective_iff {f} :
    connective f a b c ↔ ∀ x y, a = verdict (!x) ∨ b = verdict (!y) ∨ c ≠ verdict (!f x y) := by
  simp [connective, ← Bool.not_eq_true, and_assoc, or_assoc]

theorem connective.keeps_left {f} (a b : Nat) (h : ∀ x y, b = verdict (!y) ∨ f x y = x := by decide) :
    connective f a b a = true := connective_iff.2 (by grind)

theorem connective.keeps_right {f} (a b : Nat) (h : ∀ x y, a = verdict (!x) ∨ f x y = y := by decide) :
    connective f a b b = true := connective_iff.2 (by grind)

open Classical in
theorem Tells.connect {f} {R : Prop} (step : connective f a b c = true) (p : Tells a P) (q : Tells b Q)
    (means : f P Q = true ↔ R) : Tells c R := by
  have possible {a P} (p : Tells a P) : a ≠ verdict (!decide P) := by
    rw [tells_truth] at p
    by_cases h : P <;> simp_all [verdict]
  have := ((connective_iff.1 step P Q).resolve_left (possible p)).resolve_left (possible q)
  rw [tells_truth, ← means]
  cases h : f P Q <;> simp_all [verdict]

def implication (x y : Bool) : Bool := !x || y
def equivalence (x y : Bool) : Bool := x == y
def negation (x _ : Bool) : Bool := !x

theorem Tells.and (step : connective Bool.and a b c = true) (p : Tells a P) (q : Tells b Q) : Tells c (P ∧ Q) :=
  connect step p q (by simp)

theorem Tells.or (step : connective Bool.or a b c = true) (p : Tells a P) (q : Tells b Q) : Tells c (P ∨ Q) :=
  connect step p q (by simp)

theorem Tells.implies (step : connective implication a b c = true) (p : Tells a P) (q : Tells b Q) : Tells c (P → Q) :=
  connect step p q (by by_cases h : P <;> simp [implication, h])

theorem Tells.iff (step : connective equivalence a b c = true) (p : Tells a P) (q : Tells b Q) : Tells c (P ↔ Q) :=
  connect step p q (by simp [equivalence])

theorem Tells.not (step : connective negation a b c = true) (p : Tells a P) (q : Tells b True) : Tells c (¬ P) :=
  connect step p q (by simp [negation])

/-! Cases. -/

/-- `c` is `b` where `a` tells this truth value, and otherwise tells nothing. -/
def provided (truth : Bool) (a b c : Nat) : Bool := Nat.beq c 0 || Nat.beq a (verdict truth) && Nat.beq c b

def either (a b c : Nat) : Bool := Nat.beq c 0 || Nat.beq c a || Nat.beq c b

theorem Tells.when (P : Prop) (step : provided true a b c = true) (p : Tells a P) (h : P → Tells b x) : Tells c x := by
  obtain rfl | ⟨rfl, rfl⟩ : c = 0 ∨ a = 2 ∧ c = b := by simpa [provided, verdict] using step
  · exact .nothing
  · exact h p.holds

theorem Tells.unless (P : Prop) (step : provided false a b c = true) (p : Tells a P) (h : ¬ P → Tells b x) :
    Tells c x := by
  obtain rfl | ⟨rfl, rfl⟩ : c = 0 ∨ a = 1 ∧ c = b := by simpa [provided, verdict] using step
  · exact .nothing
  · exact h ((tells_truth.1 p).1 rfl)

theorem Tells.given (P : Prop) (p : Tells 2 P) (h : P → Tells c x) : Tells c x := h p.holds
theorem Tells.denied (P : Prop) (p : Tells 1 P) (h : ¬ P → Tells c x) : Tells c x := h ((tells_truth.1 p).1 rfl)

theorem Tells.merge (step : either a b c = true) (first : Tells a x) (second : Tells b x) : Tells c x := by
  obtain (rfl | rfl) | rfl : (c = 0 ∨ c = a) ∨ c = b := by simpa [either] using step
  · exact .nothing
  · exact first
  · exact second

/-! Quantifiers. -/

theorem Tells.some {a : Nat → Nat} (step : Projects 0 a c) (h : ∀ z, Tells (a z) x) : Tells c x :=
  ⟨fun known => have ⟨z, same⟩ := step.some known known; (same ▸ h z).means known⟩

theorem Tells.exists {a : Nat → Nat} {P : Nat → Prop} (step : Projects 1 a c) (h : ∀ z, Tells (a z) (P z)) :
    Tells c (∃ z, P z) := by
  simp only [tells_truth] at *
  have ⟨_, _⟩ := step
  grind

theorem Tells.forall {a : Nat → Nat} {P : Nat → Prop} (step : Projects 2 a c) (h : ∀ z, Tells (a z) (P z)) :
    Tells c (∀ z, P z) := by
  simp only [tells_truth] at *
  have ⟨_, _⟩ := step
  grind

theorem Tells.exists_alike {P : Int → Prop} (h : ∀ n, Tells c (P n)) : Tells c (∃ n, P n) :=
  tells_truth.2 ⟨fun no ⟨n, p⟩ => (tells_truth.1 (h n)).1 no p, fun yes => ⟨0, (tells_truth.1 (h 0)).2 yes⟩⟩

theorem Tells.forall_alike {P : Int → Prop} (h : ∀ n, Tells c (P n)) : Tells c (∀ n, P n) :=
  tells_truth.2 ⟨fun no p => (tells_truth.1 (h 0)).1 no (p 0), fun yes n => (tells_truth.1 (h n)).2 yes⟩

/-- The integers as two rays, each of which can stand on a track. -/
structure Rays (f g : Nat → Int) : Prop where
  cover : ∀ n, (∃ z, f z = n) ∨ ∃ z, g z = n

theorem Rays.around (origin : Int) : Rays (fun z => origin + z) (fun z => origin - 1 - z) :=
  ⟨fun n => if _ : origin ≤ n then .inl ⟨(n - origin).toNat, by omega⟩ else .inr ⟨(origin - 1 - n).toNat, by omega⟩⟩

theorem Rays.down (origin : Int) : Rays (fun z => origin - z) (fun z => origin + 1 + z) :=
  ⟨fun n => if _ : n ≤ origin then .inl ⟨(origin - n).toNat, by omega⟩ else .inr ⟨(n - origin - 1).toNat, by omega⟩⟩

theorem Rays.signs : Rays (fun z => z) (fun z => -1 - z) := by simpa using around 0

theorem Rays.exists_iff {f g} {P : Int → Prop} (h : Rays f g) : (∃ n, P n) ↔ (∃ z, P (f z)) ∨ ∃ z, P (g z) :=
  ⟨fun ⟨n, p⟩ => (h.cover n).imp (fun ⟨z, same⟩ => ⟨z, same ▸ p⟩) fun ⟨z, same⟩ => ⟨z, same ▸ p⟩,
   fun | .inl ⟨_, p⟩ | .inr ⟨_, p⟩ => ⟨_, p⟩⟩

theorem Rays.forall_iff {f g} {P : Int → Prop} (h : Rays f g) : (∀ n, P n) ↔ (∀ z, P (f z)) ∧ ∀ z, P (g z) :=
  ⟨fun p => ⟨fun _ => p _, fun _ => p _⟩,
   fun p n => (h.cover n).elim (fun ⟨z, same⟩ => same ▸ p.1 z) fun ⟨z, same⟩ => same ▸ p.2 z⟩

/-! Terms with few values. -/

def computes (f : Int → Int → Int) (a b c : Nat) : Bool :=
  Nat.beq c 0 || !Nat.beq a 0 && !Nat.beq b 0 && decide (f (number a) (number b) = number c)

def tests (R : Int → Int → Prop) [∀ s t, Decidable (R s t)] (a b c : Nat) : Bool :=
  Nat.beq c 0 || !Nat.beq a 0 && !Nat.beq b 0 && Nat.beq c (verdict (R (number a) (number b)))

theorem Tells.compute (f : Int → Int → Int) (s t : Int) (step : computes f a b c = true) (first : Tells a s)
    (second : Tells b t) : Tells c (f s t) := by
  simp only [computes, Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, Nat.beq_eq] at step
  rw [tells_number] at *
  grind

theorem Tells.test (R : Int → Int → Prop) [∀ s t, Decidable (R s t)] (s t : Int) (step : tests R a b c = true)
    (first : Tells a s) (second : Tells b t) : Tells c (R s t) := by
  simp only [tests, Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, Nat.beq_eq] at step
  obtain rfl | ⟨⟨left, right⟩, rfl⟩ := step
  · exact .nothing
  · rw [tells_number.1 first left, tells_number.1 second right]
    exact tells_verdict decide_eq_true_iff

/-! Other operators in terms of these. -/

theorem quotient_iff (n d q : Int) (positive : 0 < d) : n / d = q ↔ q * d ≤ n ∧ n < q * d + d :=
  Int.ediv_eq_iff_of_pos positive

theorem min_cases (s t : Int) : min s t = @ite _ (s ≤ t) (Classical.propDecidable _) s t := by split <;> omega
theorem max_cases (s t : Int) : max s t = @ite _ (s ≤ t) (Classical.propDecidable _) t s := by split <;> omega
theorem abs_cases (s : Int) : (s.natAbs : Int) = @ite _ (0 ≤ s) (Classical.propDecidable _) s (-s) := by split <;> omega

end
end Gameproof.Automata
