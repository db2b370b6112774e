import Gameproof.Theory.Finite

/-! What Z3 is told of counts and sums. A hypothesis `v = sumOver S t` lets one theorem serve for both. -/
namespace Gameproof.Replay
variable {α : Type} {v w : Int}

private theorem solutions_spec {S : α → Prop} (finite : Finitely S) :
    (solutions S).Nodup ∧ ∀ x, x ∈ solutions S ↔ S x := by
  refine the_spec (property := fun l : List α => l.Nodup ∧ ∀ x, x ∈ l ↔ S x) ?_
  obtain ⟨members, all⟩ := finite
  suffices ∃ l : List α, l.Nodup ∧ ∀ x, x ∈ l ↔ x ∈ members ∧ S x from
    this.imp fun _ h => ⟨h.1, fun x => (h.2 x).trans (and_iff_right_of_imp (all x))⟩
  clear all
  induction members with
  | nil => exact ⟨[], by simp⟩
  | cons a others ih =>
    obtain ⟨l, distinct, same⟩ := ih
    by_cases new : S a ∧ a ∉ l
    · exact ⟨a :: l, List.nodup_cons.2 ⟨new.2, distinct⟩, by grind⟩
    · exact ⟨l, distinct, by grind⟩

private theorem sumOver_eq {S : α → Prop} (t : α → Int) {l : List α} (distinct : l.Nodup) (same : ∀ x, x ∈ l ↔ S x) :
    sumOver S t = (l.map t).sum :=
  have ⟨own, members⟩ := solutions_spec ⟨l, fun x => (same x).2⟩
  have perm := (List.perm_ext_iff_of_nodup own distinct).2 fun x => (members x).trans (same x).symm
  (perm.map t).foldr_eq' (f := (· + ·)) (fun x _ y _ z => Int.add_left_comm y x z) 0

theorem count_is_sum (S : α → Prop) : count S = sumOver S fun _ => 1 := by
  rw [count, sumOver]
  induction solutions S with
  | nil => rfl
  | cons _ _ ih => rw [List.map_cons, List.sum_cons, ← ih, List.length_cons]; omega

theorem sum_is_sum (S : α → Prop) (t : α → Int) : sumOver S t = sumOver S t := rfl

theorem sum_congr {S R : α → Prop} {t u : α → Int} (first : v = sumOver S t) (second : w = sumOver R u)
    (same : ∀ x, (S x ↔ R x) ∧ t x = u x) : v = w := by
  rw [first, second, funext fun x => propext (same x).1, funext fun x => (same x).2]

theorem sum_empty {S : α → Prop} {t : α → Int} (total : v = sumOver S t) (empty : ∀ x, ¬ S x) : v = 0 :=
  total.trans (sumOver_eq t (l := []) .nil (by simpa using empty))

theorem sum_nonneg {S : α → Prop} {c : Int} (total : v = sumOver S fun _ => c) (natural : 0 ≤ c) : 0 ≤ v := by
  rw [total, sumOver]
  induction solutions S with
  | nil => exact Int.le_refl 0
  | cons _ _ ih => exact Int.add_nonneg natural ih

/-- One term is taken out of a sum whose range lies within a bound. -/
theorem sum_step {S R : Int → Prop} {t : Int → Int} (whole : v = sumOver S t) (rest : w = sumOver R t)
    (last bound : Int) (h : ∀ x, (S x → -bound ≤ x ∧ x ≤ bound) ∧ (R x ↔ S x ∧ ¬ x = last)) :
    (S last → v = w + t last) ∧ (¬ S last → v = w) := by
  have ⟨distinct, members⟩ := solutions_spec ((Finitely.int bound).subset fun x r => (h x).1 ((h x).2.1 r).1)
  replace members x := (members x).trans (h x).2
  rw [whole, rest]
  refine ⟨fun counts => ?_, fun _ => sumOver_eq t distinct (by grind)⟩
  rw [sumOver_eq t (l := last :: solutions R) (List.nodup_cons.2 ⟨by grind, distinct⟩) (by grind), Int.add_comm]
  rfl

theorem small_count (S : Int → Prop) (bound : Int) (h : ∀ x, S x → -bound ≤ x ∧ x ≤ bound) :
    (1 ≤ count S ↔ ∃ x, S x) ∧ (2 ≤ count S ↔ ∃ x y, S x ∧ S y ∧ x < y) := by
  have ⟨distinct, members⟩ := solutions_spec ((Finitely.int bound).subset h)
  simp only [count, ← members]
  generalize solutions S = l at distinct
  match l with
  | [] | [_] => simp
  | a :: b :: _ =>
    have : a ≠ b := fun same => by simp [same] at distinct
    refine ⟨iff_of_true (by simp; omega) ⟨a, by simp⟩, iff_of_true (by simp; omega) ⟨min a b, max a b, ?_⟩⟩
    simp only [List.mem_cons, ← or_assoc]
    exact ⟨.inl (by omega), .inl (by omega), by omega⟩

end Gameproof.Replay
