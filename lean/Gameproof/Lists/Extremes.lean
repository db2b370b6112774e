import Gameproof.Lists.Folds

/-! The rules of `Folds` for the greatest member and the least. Both are 0 for the empty list. -/
namespace Gameproof.Fold
variable (f g : Int → Int) (l r : List Int) (a : Int)

abbrev IsEmpty : Prop := (l.map fun _ => (1 : Int)).sum < 1

private theorem isEmpty_eq : IsEmpty l = (l = []) := by rw [equal_nil, len_eq]

theorem max_nil : maxOf (List.map f []) = 0 := rfl

private theorem max_spec (filled : l ≠ []) : (∃ x ∈ l, f x = maxOf (l.map f)) ∧ ∀ x ∈ l, f x ≤ maxOf (l.map f) := by
  rcases found : (l.map f).max? with _ | m
  · simp_all
  · simpa [maxOf, found] using List.max?_eq_some_iff.1 found

theorem max_bound : ∀ x ∈ l, f x ≤ maxOf (l.map f) := fun x h => (max_spec f l (List.ne_nil_of_mem h)).2 x h

theorem max_attained :
    ∃ x, Promise (1 ≤ (l.map fun _ => (1 : Int)).sum ∨ maxOf (l.map f) ≠ 0) l x (f x = maxOf (l.map f)) := by
  cases l with
  | nil => exact ⟨0, fun h => by simp [maxOf] at h⟩
  | cons => exact (max_spec f _ (by simp)).1.imp fun _ h _ => h

theorem max_nonneg (h : ∀ x ∈ l, 0 ≤ f x) : 0 ≤ maxOf (l.map f) := by
  have := max_attained f l
  grind

theorem max_perm (h : l.Perm r) : maxOf (l.map f) = maxOf (r.map f) := by
  by_cases empty : l = []
  · subst empty
    rw [← h.nil_eq]
  have ⟨⟨x, first, _⟩, left⟩ := max_spec f l empty
  have ⟨⟨y, second, _⟩, right⟩ := max_spec f r (List.ne_nil_of_mem (h.mem_iff.1 first))
  have := right x (h.mem_iff.1 first)
  have := left y (h.mem_iff.2 second)
  omega

theorem max_append : maxOf ((l ++ r).map f) = ite% (IsEmpty l) (maxOf (r.map f))
    (ite% (IsEmpty r) (maxOf (l.map f)) (max (maxOf (l.map f)) (maxOf (r.map f)))) := by
  simp only [isEmpty_eq]
  split
  · simp [*]
  split
  · simp [*]
  have ⟨⟨x, first, _⟩, left⟩ := max_spec f l ‹_›
  have ⟨⟨y, second, _⟩, right⟩ := max_spec f r ‹_›
  have ⟨⟨z, third, _⟩, both⟩ := max_spec f (l ++ r) (by simp [*])
  have := both x (List.mem_append_left r first)
  have := both y (List.mem_append_right l second)
  have := (List.mem_append.1 third).imp (left z) (right z)
  omega

theorem max_cons (h : l.Perm (a :: r)) : maxOf (l.map f) = ite% (IsEmpty r) (f a) (max (f a) (maxOf (r.map f))) :=
  (max_perm f l _ h).trans ((max_append f [a] r).trans (if_neg (by simp [IsEmpty])))

theorem max_map : maxOf ((l.map g).map f) = maxOf (l.map fun x => f (g x)) := congrArg _ List.map_map

theorem max_congr (h : ∀ x ∈ l, f x = g x) : maxOf (l.map f) = maxOf (l.map g) := congrArg _ (List.map_congr_left h)

theorem min_nil : minOf (List.map f []) = 0 := rfl

private theorem min_spec (filled : l ≠ []) : (∃ x ∈ l, f x = minOf (l.map f)) ∧ ∀ x ∈ l, minOf (l.map f) ≤ f x := by
  rcases found : (l.map f).min? with _ | m
  · simp_all
  · simpa [minOf, found] using List.min?_eq_some_iff.1 found

theorem min_bound : ∀ x ∈ l, minOf (l.map f) ≤ f x := fun x h => (min_spec f l (List.ne_nil_of_mem h)).2 x h

theorem min_attained :
    ∃ x, Promise (1 ≤ (l.map fun _ => (1 : Int)).sum ∨ minOf (l.map f) ≠ 0) l x (f x = minOf (l.map f)) := by
  cases l with
  | nil => exact ⟨0, fun h => by simp [minOf] at h⟩
  | cons => exact (min_spec f _ (by simp)).1.imp fun _ h _ => h

theorem min_nonneg (h : ∀ x ∈ l, 0 ≤ f x) : 0 ≤ minOf (l.map f) := by
  have := min_attained f l
  grind

theorem min_perm (h : l.Perm r) : minOf (l.map f) = minOf (r.map f) := by
  by_cases empty : l = []
  · subst empty
    rw [← h.nil_eq]
  have ⟨⟨x, first, _⟩, left⟩ := min_spec f l empty
  have ⟨⟨y, second, _⟩, right⟩ := min_spec f r (List.ne_nil_of_mem (h.mem_iff.1 first))
  have := right x (h.mem_iff.1 first)
  have := left y (h.mem_iff.2 second)
  omega

theorem min_append : minOf ((l ++ r).map f) = ite% (IsEmpty l) (minOf (r.map f))
    (ite% (IsEmpty r) (minOf (l.map f)) (min (minOf (l.map f)) (minOf (r.map f)))) := by
  simp only [isEmpty_eq]
  split
  · simp [*]
  split
  · simp [*]
  have ⟨⟨x, first, _⟩, left⟩ := min_spec f l ‹_›
  have ⟨⟨y, second, _⟩, right⟩ := min_spec f r ‹_›
  have ⟨⟨z, third, _⟩, both⟩ := min_spec f (l ++ r) (by simp [*])
  have := both x (List.mem_append_left r first)
  have := both y (List.mem_append_right l second)
  have := (List.mem_append.1 third).imp (left z) (right z)
  omega

theorem min_cons (h : l.Perm (a :: r)) : minOf (l.map f) = ite% (IsEmpty r) (f a) (min (f a) (minOf (r.map f))) :=
  (min_perm f l _ h).trans ((min_append f [a] r).trans (if_neg (by simp [IsEmpty])))

theorem min_map : minOf ((l.map g).map f) = minOf (l.map fun x => f (g x)) := congrArg _ List.map_map

theorem min_congr (h : ∀ x ∈ l, f x = g x) : minOf (l.map f) = minOf (l.map g) := congrArg _ (List.map_congr_left h)

end Gameproof.Fold
