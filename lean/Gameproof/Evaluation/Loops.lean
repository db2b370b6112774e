import Gameproof.Evaluation.Terms

/-! Programs for quantifiers and for the moves of a game. A variable takes each member of a list of candidates, which
must *cover* all values that matter. Lists are made only as far as they are read. -/
namespace Gameproof.Eval
noncomputable section
variable {α β : Type}

/-! Candidates. -/

/-- From `p - n` up to `q - m`. -/
def upward (p n q m : Nat) : List Int :=
  Nat.rec [] (fun i rest => difference q (m.add i) :: rest) ((q.add n).succ.sub (p.add m))

def downward (p n q m : Nat) : List Int :=
  Nat.rec [] (fun i rest => difference (p.add i) n :: rest) ((q.add n).succ.sub (p.add m))

def append (l r : List α) : List α := List.rec r (fun x _ rest => x :: rest) l

theorem append_eq (l r : List α) : append l r = l ++ r := by
  induction l with
  | nil => rfl
  | cons x _ ih => exact congrArg (x :: ·) ih

theorem mem_countdown {f : Nat → α} {x : α} {count : Nat} :
    x ∈ (Nat.rec [] (fun i rest => f i :: rest) count : List α) ↔ ∃ i < count, x = f i := by
  induction count with
  | zero => exact iff_of_false List.not_mem_nil nofun
  | succ k ih => exact List.mem_cons.trans (by rw [ih, Nat.exists_lt_succ_right, or_comm])

section
variable {low high x : Int} {p n q m : Nat} (first : Is low p n) (last : Is high q m) (h : low ≤ x) (k : x ≤ high)
include first last h k

theorem mem_upward : x ∈ upward p n q m := by
  have := first.eq
  have := last.eq
  exact mem_countdown.2 ⟨(high - x).toNat, by primitives, by rw [difference_eq]; primitives⟩

theorem mem_downward : x ∈ downward p n q m := by
  have := first.eq
  have := last.eq
  exact mem_countdown.2 ⟨(x - low).toNat, by primitives, by rw [difference_eq]; primitives⟩

end

theorem cons_eq {x z : α} {l A : List α} (first : x = z) (rest : l = A) : x :: l = z :: A := first ▸ rest ▸ rfl

theorem mem_single {x t z : α} (h : x = t) (value : t = z) : x ∈ [z] := List.mem_singleton.2 (h.trans value)
theorem mem_same {x : α} {l A : List α} (h : x ∈ l) (value : l = A) : x ∈ A := value ▸ h

theorem mem_either {x : α} {A B : List α} {P Q : Prop} (h : P ∨ Q) (left : P → x ∈ A) (right : Q → x ∈ B) :
    x ∈ append A B :=
  append_eq A B ▸ List.mem_append.2 (h.imp left right)

/-! Ways to take a fact apart, on the way to a cover. -/

section
variable {P Q R : Prop}
open Classical

theorem not_and (h : ¬ (P ∧ Q)) : ¬ P ∨ ¬ Q := not_and_iff_not_or_not.1 h
theorem not_or (h : ¬ (P ∨ Q)) : ¬ P ∧ ¬ Q := _root_.not_or.1 h
theorem not_implies (h : ¬ (P → Q)) : P ∧ ¬ Q := not_imp.1 h
theorem not_not (h : ¬ ¬ P) : P := byContradiction h
theorem not_forall {S : α → Prop} (h : ¬ ∀ x, S x) : ∃ x, ¬ S x := Classical.not_forall.1 h
theorem of_implies (h : P → Q) : ¬ P ∨ Q := Decidable.imp_iff_not_or.1 h
theorem of_if (h : ite% P Q R) : (P ∧ Q) ∨ (¬ P ∧ R) := by by_cases c : P <;> simpa [c] using h

end

/-! Quantifiers. -/

def every (l : List α) (f : α → Nat) : Nat := List.rec 0 (fun x _ rest => andThen (f x) rest) l
def anyOf (l : List α) (f : α → Nat) : Nat := List.rec 1 (fun x _ rest => orElse (f x) rest) l

