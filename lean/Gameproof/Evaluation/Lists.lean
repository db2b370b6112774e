import Gameproof.Evaluation.Loops
import Gameproof.Meaning.Lists

/-! Programs for lists, and covers from facts about lists. -/
namespace Gameproof.Eval
noncomputable section
variable {l r A B K d : List Int} {x z i : Int}

theorem concat_eq (left : l = A) (right : r = B) : l ++ r = append A B := by rw [append_eq, left, right]
theorem IsNat.len (value : l = A) : IsNat (len l) A.length := ⟨value ▸ rfl⟩

def differ (x z : Int) : Nat := ((above x).add (below z)).xor ((above z).add (below x))

theorem differ_eq_zero : differ x z = 0 ↔ x = z := ((Is.of_whole rfl).equal (.of_whole rfl)).iff.symm

def mismatch (l : List Int) : List Int → Nat :=
  List.rec (ifEmpty · 0 1) (fun x _ rest r => List.rec 1 (fun z others _ => andThen (differ x z) (rest others)) r) l

theorem Tests.lists_equal (left : l = A) (right : r = B) : Tests (l = r) (mismatch A B) := by
  subst left right
  constructor
  induction l generalizing r with
  | nil => cases r <;> simp [mismatch, ifEmpty]
  | cons x _ ih =>
    cases r with
    | nil => simp [mismatch]
    | cons z _ => exact List.cons_eq_cons.trans ((and_congr differ_eq_zero.symm ih).trans andThen_eq_zero.symm)

theorem Tests.member (subject : x = z) (value : l = A) : Tests (x ∈ l) (anyOf A (differ z)) :=
  ⟨by simp [anyOf_eq_zero, differ_eq_zero, subject, value]⟩

def firstMissing (l : List Int) : Int :=
  (((List.range (l.length + 1)).find? fun n => anyOf l (differ (.ofNat n)) != 0).map Int.ofNat).getD (mex l)

theorem mex_eq (value : l = A) : mex l = firstMissing A := by
  subst value
  unfold firstMissing
  cases h : List.find? _ _ with
  | none => rfl
  | some n =>
    have ⟨missing, _, present⟩ := List.find?_range_eq_some.1 h
    simp [anyOf_eq_zero, differ_eq_zero] at missing present
    have least : IsLeast (fun v => 0 ≤ v ∧ v ∉ l) n := ⟨⟨by omega, by grind⟩, fun v ⟨_, absent⟩ => by
      have := present v.toNat; grind⟩
    exact (the_spec ⟨_, least⟩).unique least

/-! Facts about members. -/

theorem nth_mem (l : List Int) (natural : 0 ≤ i) (small : i < len l) : nth l i ∈ l := by
  have inside : i.toNat < l.length := by have : i < l.length := small; omega
  simp [nth, inside]

theorem between_extremes (h : x ∈ l) : minOf l ≤ x ∧ x ≤ maxOf l := by
  obtain _ | ⟨first, others⟩ := l
  · cases h
  · exact ⟨((List.min?_eq_some_iff (xs := first :: others)).1 rfl).2 x h,
      ((List.max?_eq_some_iff (xs := first :: others)).1 rfl).2 x h⟩

theorem forall_append {S : Int → Prop} (h : ∀ x ∈ l ++ r, S x) : (∀ x ∈ l, S x) ∧ ∀ x ∈ r, S x :=
  List.forall_mem_append.1 h

theorem forall_cons {S : Int → Prop} (h : ∀ x ∈ z :: l, S x) : S z ∧ ∀ x ∈ l, S x := List.forall_mem_cons.1 h

theorem forall_map {S : Int → Prop} {f : Int → Int} (h : ∀ x ∈ l.map f, S x) : ∀ x ∈ l, S (f x) :=
  List.forall_mem_map.1 h

theorem difference_mem (l d : List Int) (natural : 0 ≤ i) (small : i < len d) (longer : len d ≤ len l) :
    nth l i - nth d i ∈ subLists l d := by
  have inside : i.toNat < d.length ∧ i.toNat < l.length := by simp only [len] at small longer; omega
  exact List.mem_of_getElem? (i := i.toNat) (by simp [nth, subLists, List.getElem?_zipWith, inside])

/-- A property of the member at each place. -/
theorem forall_places {S : Int → Prop} (h : ∀ i, 0 ≤ i → i < len l → S (nth l i)) : ∀ x ∈ l, S x := fun x member => by
  obtain ⟨i, small, rfl⟩ := List.getElem_of_mem member
  simpa [nth, small] using h i (by omega) (Int.ofNat_lt.2 small)

theorem weight_eq (natural : ∀ x ∈ l, 0 ≤ x) : ((l.map above).sum : Nat) = l.sum := by
  induction l with
  | nil => rfl
  | cons x _ ih =>
    have ⟨_, rest⟩ := forall_cons natural
    have := ih rest
    simp only [List.map_cons, List.sum_cons, above_eq x]; omega

theorem le_sum (natural : ∀ x ∈ l, 0 ≤ x) (h : z ∈ l) : z ≤ l.sum := by
  induction h with
  | head => have := weight_eq (forall_cons natural).2; rw [List.sum_cons]; omega
  | tail _ _ ih => have ⟨_, rest⟩ := forall_cons natural; have := ih rest; rw [List.sum_cons]; omega

theorem len_le_sum (positive : ∀ x ∈ l, 1 ≤ x) : len l ≤ l.sum := by
  induction l with
  | nil => exact Int.le_refl 0
  | cons x _ ih =>
    have ⟨_, rest⟩ := forall_cons positive
    have := ih rest
    simp only [len, List.length_cons, List.sum_cons] at *; omega

