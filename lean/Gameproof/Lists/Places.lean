import Gameproof.Lists.Folds

/-! Folds that read the places of a list as well as its members. -/
namespace Gameproof.Fold
variable (g : Int → Int → Int) (P : Int → Int → Prop) (e : Int → Int) (c : Int → Prop) (l r : List Int) (a : Int)

noncomputable abbrev places : List Int := (rising fun i => 0 ≤ i ∧ i < len l).map fun i => i

private theorem rising_eq {c : Int → Prop} {l : List Int} (ordered : l.Pairwise (· < ·)) (same : ∀ x, x ∈ l ↔ c x) :
    rising c = l := by
  have ⟨rises, members⟩ : (rising c).Pairwise (· < ·) ∧ ∀ x, x ∈ rising c ↔ c x :=
    the_spec (property := fun l : List Int => l.Pairwise (· < ·) ∧ ∀ x, x ∈ l ↔ c x) ⟨l, ordered, same⟩
  have perm := (List.perm_ext_iff_of_nodup (rises.imp Int.ne_of_lt) (ordered.imp Int.ne_of_lt)).2
    fun x => (members x).trans (same x).symm
  exact perm.eq_of_pairwise (fun _ _ _ _ _ _ => by omega) rises ordered

private def upTo (n : Nat) : List Int := (List.range n).map fun i : Nat => (i : Int)

private theorem upTo_rises (n : Nat) : (upTo n).Pairwise (· < ·) := List.pairwise_lt_range.map _ fun _ _ _ => by omega

