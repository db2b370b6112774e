import Gameproof.Meaning.Lists
import Gameproof.Theory.Choice

/-! Steps of a proof about lists that hold for any fold. Terms are explicit, so that nothing is left to unification. -/
namespace Gameproof.Fold

theorem transport {α : Type} (motive : α → Prop) {a b : α} (same : a = b) (h : motive a) : motive b := same ▸ h

theorem exists_eq {α : Type} {P Q : α → Prop} (h : ∀ x, P x = Q x) : (∃ x, P x) = ∃ x, Q x := by simp only [h]

theorem forall_eq {α : Type} {P Q : α → Prop} (h : ∀ x, P x = Q x) : (∀ x, P x) = ∀ x, Q x := by simp only [h]

/-- A condition as an integer, which a variable can stand for. -/
theorem as_number (c : Prop) : c = (1 ≤ ite% c (1 : Int) 0) := by by_cases h : c <;> simp [h]

theorem number_nonneg (c : Prop) : 0 ≤ ite% c (1 : Int) 0 := by split <;> omega

theorem branch {β : Type} (read : List Int → β) (c : Prop) (l r : List Int) :
    read (ite% c l r) = ite% c (read l) (read r) := by split <;> rfl

/-! Formulas as disjunctions. -/

theorem implies_cases {a b : Prop} (h : a → b) : ¬ a ∨ b := by grind
theorem iff_cases {a b : Prop} (h : a ↔ b) : (a ∧ b) ∨ (¬ a ∧ ¬ b) := by grind
theorem ite_cases {c a b : Prop} (h : ite% c a b) : (c ∧ a) ∨ (¬ c ∧ b) := by grind
theorem not_and_cases {a b : Prop} (h : ¬ (a ∧ b)) : ¬ a ∨ (a ∧ ¬ b) := by grind
theorem not_iff_cases {a b : Prop} (h : ¬ (a ↔ b)) : (a ∧ ¬ b) ∨ (¬ a ∧ b) := by grind
theorem not_ite_cases {c a b : Prop} (h : ¬ (ite% c a b)) : (c ∧ ¬ a) ∨ (¬ c ∧ ¬ b) := by grind
theorem guarded_cases (c : Prop) {a b : Prop} (h : a ∨ b) : (c → a) ∨ (c ∧ b) := by grind

/-! The shapes of a list. -/

theorem front_cases (h : List Int) : h = [] ∨ ∃ x r, h = [x] ++ r := by cases h <;> simp

theorem back_cases (h : List Int) : h = [] ∨ ∃ l x, h = l ++ [x] := by simpa using h.eq_nil_or_concat

theorem induction (motive : List Int → Prop) (h : List Int) (empty : motive [])
    (longer : ∀ x r, motive r → motive ([x] ++ r)) : motive h := h.rec empty longer

theorem cut_one (h : List Int) (c : Int → Prop) : (∀ x ∈ h, ¬ c x) ∨ ∃ l x r, h = l ++ [x] ++ r ∧ c x := by
  refine Classical.or_iff_not_imp_right.2 fun none x member holds => ?_
  have ⟨l, r, split⟩ := List.append_of_mem member
  exact none ⟨l, x, r, by simpa using split, holds⟩

theorem cut_two (h : List Int) (c : Int → Prop) :
    countIn h c < 2 ∨ ∃ l x m y r, h = l ++ [x] ++ m ++ [y] ++ r ∧ c x ∧ c y := by
  match kept : those h c with
  | [] | [_] => simp [countIn, kept, len]
  | x :: y :: _ =>
    obtain ⟨l, _, rfl, _, first, rest⟩ := List.filter_eq_cons_iff.1 kept
    obtain ⟨m, r, rfl, _, second, _⟩ := List.filter_eq_cons_iff.1 rest
    exact .inr ⟨l, x, m, y, r, by simp, by simpa using first, by simpa using second⟩

/-- Two lists of one length are read along one list of places. -/
theorem zipped (h d : List Int) (same : len h = len d) :
    ∃ z a b : List Int, h = z.map (fun i => nth a i) ∧ d = z.map (fun i => nth b i) := by
  have : h.length = d.length := Int.ofNat_inj.1 same
  refine ⟨(List.range h.length).map Int.ofNat, h, d, ?_, ?_⟩ <;>
    exact List.ext_getElem (by simp [this]) fun i inside _ => by simp [nth, inside]

theorem equal_cons (a b : Int) (l r : List Int) : (a :: l = b :: r) = (a = b ∧ l = r) := List.cons.injEq ..

theorem equal_nil (l : List Int) : (l = []) = (len l < 1) := by
  cases l <;> simp [len] <;> omega

theorem equal_folds (l r : List Int) : (l = r) = (1 ≤ ite% (l = r) (1 : Int) 0 ∧ len l = len r ∧ l.sum = r.sum) := by
  by_cases h : l = r <;> simp [h]

/-! A member is brought to the front. -/

section
variable (l r : List Int) (x : Int) (rest : List Int)

theorem perm_left (h : l.Perm (x :: rest)) : (l ++ r).Perm (x :: (rest ++ r)) := h.append_right r

theorem perm_right (h : r.Perm (x :: rest)) : (l ++ r).Perm (x :: (l ++ rest)) :=
  (h.append_left l).trans List.perm_middle

theorem perm_last (h : r.Perm [x]) : (l ++ r).Perm (x :: l) := by simpa using perm_right l r x [] h

theorem perm_sorted : (sorted l).Perm l := by
  induction l with
  | nil => exact .nil
  | cons x l ih =>
    have parts := List.filter_append_perm (· < x) (sorted l)
    simp only [← decide_not, Int.not_lt] at parts
    exact List.perm_middle.trans ((parts.trans ih).cons x)

end

/-! Lists as maps of another. -/

section
variable (f g : Int → Int) (z : List Int) {l r : List Int}

theorem as_map : z = z.map fun x => x := (List.map_id' z).symm

theorem map_of_map (h : l = z.map g) : l.map f = z.map fun x => f (g x) := h ▸ List.map_map

theorem add_maps (left : l = z.map f) (right : r = z.map g) : addLists l r = z.map fun x => f x + g x := by
  simp [addLists, left, right]

theorem sub_maps (left : l = z.map f) (right : r = z.map g) : subLists l r = z.map fun x => f x - g x := by
  simp [subLists, left, right]

end
end Gameproof.Fold
