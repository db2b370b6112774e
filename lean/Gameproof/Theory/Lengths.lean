import Gameproof.Theory.Grundy

/-! The shortest and the longest play exist in a short game, obey their equations, and are the only functions that
do. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P} {p q : P} {n : Int}

theorem HasPlay.nonneg (h : G.HasPlay p n) : 0 ≤ n := by
  induction h <;> omega

theorem HasPlay.start (h : G.HasPlay p n) : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ G.HasPlay q (n - 1) := by
  cases h with
  | stuck s => exact .inl ⟨s, rfl⟩
  | move m rest => exact .inr ⟨_, m, by simpa using rest⟩

theorem Ends.hasPlay (ends : G.Ends) (p : P) : ∃ n, G.HasPlay p n := by
  induction p using Terminates.induction ends with | _ p ih
  by_cases s : G.Stuck p
  · exact ⟨0, .stuck s⟩
  · obtain ⟨q, m⟩ := not_stuck_iff.1 s
    obtain ⟨n, rest⟩ := ih q m
    exact ⟨n + 1, .move m rest⟩

namespace Short

/-! The shortest play. -/

theorem isLeast_shortest (short : G.Short) (p : P) : IsLeast (G.HasPlay p) (G.shortest p) :=
  have ⟨_, play⟩ := Ends.hasPlay short.1 p
  the_spec (exists_least (fun _ => HasPlay.nonneg) play)

theorem shortest_nonneg (short : G.Short) (p : P) : 0 ≤ G.shortest p := (short.isLeast_shortest p).1.nonneg

theorem shortest_le (short : G.Short) (m : G.move p q) : G.shortest p ≤ G.shortest q + 1 :=
  (short.isLeast_shortest p).2 _ (.move m (short.isLeast_shortest q).1)

theorem shortest_attained (short : G.Short) (p : P) :
    (G.Stuck p ∧ G.shortest p = 0) ∨ ∃ q, G.move p q ∧ G.shortest p = G.shortest q + 1 := by
  refine (short.isLeast_shortest p).1.start.imp_right fun ⟨q, m, rest⟩ => ⟨q, m, ?_⟩
  have := short.shortest_le m
  have := (short.isLeast_shortest q).2 _ rest
  omega

theorem shortest_eq_zero (short : G.Short) (p : P) : G.shortest p = 0 ↔ G.Stuck p := by
  rcases short.shortest_attained p with ⟨s, zero⟩ | ⟨q, m, next⟩
  · exact iff_of_true zero s
  · exact iff_of_false (by have := short.shortest_nonneg q; omega) (· q m)

/-- A value that no option betters, and that one attains, is the length of the shortest play. -/
theorem shortest_eq (short : G.Short) (best : ∀ q, G.move p q → n ≤ G.shortest q + 1)
    (attained : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ n = G.shortest q + 1) : G.shortest p = n := by
  have := short.shortest_attained p
  have := fun q => short.shortest_le (p := p) (q := q)
  grind [Stuck]

theorem shortest_unique (short : G.Short) (f : P → Int)
    (h : ∀ p, G.position p →
      (∀ q, G.move p q → f p ≤ f q + 1) ∧ ((G.Stuck p ∧ f p = 0) ∨ ∃ q, G.move p q ∧ f p = f q + 1)) (p : P) :
    G.position p → G.shortest p = f p := by
  induction p using Terminates.induction short.1 with | _ p ih
  intro position
  have options q (m : G.move p q) := ih q m m.2.2.2
  obtain ⟨best, attained⟩ := h p position
  exact short.shortest_eq (fun q m => options q m ▸ best q m)
    (attained.imp_right fun ⟨q, m, next⟩ => ⟨q, m, options q m ▸ next⟩)

/-! The longest play. -/

theorem isGreatest_longest (short : G.Short) (p : P) : IsGreatest (G.HasPlay p) (G.longest p) := by
  induction p using Terminates.induction short.1 with | _ p ih
  have ⟨bound, h⟩ := short.2.bound (p := p) (Bounds := fun q b => G.longest q = b) fun _ _ => ⟨_, rfl⟩
  have ⟨_, play⟩ := Ends.hasPlay short.1 p
  refine the_spec (exists_greatest (bound := max 0 (bound + 1)) (fun n play => ?_) play)
  rcases play.start with ⟨_, _⟩ | ⟨q, m, rest⟩
  · omega
  · obtain ⟨_, _, _⟩ := h q m
    have := (ih q m).2 _ rest
    omega

theorem longest_nonneg (short : G.Short) (p : P) : 0 ≤ G.longest p := (short.isGreatest_longest p).1.nonneg

theorem longest_ge (short : G.Short) (m : G.move p q) : G.longest q + 1 ≤ G.longest p :=
  (short.isGreatest_longest p).2 _ (.move m (short.isGreatest_longest q).1)

theorem longest_attained (short : G.Short) (p : P) :
    (G.Stuck p ∧ G.longest p = 0) ∨ ∃ q, G.move p q ∧ G.longest p = G.longest q + 1 := by
  refine (short.isGreatest_longest p).1.start.imp_right fun ⟨q, m, rest⟩ => ⟨q, m, ?_⟩
  have := short.longest_ge m
  have := (short.isGreatest_longest q).2 _ rest
  omega

theorem longest_eq_zero (short : G.Short) (p : P) : G.longest p = 0 ↔ G.Stuck p := by
  rcases short.longest_attained p with ⟨s, zero⟩ | ⟨q, m, next⟩
  · exact iff_of_true zero s
  · exact iff_of_false (by have := short.longest_nonneg q; omega) (· q m)

/-- A value that no option betters, and that one attains, is the length of the longest play. -/
theorem longest_eq (short : G.Short) (best : ∀ q, G.move p q → G.longest q + 1 ≤ n)
    (attained : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ n = G.longest q + 1) : G.longest p = n := by
  have := short.longest_attained p
  have := fun q => short.longest_ge (p := p) (q := q)
  grind [Stuck]

theorem longest_unique (short : G.Short) (f : P → Int)
    (h : ∀ p, G.position p →
      (∀ q, G.move p q → f q + 1 ≤ f p) ∧ ((G.Stuck p ∧ f p = 0) ∨ ∃ q, G.move p q ∧ f p = f q + 1)) (p : P) :
    G.position p → G.longest p = f p := by
  induction p using Terminates.induction short.1 with | _ p ih
  intro position
  have options q (m : G.move p q) := ih q m m.2.2.2
  obtain ⟨best, attained⟩ := h p position
  exact short.longest_eq (fun q m => options q m ▸ best q m)
    (attained.imp_right fun ⟨q, m, next⟩ => ⟨q, m, options q m ▸ next⟩)

end Short
end Gameproof.Game