/-! Patterns. -/

/-- `A` stands in `K` from place `i` on, and reaches its end if it is `last`. -/
def Occurs (K : List Int) (i : Int) (A : List Int) (last : Bool) : Prop :=
  ∃ before after, K = before ++ (A ++ after) ∧ i = before.length ∧ (last → after = [])

def prefixes (l : List Int) : List (List Int) := (List.range (l.length + 1)).map l.take
def suffixes (l : List Int) : List (List Int) := (List.range (l.length + 1)).map l.drop

namespace Occurs
variable {last : Bool}

theorem whole (h : K = A) : Occurs K 0 A true := ⟨[], [], by simpa, rfl, fun _ => rfl⟩

theorem left : Occurs K i (A ++ B) last → Occurs K i A false
  | ⟨before, after, h, place, _⟩ => ⟨before, B ++ after, by simpa using h, place, nofun⟩

theorem right : Occurs K i (A ++ B) last → Occurs K (i + len A) B last
  | ⟨before, after, h, place, ends⟩ => ⟨before ++ A, after, by simpa using h, by simp [place, len], ends⟩

theorem tail (h : Occurs K i (x :: A) last) : Occurs K (i + 1) A last := right (A := [x]) h

theorem head : Occurs K i (x :: A) last → x = nth K i ∧ x ∈ K
  | ⟨_, _, h, place, _⟩ => by simp [h, place, nth]

theorem rest (h : Occurs K i A true) (value : K = l) (place : i = z) : A ∈ [l.drop z.toNat] := by
  obtain ⟨_, _, h, first, ends⟩ := h
  simp [← value, ← place, h, first, ends rfl]

theorem start (h : Occurs K i A last) (value : K = l) (place : i = z) : A ∈ prefixes (l.drop z.toNat) := by
  obtain ⟨_, _, h, first, _⟩ := h
  exact List.mem_map.2 ⟨A.length, by simp [← value, ← place, h, first]; omega, by simp [← value, ← place, h, first]⟩

theorem anywhere (h : Occurs K i A last) (value : K = l) : A ∈ (suffixes l).flatMap prefixes := by
  refine List.mem_flatMap.2 ⟨_, List.mem_map.2 ⟨i.toNat, ?_, rfl⟩, h.start value rfl⟩
  obtain ⟨_, _, h, first, _⟩ := h
  simp [← value, h, first]; omega

end Occurs

/-! Lists of bounded length, with candidates for each place. -/

/-- Those of a length from `fewest` to `most`, from this place on, that weigh at most `total`. -/
def fitting (members : Int → List Int) (weight : Int → Nat) : (most place fewest total : Nat) → List (List Int)
  | 0, _, _, _ => [[]]
  | most + 1, place, fewest, total => append (pick fewest [[]] []) <| (members (.ofNat place)).flatMap fun x =>
    pick ((weight x).sub total)
      ((fitting members weight most place.succ fewest.pred (total.sub (weight x))).map (x :: ·)) []

theorem mem_fitting {members : Int → List Int} {weight : Int → Nat} {most place fewest total : Nat}
    (each : ∀ (i : Nat) x, d[i]? = some x → x ∈ members (.ofNat (i + place))) (long : fewest ≤ d.length)
    (short : d.length ≤ most) (light : (d.map weight).sum ≤ total) :
    d ∈ fitting members weight most place fewest total := by
  induction d generalizing most place fewest total with
  | nil => cases most <;> simp_all [fitting, append_eq, pick_eq]
  | cons x others ih =>
    simp only [List.length_cons, List.map_cons, List.sum_cons] at long short light
    obtain _ | most := most
    · omega
    rw [fitting, append_eq]
    refine List.mem_append_right _ (List.mem_flatMap.2 ⟨x, Nat.zero_add place ▸ each 0 x rfl, ?_⟩)
    rw [pick_eq, if_pos (by primitives)]
    refine List.mem_map_of_mem (ih (fun i y h => ?_) (Nat.pred_le_iff.2 long) (by omega) (by primitives))
    exact (Nat.succ_add_eq_add_succ i place) ▸ each (i + 1) y h

section
variable {members : Int → List Int} {low high fewest most : Int}
  (each : ∀ i, 0 ≤ i → i < len d → nth d i ∈ members i) (long : low ≤ len d) (short : len d ≤ high)
  (first : low = fewest) (last : high = most)
include each long short first last

private theorem mem_weighed {weight : Int → Nat} {total : Nat} (light : (d.map weight).sum ≤ total) :
    d ∈ fitting members weight most.toNat 0 fewest.toNat total := by
  simp only [len] at *
  refine mem_fitting (fun i x h => ?_) (by omega) (by omega) light
  have ⟨small, _⟩ := List.getElem?_eq_some_iff.1 h
  simpa [nth, h] using each i (by omega) (by omega)

theorem mem_bounded : d ∈ fitting members (fun _ => 0) most.toNat 0 fewest.toNat 0 :=
  mem_weighed each long short first last (by simp [List.map_const'])

theorem mem_summing {bound total : Int} (natural : ∀ x ∈ d, 0 ≤ x) (light : d.sum ≤ bound) (value : bound = total) :
    d ∈ fitting members above most.toNat 0 fewest.toNat total.toNat :=
  mem_weighed each long short first last (by have := weight_eq natural; omega)

end
end
end Gameproof.Eval
