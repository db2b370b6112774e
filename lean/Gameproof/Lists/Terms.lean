import Gameproof.Lists.Rewriting
import Gameproof.Theory.OptionCount

/-! What folds say of the terms that are no folds: a member at a place, a `mex`, and a Grundy value. -/
namespace Gameproof.Fold
variable (l r : List Int) (i a : Int)

theorem nth_append (natural : 0 ≤ i) : nth (l ++ r) i = ite% (i < len l) (nth l i) (nth r (i - len l)) := by
  simp only [nth, len, List.getD_eq_getElem?_getD]
  split
  · rw [List.getElem?_append_left (by omega)]
  · rw [List.getElem?_append_right (by omega), Int.toNat_sub']

theorem nth_single (first : i = 0) : nth [a] i = a := first ▸ rfl

private theorem sorted_rises : (sorted l).Pairwise (· ≤ ·) := by
  induction l with
  | nil => exact .nil
  | cons x others ih => exact List.pairwise_append.2 ⟨ih.filter _, .cons (by simp) (ih.filter _), by grind⟩

theorem nth_sorted (inside : 0 ≤ i ∧ i < len l) :
    countIn l (fun x => x < nth (sorted l) i) ≤ i ∧ i < countIn l fun x => x ≤ nth (sorted l) i := by
  have counts (c : Int → Prop) : countIn l c = len (those (sorted l) c) :=
    congrArg _ ((perm_sorted l).filter _).length_eq.symm
  have rises := sorted_rises l
  have place : i.toNat < (sorted l).length := by rw [(perm_sorted l).length_eq]; rw [len] at inside; omega
  have ⟨before, after, split, length⟩ : ∃ s t, sorted l = s ++ nth (sorted l) i :: t ∧ len s = i :=
    ⟨(sorted l).take i.toNat, (sorted l).drop (i.toNat + 1), by simp [nth, place], by simp [len]; omega⟩
  generalize nth (sorted l) i = v at *
  rw [counts, counts, split, ← length]
  simp only [split, List.pairwise_append, List.pairwise_cons, List.forall_mem_cons] at rises
  have none : those (v :: after) (· < v) = [] := by simpa [those] using rises.2.1.1
  have all : those before (· ≤ v) = before := by simpa [those] using fun x h => (rises.2.2 x h).1
  simp only [those, List.filter_append, len] at none all ⊢
  rw [none, all, List.append_nil]
  exact ⟨Int.ofNat_le.2 (List.length_filter_le ..), by simp; omega⟩

private theorem mex_spec : IsLeast (fun n => 0 ≤ n ∧ n ∉ l) (mex l) := by
  have ⟨bound, above⟩ := exists_common_bound (Bounds := Eq) l fun _ _ => ⟨_, rfl⟩
  exact the_spec (exists_least (bound := 0) (n := max 0 (bound + 1)) (fun _ h => h.1) ⟨by omega, by grind⟩)

theorem below_mex (smaller : 0 ≤ a ∧ a < mex l) : a ∈ l := by
  have := (mex_spec l).2 a
  grind

theorem mex_bounds : 0 ≤ mex l ∧ mex l ≤ len l ∧ ¬ mex l ∈ l := by
  have := le_length_of_contains_range (mex l).toNat l fun v _ => below_mex l v (by omega)
  exact ⟨(mex_spec l).1.1, by rw [len]; omega, (mex_spec l).1.2⟩

theorem grundy_bounds {G : Game Int} (short : G.Short) (p : Int) (options : List Int)
    (all : (∃ q, G.move p q ∧ ¬ q ∈ options) → False) : 0 ≤ G.grundy p ∧ G.grundy p ≤ len options :=
  ⟨short.grundy_nonneg p, short.grundy_le_length options (by grind)⟩

end Gameproof.Fold
