import Gameproof.Meaning.Arithmetic
import Gameproof.Theory.Choice

/-! Programs that the kernel runs, and what they compute. Each operator has a lemma here, so the proof that a program
computes a term has the shape of that term.

The kernel does a primitive such as `Nat.add` in a twentieth of the time of a case distinction. So an integer is held as
the difference of two natural numbers, and a truth value as a number that is 0 just if it is true. -/
namespace Gameproof.Eval
noncomputable section

structure IsNat (t : Int) (p : Nat) : Prop where eq : t = p
structure Is (t : Int) (p n : Nat) : Prop where eq : t = p - n
structure Tests (P : Prop) (d : Nat) : Prop where iff : P ↔ d = 0

/-- Arithmetic on the primitives. -/
scoped macro "primitives" : tactic => `(tactic| (simp only [Nat.add_eq, Nat.sub_eq, Nat.succ_eq_add_one] <;> omega))

def above (z : Int) : Nat := Int.rec (fun n => n) (fun _ => 0) z
def below (z : Int) : Nat := Int.rec (fun _ => 0) Nat.succ z
def difference (p n : Nat) : Int := Nat.rec (.ofNat (p.sub n)) (fun k _ => .negSucc k) (n.sub p)
def least (a b : Nat) : Nat := a.sub (a.sub b)
def greatest (a b : Nat) : Nat := a.add (b.sub a)
def distance (a b : Nat) : Nat := (a.sub b).add (b.sub a)
def pick {α : Type} (d : Nat) (yes no : α) : α := Nat.rec yes (fun _ _ => no) d
def andThen (d e : Nat) : Nat := Nat.rec e (fun _ _ => 1) d
def orElse (d e : Nat) : Nat := Nat.rec 0 (fun _ _ => e) d
def decided (P : Prop) (_ : Decidable P) : Nat := if P then 0 else 1
/-- The kernel gets stuck on this. It stands where a program is right by fiat, because it never goes there. -/
def defect (P : Prop) : Nat := ite% P 0 1

variable {a b z : Int} {p n q m d e : Nat} {P Q : Prop}

theorem above_eq (z : Int) : above z = z.toNat := by cases z <;> rfl
theorem below_eq (z : Int) : below z = (-z).toNat := by rcases z with (_ | _) | _ <;> rfl

theorem difference_eq (p n : Nat) : difference p n = p - n := by
  unfold difference
  cases h : n.sub p with
  | zero => show ((p - n : Nat) : Int) = _; have : n - p = 0 := h; omega
  | succ k => show Int.negSucc k = _; have : n - p = k + 1 := h; omega

theorem pick_eq {α : Type} (d : Nat) (yes no : α) : pick d yes no = if d = 0 then yes else no := by cases d <;> rfl

theorem andThen_eq_zero : andThen d e = 0 ↔ d = 0 ∧ e = 0 := by
  rw [show andThen d e = pick d e 1 from rfl, pick_eq]; split <;> simp [*]

theorem orElse_eq_zero : orElse d e = 0 ↔ d = 0 ∨ e = 0 := by
  rw [show orElse d e = pick d 0 e from rfl, pick_eq]; split <;> simp [*]

theorem xor_eq_zero : Nat.xor p q = 0 ↔ p = q := by
  refine ⟨fun (h : p ^^^ q = 0) => ?_, fun h => h ▸ Nat.xor_self p⟩
  simpa [Nat.xor_assoc] using congrArg (· ^^^ q) h

namespace IsNat

theorem number (n : Nat) : IsNat (OfNat.ofNat n) n := ⟨rfl⟩
theorem is (h : IsNat a p) : Is a p (nat_lit 0) := ⟨h.eq.trans (Int.sub_zero _).symm⟩
theorem whole (h : IsNat a p) : a = Int.ofNat p := h.eq
theorem of_is (h : Is a p n) (natural : 0 ≤ a) : IsNat a (p.sub n) := ⟨by have := h.eq; primitives⟩
theorem of_whole (h : a = z) (natural : 0 ≤ a) : IsNat a (above z) := ⟨by rw [above_eq]; omega⟩

variable (x : IsNat a p) (y : IsNat b q)
include x

theorem power {k : Nat} : IsNat (a ^ k) (p.pow k) := ⟨x.eq ▸ (Int.natCast_pow ..).symm⟩

include y

theorem add : IsNat (a + b) (p.add q) := ⟨x.eq ▸ y.eq ▸ rfl⟩
theorem mul : IsNat (a * b) (p.mul q) := ⟨x.eq ▸ y.eq ▸ rfl⟩
theorem div : IsNat (a / b) (p.div q) := ⟨x.eq ▸ y.eq ▸ rfl⟩
theorem mod : IsNat (a % b) (p.mod q) := ⟨x.eq ▸ y.eq ▸ rfl⟩
theorem xor : IsNat (a ⊻ b) (p.xor q) := ⟨x.eq ▸ y.eq ▸ rfl⟩
theorem pow : IsNat (Gameproof.pow a b) (p.pow q) := y.eq ▸ x.power
theorem min : IsNat (min a b) (least p q) := ⟨by rw [x.eq, y.eq, least]; primitives⟩
theorem max : IsNat (max a b) (greatest p q) := ⟨by rw [x.eq, y.eq, greatest]; primitives⟩

end IsNat

namespace Is

theorem of_whole (h : a = z) : Is a (above z) (below z) := ⟨by rw [above_eq, below_eq]; omega⟩

variable (x : Is a p n)
include x

theorem whole : a = difference p n := x.eq.trans (difference_eq ..).symm
theorem neg : Is (-a) n p := ⟨by have := x.eq; omega⟩
theorem abs : IsNat (a.natAbs : Nat) (distance p n) := ⟨by rw [x.eq, distance]; primitives⟩
theorem add (y : Is b q m) : Is (a + b) (p.add q) (n.add m) := ⟨by rw [x.eq, y.eq]; primitives⟩
theorem sub (y : Is b q m) : Is (a - b) (p.add m) (n.add q) := x.add y.neg
theorem scale (y : IsNat b q) : Is (a * b) (p.mul q) (n.mul q) := ⟨x.eq ▸ y.eq ▸ Int.sub_mul ..⟩
theorem scale_left (y : IsNat b q) : Is (b * a) (p.mul q) (n.mul q) := Int.mul_comm a b ▸ x.scale y

theorem min (y : Is b q m) : Is (min a b) (least (p.add m) (q.add n)) (n.add m) :=
  ⟨by rw [x.eq, y.eq, least]; primitives⟩

theorem max (y : Is b q m) : Is (max a b) (greatest (p.add m) (q.add n)) (n.add m) :=
  ⟨by rw [x.eq, y.eq, greatest]; primitives⟩

private theorem raised (k : Nat) : a = (p + n * k : Nat) - n * (k + 1 : Nat) := by
  simp only [x.eq, Int.natCast_add, Int.natCast_mul, Int.mul_add]; omega

/-- By the number `k + 1`. -/
theorem div {k : Nat} (y : IsNat b q) (next : q = k.succ) : Is (a / b) ((p.add (n.mul k)).div q) n :=
  ⟨by rw [x.raised k, y.eq, next]; exact Int.sub_mul_ediv_right _ _ (by omega)⟩

theorem mod {k : Nat} (y : IsNat b q) (next : q = k.succ) : IsNat (a % b) ((p.add (n.mul k)).mod q) :=
  ⟨by rw [x.raised k, y.eq, next]; exact Int.sub_mul_emod_self_right ..⟩

theorem le (y : Is b q m) : Tests (a ≤ b) ((p.add m).sub (q.add n)) := ⟨by rw [x.eq, y.eq]; primitives⟩

/-- Not with `Nat.succ`, under which Lean's unifier does arithmetic of its own. -/
theorem lt (y : Is b q m) : Tests (a < b) ((Nat.add (nat_lit 1) (p.add m)).sub (q.add n)) :=
  ⟨by rw [x.eq, y.eq]; primitives⟩

theorem equal (y : Is b q m) : Tests (a = b) ((p.add m).xor (q.add n)) :=
  ⟨by rw [x.eq, y.eq, xor_eq_zero]; primitives⟩

end Is

namespace Tests

theorem holds (h : Tests P d) (zero : d = 0) : P := h.iff.2 zero
theorem fails (h : Tests P d) (positive : d ≠ 0) : ¬ P := mt h.iff.1 positive

theorem proved (h : P) : Tests P (nat_lit 0) := ⟨iff_of_true h rfl⟩
theorem never : Tests False (nat_lit 1) := ⟨iff_of_false id nofun⟩
theorem unknown (P : Prop) : Tests P (defect P) := ⟨by by_cases h : P <;> simp [defect, h]⟩
theorem of_iff (same : P ↔ Q) (h : Tests Q d) : Tests P d := ⟨same.trans h.iff⟩
theorem decided {way : Decidable Q} (same : P = Q) : Tests P (decided Q way) := ⟨by simp [Eval.decided, same]⟩
theorem not (h : Tests P d) : Tests (¬ P) (Nat.sub (nat_lit 1) d) := ⟨by rw [h.iff]; show _ ↔ 1 - d = 0; omega⟩

/-! The second part of a connective is run only where it is reached. -/

theorem and (x : Tests P d) (y : P → Tests Q e) : Tests (P ∧ Q) (andThen d e) :=
  ⟨by rw [andThen_eq_zero, ← x.iff]; exact and_congr_right fun h => (y h).iff⟩

theorem or (x : Tests P d) (y : ¬ P → Tests Q e) : Tests (P ∨ Q) (orElse d e) :=
  ⟨by rw [orElse_eq_zero, ← x.iff]; by_cases h : P; simp [h]; rw [(y h).iff]⟩

theorem implies (x : Tests P d) (y : P → Tests Q e) : Tests (P → Q) (orElse (Nat.sub (nat_lit 1) d) e) :=
  of_iff (open Classical in Decidable.imp_iff_not_or) (x.not.or fun h => y (Classical.not_not.1 h))

/-! These run it anyway, which is quicker if it is only arithmetic. -/

theorem and_eager (x : Tests P d) (y : P → Tests Q e) : Tests (P ∧ Q) (d.add e) :=
  ⟨(x.and y).iff.trans (andThen_eq_zero.trans Nat.add_eq_zero_iff.symm)⟩

theorem or_eager (x : Tests P d) (y : ¬ P → Tests Q e) : Tests (P ∨ Q) (d.mul e) :=
  ⟨(x.or y).iff.trans (orElse_eq_zero.trans Nat.mul_eq_zero.symm)⟩

theorem implies_eager (x : Tests P d) (y : P → Tests Q e) : Tests (P → Q) ((Nat.sub (nat_lit 1) d).mul e) :=
  ⟨(x.implies y).iff.trans (orElse_eq_zero.trans Nat.mul_eq_zero.symm)⟩

theorem same (x : Tests P d) (y : Tests Q e) : Tests (P ↔ Q) ((Nat.sub (nat_lit 1) d).xor (Nat.sub (nat_lit 1) e)) :=
  ⟨by rw [x.iff, y.iff, xor_eq_zero]; show _ ↔ 1 - d = 1 - e; omega⟩

/-- An `if`, for any relation between terms and programs. -/
theorem cases {α β : Type} (R : α → β → Prop) {s t : α} {u v : β} (x : Tests P d) (yes : P → R s u) (no : ¬ P → R t v) :
    R (ite% P s t) (pick d u v) := by
  rw [pick_eq]
  by_cases h : P
  · rw [if_pos h, if_pos (x.iff.1 h)]; exact yes h
  · rw [if_neg h, if_neg (mt x.iff.2 h)]; exact no h

end Tests
end
end Gameproof.Eval
