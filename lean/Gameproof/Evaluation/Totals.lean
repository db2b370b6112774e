import Gameproof.Evaluation.Loops
import Gameproof.Meaning.Lists

/-! Programs for counts, sums and comprehensions. Here the candidates must be distinct. -/
namespace Gameproof.Eval
noncomputable section
variable {α β : Type}

def keep (l : List α) (f : α → Nat) : List α := List.rec [] (fun x _ rest => pick (f x) (x :: rest) rest) l

theorem keep_eq (l : List α) (f : α → Nat) : keep l f = l.filter (f · = 0) := by
  induction l with
  | nil => rfl
  | cons x others ih => show pick _ (x :: keep others f) (keep others f) = _; simp [pick_eq, ih, List.filter_cons]

theorem those_eq {l A : List Int} {S : Int → Prop} {f : Int → Nat} (body : ∀ x, Tests (S x) (f x)) (value : l = A) :
    those l S = keep A f := by
  rw [those, keep_eq, value]
  exact List.filter_congr fun x _ => by simp [(body x).iff]

theorem count_eq {l A : List Int} {S : Int → Prop} {f : Int → Nat} (body : ∀ x, Tests (S x) (f x)) (value : l = A) :
    IsNat (countIn l S) (keep A f).length :=
  ⟨congrArg len (those_eq body value)⟩

theorem map_eq {l A : List α} {t z : α → Int} (body : ∀ x, t x = z x) (value : l = A) : l.map t = A.map z :=
  value ▸ funext body ▸ rfl

/-! Candidates without repeats. -/

theorem upward_rises {p n q m : Nat} : (upward p n q m).Pairwise (· < ·) := by
  unfold upward
  induction (q.add n).succ.sub (p.add m) with
  | zero => exact .nil
  | succ k ih =>
    refine .cons (fun x member => ?_) ih
    obtain ⟨i, _, rfl⟩ := mem_countdown.1 member
    rw [difference_eq, difference_eq]; primitives

def withMember (x : Int) : List Int → List Int
  | [] => [x]
  | y :: others => if x < y then x :: y :: others else if x = y then y :: others else y :: withMember x others

def ordered (l : List Int) : List Int := l.foldr withMember []

private theorem mem_withMember {x z : Int} {l : List Int} : z ∈ withMember x l ↔ z = x ∨ z ∈ l := by
  fun_induction withMember x l <;> simp [*, or_left_comm]

theorem mem_ordered {x : Int} {l : List Int} (h : x ∈ l) : x ∈ ordered l := by
  induction h with
  | head => exact mem_withMember.2 (.inl rfl)
  | tail _ _ ih => exact mem_withMember.2 (.inr ih)

theorem ordered_rises {l : List Int} : (ordered l).Pairwise (· < ·) := by
  have step (x l) : l.Pairwise (· < ·) → (withMember x l).Pairwise (· < ·) := by
    fun_induction withMember x l <;> simp only [List.pairwise_cons, mem_withMember] at * <;> grind
  induction l with
  | nil => exact .nil
  | cons x _ ih => exact step x _ ih

theorem nodup_of_rises {l : List Int} (h : l.Pairwise (· < ·)) : l.Nodup := h.imp Int.ne_of_lt

def distinct (l : List (List Int)) : List (List Int) := l.foldr List.insert []

theorem mem_distinct {x : List Int} {l : List (List Int)} (h : x ∈ l) : x ∈ distinct l := by
  induction h with
  | head => exact List.mem_insert_self
  | tail _ _ ih => exact List.mem_insert_of_mem ih

theorem distinct_nodup {l : List (List Int)} : (distinct l).Nodup := by
  induction l with
  | nil => exact .nil
  | cons x others ih =>
    show ((distinct others).insert x).Nodup
    by_cases h : x ∈ distinct others <;> simp [h, ih]

/-! All solutions, each once. -/

structure Spans (S : α → Prop) (l : List α) : Prop where
  nodup : l.Nodup
  mem : ∀ x, x ∈ l ↔ S x

def pairs (A : List α) (B : α → List β) : List (α × β) := A.flatMap fun a => (B a).map (a, ·)

namespace Spans
variable {S : α → Prop} {A l : List α}

theorem last {f : α → Nat} (body : ∀ x, Tests (S x) (f x)) (cover : ∀ x, S x → x ∈ A) (nodup : A.Nodup) :
    Spans S (keep A f) := by
  rw [keep_eq]
  exact ⟨nodup.filter _, fun x => by simpa [← (body x).iff] using cover x⟩

theorem pair {S : α × β → Prop} {B : α → List β} (rest : ∀ a, Spans (fun b => S (a, b)) (B a))
    (cover : ∀ a b, S (a, b) → a ∈ A) (nodup : A.Nodup) : Spans S (pairs A B) := by
  refine ⟨List.pairwise_flatMap.2 ⟨fun a _ => ?_, nodup.imp fun _ => by grind⟩, fun (a, b) => ?_⟩
  · exact (rest a).nodup.map _ fun _ _ => by simp
  · simpa [pairs, (rest _).mem] using by grind

theorem perm (h : Spans S l) : (solutions S).Perm l :=
  have ⟨nodup, mem⟩ := the_spec (property := fun l : List α => l.Nodup ∧ ∀ x, x ∈ l ↔ S x) ⟨l, h.nodup, h.mem⟩
  (List.perm_ext_iff_of_nodup nodup h.nodup).2 fun x => (mem x).trans (h.mem x).symm

theorem count (h : Spans S l) : IsNat (count S) l.length := ⟨congrArg _ h.perm.length_eq⟩

theorem sum {t z : α → Int} (h : Spans S l) (term : ∀ x, t x = z x) : sumOver S t = (l.map z).sum :=
  funext term ▸ (h.perm.map t).foldr_eq' (f := (· + ·)) (fun x _ y _ z => Int.add_left_comm y x z) 0

theorem rising {S : Int → Prop} {A : List Int} {f : Int → Nat} (h : Spans S (keep A f)) (rises : A.Pairwise (· < ·)) :
    rising S = keep A f := by
  have order : (keep A f).Pairwise (· < ·) := keep_eq A f ▸ rises.filter _
  have ⟨own, mem⟩ := the_spec (property := fun l : List Int => l.Pairwise (· < ·) ∧ ∀ x, x ∈ l ↔ S x) ⟨_, order, h.mem⟩
  refine List.Perm.eq_of_pairwise (le := (· < ·)) (by omega) own order ?_
  exact (List.perm_ext_iff_of_nodup (nodup_of_rises own) h.nodup).2 fun x => (mem x).trans (h.mem x).symm

end Spans
end
end Gameproof.Eval