theorem every_eq_zero {l : List α} {f : α → Nat} : every l f = 0 ↔ ∀ x ∈ l, f x = 0 := by
  induction l with
  | nil => simp [every]
  | cons x _ ih => exact andThen_eq_zero.trans ((and_congr_right' ih).trans (by simp))

theorem anyOf_eq_zero {l : List α} {f : α → Nat} : anyOf l f = 0 ↔ ∃ x ∈ l, f x = 0 := by
  induction l with
  | nil => simp [anyOf]
  | cons x _ ih => exact orElse_eq_zero.trans ((or_congr_right ih).trans (by simp))

namespace Tests
variable {S : α → Prop} {f : α → Nat} {l A : List α} (body : ∀ x, Tests (S x) (f x))
include body

theorem forall_mem (value : l = A) : Tests (∀ x ∈ l, S x) (every A f) :=
  ⟨by simp only [every_eq_zero, value, (body _).iff]⟩

theorem exists_mem (value : l = A) : Tests (∃ x ∈ l, S x) (anyOf A f) :=
  ⟨by simp only [anyOf_eq_zero, value, (body _).iff]⟩

theorem forall_covered (cover : ∀ x, ¬ S x → x ∈ A) : Tests (∀ x, S x) (every A f) :=
  of_iff ⟨fun h x _ => h x, fun h x => not_not fun k => k (h x (cover x k))⟩ (forall_mem body rfl)

theorem exists_covered (cover : ∀ x, S x → x ∈ A) : Tests (∃ x, S x) (anyOf A f) :=
  of_iff (exists_congr fun x => (and_iff_right_of_imp (cover x)).symm) (exists_mem body rfl)

/-! Without a cover, a list of witnesses still gives one of the two answers. -/

theorem forall_witnessed : Tests (∀ x, S x) (andThen (every A f) (defect (∀ x, S x))) :=
  of_iff (and_iff_right_of_imp fun h x _ => h x).symm ((forall_mem body rfl).and fun _ => unknown _)

theorem exists_witnessed : Tests (∃ x, S x) (orElse (anyOf A f) (defect (∃ x, S x))) :=
  of_iff (or_iff_right_of_imp (Exists.imp fun _ => And.right)).symm ((exists_mem body rfl).or fun _ => unknown _)

end Tests

/-- `S` holds from some number on. That is how a range is shown to be finite. -/
structure Eventually (S : Int → Prop) : Prop where
  start : ∃ first, ∀ b, first ≤ b → S b

namespace Eventually
variable {S T : Int → Prop} {P : Prop} {R : α → Int → Prop}

theorem witness (h : Eventually S) : ∃ b, S b := h.start.imp fun b h => h b (Int.le_refl b)
theorem le (t : Int) : Eventually fun b => t ≤ b := ⟨t, fun _ => id⟩

theorem and (x : Eventually S) (y : Eventually T) : Eventually fun b => S b ∧ T b :=
  have ⟨⟨s, left⟩, t, right⟩ := And.intro x.start y.start
  ⟨max s t, fun b _ => ⟨left b (by omega), right b (by omega)⟩⟩

theorem implies (h : Eventually S) : Eventually fun b => P → S b := ⟨h.start.imp fun _ h b large _ => h b large⟩

theorem forall_mem {l : List α} (h : ∀ x, Eventually (R x)) : Eventually fun b => ∀ x ∈ l, R x b := by
  induction l with
  | nil => exact ⟨0, fun _ _ => nofun⟩
  | cons x _ ih => simpa only [List.forall_mem_cons] using (h x).and ih

theorem forall_covered {A : List α} (h : ∀ x, Eventually (R x)) (cover : ∀ b x, ¬ R x b → x ∈ A) :
    Eventually fun b => ∀ x, R x b :=
  ⟨(forall_mem h).start.imp fun _ all b large x => not_not fun k => k (all b large x (cover b x k))⟩

end Eventually

/-! Moves. -/

/-- `g` puts `q` in front of a list just if `S` holds. -/
structure Adds (q : α) (S : Prop) (g : List α → List α) : Prop where
  iff : ∀ rest, q ∈ g rest ↔ S ∨ q ∈ rest

def provided (d : Nat) (g : List α → List α) (rest : List α) : List α := Nat.rec (g rest) (fun _ _ => rest) d
def both (g h : List α → List α) (rest : List α) : List α := g (h rest)
def each (A : List β) (g : β → List α → List α) (rest : List α) : List α := List.rec rest (fun x _ later => g x later) A

namespace Adds
variable {q t z : α} {P Q S T : Prop} {g h : List α → List α} {d : Nat}

theorem mem (x : Adds q S g) (same : T ↔ S) : q ∈ g [] ↔ T := by simp [x.iff, same]
theorem nothing : Adds q False id := ⟨by simp⟩
theorem target (value : t = z) : Adds q (q = t) (List.cons z) := ⟨fun _ => value ▸ List.mem_cons⟩
theorem regroup (x : Adds q ((P ∧ Q) ∧ S) g) : Adds q (P ∧ Q ∧ S) g := propext and_assoc ▸ x

theorem or (x : Adds q S g) (y : Adds q T h) : Adds q (S ∨ T) (both g h) :=
  ⟨fun _ => by rw [both, x.iff, y.iff, or_assoc]⟩

theorem guard (x : Tests P d) (y : P → Adds q S g) : Adds q (P ∧ S) (provided d g) := by
  refine ⟨fun rest => ?_⟩
  cases d with
  | zero => exact ((y (x.holds rfl)).iff rest).trans (by simp [x.holds rfl])
  | succ _ => simp [provided, x.fails nofun]

theorem parameter {S : β → Prop} {A : List β} {g : β → List α → List α} (body : ∀ x, Adds q (S x) (g x))
    (cover : ∀ x, S x → x ∈ A) : Adds q (∃ x, S x) (each A g) := by
  refine ⟨fun rest => .trans ?_ (or_congr_left (exists_congr fun x => and_iff_right_of_imp (cover x)))⟩
  clear cover
  induction A with
  | nil => simp [each]
  | cons x _ ih => exact ((body x).iff _).trans ((or_congr_right ih).trans (by simp [or_assoc]))

end Adds

theorem legal_iff {move : α → Prop} {q : α} (Q : α → Prop) (same : ∀ t, Q t ↔ t = q) : move q ↔ ∃ t, move t ∧ Q t := by
  simp [same]

theorem pair_eq {t : α × β} {a : α} {b : β} {Q : Prop} (h : Q ↔ t.2 = b) : t.1 = a ∧ Q ↔ t = (a, b) :=
  (and_congr_right' h).trans (Prod.ext_iff (y := (a, b))).symm

/-- `l` holds just what `view` makes of each option of `p`. -/
def Options {P : Type} (move : P → Prop) (view : P → α) (l : List α) : Prop := ∀ v, v ∈ l ↔ ∃ q, move q ∧ v = view q

namespace Options
variable {P : Type} {move : P → Prop} {view : P → α} {l : List α} (options : Options move view l)
include options

theorem every {f : α → Nat} (h : every l f = 0) (q : P) (m : move q) : f (view q) = 0 :=
  every_eq_zero.1 h _ ((options _).2 ⟨q, m, rfl⟩)

theorem anyOf {f : α → Nat} (h : anyOf l f = 0) : ∃ q, move q ∧ f (view q) = 0 :=
  have ⟨v, member, zero⟩ := anyOf_eq_zero.1 h
  have ⟨q, m, same⟩ := (options v).1 member
  ⟨q, m, same ▸ zero⟩

end Options

def ifEmpty (l : List α) (yes no : Nat) : Nat := List.rec yes (fun _ _ _ => no) l

theorem Options.ifEmpty {P : Type} {move : P → Prop} {view : P → α} {l : List α} {yes no : Nat}
    (options : Options move view l) (h : ifEmpty l yes no = 0) :
    ((∀ q, ¬ move q) ∧ yes = 0) ∨ ((∃ q, move q) ∧ no = 0) := by
  cases l with
  | nil => exact .inl ⟨fun q m => List.not_mem_nil ((options _).2 ⟨q, m, rfl⟩), h⟩
  | cons v _ => exact .inr ⟨((options v).1 List.mem_cons_self).imp fun _ => And.left, h⟩

end
end Gameproof.Eval