private theorem mem_upTo {n : Nat} (i : Int) : i ∈ upTo n ↔ 0 ≤ i ∧ i < n := by
  simp only [upTo, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨i.toNat, by omega⟩⟩

private theorem places_eq : places l = upTo l.length := (List.map_id' _).trans (rising_eq (upTo_rises _) mem_upTo)

private theorem mem_places {l : List Int} {i : Int} : i ∈ places l ↔ 0 ≤ i ∧ i < l.length := places_eq l ▸ mem_upTo i

theorem collect_places : (rising fun i => 0 ≤ i ∧ i < len l ∧ c i).map e = (those (places l) c).map e := by
  rw [places_eq]
  exact congrArg _ (rising_eq ((upTo_rises _).filter _) fun i => by simp [those, mem_upTo, and_assoc])

/-! A quantifier whose `where` is `W` ranges over the places. -/

section
variable (W Q : Int → Prop) (same : ∀ i, W i ↔ i < len l ∧ c i)
include same

private theorem mem_kept (i : Int) : i ∈ those (places l) c ↔ 0 ≤ i ∧ W i := by
  simp only [those, List.mem_filter, mem_places, same, decide_eq_true_eq, and_assoc]

theorem forall_places : (∀ i, 0 ≤ i → W i → Q i) = ∀ i ∈ places l, c i → Q i := by
  simp only [mem_places, same, and_imp]

theorem exists_places : (∃ i, 0 ≤ i ∧ W i ∧ Q i) = ∃ i ∈ places l, c i ∧ Q i := by
  simp only [mem_places, same, and_assoc]

private theorem solutions_perm : (solutions fun i => 0 ≤ i ∧ W i).Perm (those (places l) c) :=
  have distinct : (those (places l) c).Nodup := places_eq l ▸ ((upTo_rises _).filter _).imp Int.ne_of_lt
  have chosen := the_spec (property := fun s : List Int => s.Nodup ∧ ∀ i, i ∈ s ↔ 0 ≤ i ∧ W i)
    ⟨_, distinct, mem_kept c l W same⟩
  (List.perm_ext_iff_of_nodup chosen.1 distinct).2 fun i => (chosen.2 i).trans (mem_kept c l W same i).symm

theorem count_places : count (fun i => 0 ≤ i ∧ W i ∧ Q i) = countIn (places l) fun i => c i ∧ Q i :=
  congrArg _ (solutions_perm (fun i => c i ∧ Q i) l (fun i => W i ∧ Q i) (by simp [same, and_assoc])).length_eq

theorem sum_over_places (e : Int → Int) : sumOver (fun i => 0 ≤ i ∧ W i) e = ((those (places l) c).map e).sum :=
  sum_perm e _ _ (solutions_perm c l W same)

end

theorem members_by_places : (places l).map (fun i => nth l i) = l := by
  rw [places_eq]
  exact List.ext_getElem (by simp [upTo]) fun i _ inside => by simp [upTo, nth, inside]

theorem place_nonneg : ∀ i ∈ places l, 0 ≤ i := fun _ h => (mem_places.1 h).1

theorem place_inside : ∀ i ∈ places l, i < (l.map fun _ => (1 : Int)).sum := fun _ h => len_eq l ▸ (mem_places.1 h).2

theorem at_places {l : List Int} {c : Int → Prop} (all : ∀ x ∈ l, c x) : ∀ i ∈ places l, c (nth l i) :=
  fun i h => at_promised (nth_promise l i) all ⟨place_nonneg l i h, place_inside l i h⟩

theorem places_nil : places [] = [] := places_eq []

private theorem map_places {β : Type} (g : Int → Int → β) : (places (l ++ r)).map (fun i => g i (nth (l ++ r) i)) =
    (places l).map (fun i => g i (nth l i)) ++ (places r).map fun i => g (i + len l) (nth r i) := by
  simp only [places_eq, upTo, List.length_append, List.range_add, List.map_append, List.map_map]
  congr 1 <;> refine List.map_congr_left fun i member => ?_
  · simp [nth, List.getElem?_append_left (List.mem_range.1 member)]
  · simp only [Function.comp, nth, Int.toNat_natCast]
    simp [List.getElem?_append_right, len, Int.add_comm]

theorem sum_places : ((places (l ++ r)).map fun i => g i (nth (l ++ r) i)).sum =
    ((places l).map fun i => g i (nth l i)).sum + ((places r).map fun i => g (i + len l) (nth r i)).sum := by
  rw [map_places, List.sum_append]

theorem xor_places : xorOf ((places (l ++ r)).map fun i => g i (nth (l ++ r) i)) =
    xorOf ((places l).map fun i => g i (nth l i)) ⊻ xorOf ((places r).map fun i => g (i + len l) (nth r i)) := by
  rw [map_places]
  simpa only [List.map_id] using xor_append id _ _

theorem all_places : (∀ i ∈ places (l ++ r), P i (nth (l ++ r) i)) =
    ((∀ i ∈ places l, P i (nth l i)) ∧ ∀ i ∈ places r, P (i + len l) (nth r i)) := by
  have := congrArg (fun conditions : List Prop => ∀ p ∈ conditions, p) (map_places l r P)
  generalize places (l ++ r) = both, places l = left, places r = right at *
  simpa only [List.forall_mem_append, List.forall_mem_map] using this

theorem sum_place : ((places [a]).map fun i => g i (nth [a] i)).sum = g 0 a := places_eq [a] ▸ sum_drop _

theorem xor_place : xorOf ((places [a]).map fun i => g i (nth [a] i)) = g 0 a := places_eq [a] ▸ xor_drop _

theorem all_place : (∀ i ∈ places [a], P i (nth [a] i)) = P 0 a := places_eq [a] ▸ propext List.forall_mem_singleton

/-! A list is cut at a member that is chosen for its place too, alone or with a neighbour. -/

theorem cut_place : (∀ i ∈ places l, ¬ P i (nth l i)) ∨ ∃ s x t, l = s ++ [x] ++ t ∧ P (len s) x := by
  refine Classical.or_iff_not_imp_right.2 fun none i member holds => ?_
  have := mem_places.1 member
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le this.1
  have inside : n < l.length := by omega
  exact none ⟨l.take n, l[n], l.drop (n + 1), by simp,
    by simpa [nth, len, inside, Nat.min_eq_left (Nat.le_of_lt inside)] using holds⟩

theorem cut_first : (∀ i ∈ places l, ¬ (i + 1 < len l ∧ P i (nth l i))) ∨
    ∃ s x y t, l = s ++ [x, y] ++ t ∧ P (len s) x := by
  refine (cut_place (fun i x => i + 1 < len l ∧ P i x) l).imp_right ?_
  rintro ⟨s, x, _ | ⟨y, t⟩, rfl, fits, holds⟩
  · simp [len] at fits
  · exact ⟨s, x, y, t, by simp, holds⟩

theorem cut_second : (∀ i ∈ places l, ¬ (1 ≤ i ∧ P i (nth l i))) ∨
    ∃ s x y t, l = s ++ [x, y] ++ t ∧ P (len s + 1) y := by
  refine (cut_place (fun i x => 1 ≤ i ∧ P i x) l).imp_right ?_
  rintro ⟨before, y, t, rfl, fits, holds⟩
  obtain rfl | ⟨s, x, rfl⟩ := back_cases before
  · simp [len] at fits
  · exact ⟨s, x, y, t, by simp, by simpa [len] using holds⟩

end Gameproof.Fold
