import Gameproof.Theory.Lengths

/-! The remoteness exists away from draws if the options are finitely many, even where play may be endless. -/
namespace Gameproof.Game
variable {P : Type} {G : Game P} {p q : P} {n : Int}

theorem WinWithin.start (h : G.WinWithin p n) :
    (G.Stuck p ∧ 0 ≤ n) ∨ ∃ q, G.move p q ∧ G.LoseWithin q (n - 1) := by
  cases h with
  | stuck s _ natural => exact .inl ⟨s, natural⟩
  | move m rest => exact .inr ⟨_, m, by simpa using rest⟩

theorem LoseWithin.option (h : G.LoseWithin p n) (m : G.move p q) : G.WinWithin q (n - 1) := by
  cases h with
  | stuck s => exact absurd m (s q)
  | moves _ rest => simpa using rest q m

/-- A limit on the moves gives the outcome, is not negative, and may be raised. -/
private theorem within_facts (p : P) (n : Int) :
    (G.WinWithin p n → G.Win p ∧ 0 ≤ n ∧ ∀ k, n ≤ k → G.WinWithin p k) ∧
    (G.LoseWithin p n → G.Lose p ∧ 0 ≤ n ∧ ∀ k, n ≤ k → G.LoseWithin p k) := by
  let W (p n) := G.Win p ∧ 0 ≤ n ∧ ∀ k, n ≤ k → G.WinWithin p k
  let L (p n) := G.Lose p ∧ 0 ≤ n ∧ ∀ k, n ≤ k → G.LoseWithin p k
  have first {p n} (s : G.Stuck p) (r : G.result p = .win) (natural : 0 ≤ n) : W p n :=
    ⟨.stuck s r, natural, fun k _ => .stuck s r (by omega)⟩
  have second {p q n} (m : G.move p q) (_ : G.LoseWithin q n) (ih : L q n) : W p (n + 1) :=
    ⟨.move m ih.1, Int.le_add_one ih.2.1, fun k _ => Int.sub_add_cancel k 1 ▸ .move m (ih.2.2 _ (by omega))⟩
  have third {p n} (s : G.Stuck p) (r : G.result p = .loss) (natural : 0 ≤ n) : L p n :=
    ⟨.stuck s r, natural, fun k _ => .stuck s r (by omega)⟩
  have fourth {p n} (s : ¬ G.Stuck p) (_ : ∀ q, G.move p q → G.WinWithin q n) (ih : ∀ q, G.move p q → W q n) :
      L p (n + 1) :=
    have ⟨q, m⟩ := not_stuck_iff.1 s
    ⟨.moves s fun q m => (ih q m).1, Int.le_add_one (ih q m).2.1,
      fun k _ => Int.sub_add_cancel k 1 ▸ .moves s fun q m => (ih q m).2.2 _ (by omega)⟩
  exact ⟨WinWithin.rec (motive_1 := fun p n _ => W p n) (motive_2 := fun p n _ => L p n) first second third fourth,
    LoseWithin.rec (motive_1 := fun p n _ => W p n) (motive_2 := fun p n _ => L p n) first second third fourth⟩

theorem WinWithin.win (h : G.WinWithin p n) : G.Win p := ((within_facts p n).1 h).1
theorem LoseWithin.lose (h : G.LoseWithin p n) : G.Lose p := ((within_facts p n).2 h).1

private theorem isLeast_remoteness (h : G.WinWithin p n ∨ G.LoseWithin p n) :
    IsLeast (fun n => G.WinWithin p n ∨ G.LoseWithin p n) (G.remoteness p) :=
  the_spec (exists_least (bound := 0)
    (fun n h => h.elim (fun h => ((within_facts p n).1 h).2.1) fun h => ((within_facts p n).2 h).2.1) h)

theorem WinWithin.remoteness_le (h : G.WinWithin p n) : G.remoteness p ≤ n :=
  (isLeast_remoteness (.inl h)).2 n (.inl h)

theorem LoseWithin.remoteness_le (h : G.LoseWithin p n) : G.remoteness p ≤ n :=
  (isLeast_remoteness (.inr h)).2 n (.inr h)

namespace FiniteOptions

theorem within_remoteness (finite : G.FiniteOptions) (p : P) :
    (G.Win p → G.WinWithin p (G.remoteness p)) ∧ (G.Lose p → G.LoseWithin p (G.remoteness p)) := by
  have winner {p n} (h : G.WinWithin p n) : G.WinWithin p (G.remoteness p) :=
    (isLeast_remoteness (.inl h)).1.resolve_right (h.win.not_lose ·.lose)
  have loser {p n} (h : G.LoseWithin p n) : G.LoseWithin p (G.remoteness p) :=
    (isLeast_remoteness (.inr h)).1.resolve_left (·.win.not_lose h.lose)
  refine outcome_induction (W := fun p => G.WinWithin p (G.remoteness p))
    (L := fun p => G.LoseWithin p (G.remoteness p)) ?_ (fun p options result => ?_) p
  · rintro p (⟨q, m, _, rest⟩ | ⟨s, r⟩)
    · exact winner (.move m rest)
    · exact winner (.stuck s r (Int.le_refl 0))
  · by_cases s : G.Stuck p
    · exact loser (.stuck s (result s) (Int.le_refl 0))
    · have ⟨bound, h⟩ := finite.bound (p := p) (Bounds := G.WinWithin) fun q m => ⟨_, (options q m).2⟩
      refine loser (.moves (n := bound) s fun q m => ?_)
      obtain ⟨b, below, within⟩ := h q m
      exact ((within_facts q b).1 within).2.2 _ below

theorem remoteness_nonneg (finite : G.FiniteOptions) (decided : G.Win p ∨ G.Lose p) : 0 ≤ G.remoteness p :=
  decided.elim (fun h => ((within_facts ..).1 ((finite.within_remoteness p).1 h)).2.1)
    fun h => ((within_facts ..).2 ((finite.within_remoteness p).2 h)).2.1

theorem remoteness_stuck (finite : G.FiniteOptions) (decided : G.Win p ∨ G.Lose p) (s : G.Stuck p) :
    G.remoteness p = 0 := by
  refine Int.le_antisymm ?_ (finite.remoteness_nonneg decided)
  rcases decided with wins | loses
  · have result := ((win_iff.1 wins).resolve_left fun ⟨q, m, _⟩ => s q m).2
    exact (WinWithin.stuck s result (Int.le_refl 0)).remoteness_le
  · exact (LoseWithin.stuck s ((lose_iff.1 loses).2 s) (Int.le_refl 0)).remoteness_le

/-! The winner hurries. -/

theorem remoteness_le (finite : G.FiniteOptions) (m : G.move p q) (loses : G.Lose q) :
    G.remoteness p ≤ G.remoteness q + 1 :=
  (WinWithin.move m ((finite.within_remoteness q).2 loses)).remoteness_le

theorem remoteness_attained_by_winner (finite : G.FiniteOptions) (wins : G.Win p) :
    (G.Stuck p ∧ G.remoteness p = 0) ∨ ∃ q, G.move p q ∧ G.Lose q ∧ G.remoteness p = G.remoteness q + 1 := by
  rcases ((finite.within_remoteness p).1 wins).start with ⟨s, _⟩ | ⟨q, m, rest⟩
  · exact .inl ⟨s, finite.remoteness_stuck (.inl wins) s⟩
  · have := rest.remoteness_le
    have := finite.remoteness_le m rest.lose
    exact .inr ⟨q, m, rest.lose, by omega⟩

theorem remoteness_eq_of_win (finite : G.FiniteOptions) (wins : G.Win p)
    (best : ∀ q, G.move p q → G.Lose q → n ≤ G.remoteness q + 1)
    (attained : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ G.Lose q ∧ n = G.remoteness q + 1) : G.remoteness p = n := by
  have := finite.remoteness_attained_by_winner wins
  have := fun q => finite.remoteness_le (p := p) (q := q)
  grind [Stuck]

/-! The loser delays. -/

theorem remoteness_ge (finite : G.FiniteOptions) (loses : G.Lose p) (m : G.move p q) :
    G.remoteness q + 1 ≤ G.remoteness p :=
  Int.add_le_of_le_sub_right (((finite.within_remoteness p).2 loses).option m).remoteness_le

theorem remoteness_attained_by_loser (finite : G.FiniteOptions) (loses : G.Lose p) :
    (G.Stuck p ∧ G.remoteness p = 0) ∨ ∃ q, G.move p q ∧ G.remoteness p = G.remoteness q + 1 := by
  by_cases s : G.Stuck p
  · exact .inl ⟨s, finite.remoteness_stuck (.inr loses) s⟩
  refine .inr (Classical.byContradiction fun missed => ?_)
  have sooner : G.LoseWithin p (G.remoteness p - 2 + 1) := .moves s fun q m => by
    have within := (finite.within_remoteness q).1 ((lose_iff.1 loses).1 q m)
    have := finite.remoteness_ge loses m
    have : G.remoteness p ≠ G.remoteness q + 1 := fun h => missed ⟨q, m, h⟩
    exact ((within_facts ..).1 within).2.2 _ (by omega)
  have := sooner.remoteness_le
  omega

theorem remoteness_eq_of_lose (finite : G.FiniteOptions) (loses : G.Lose p)
    (best : ∀ q, G.move p q → G.remoteness q + 1 ≤ n)
    (attained : (G.Stuck p ∧ n = 0) ∨ ∃ q, G.move p q ∧ n = G.remoteness q + 1) : G.remoteness p = n := by
  have := finite.remoteness_attained_by_loser loses
  have := fun q => finite.remoteness_ge (q := q) loses
  grind [Stuck]

/-! What follows from those equations. -/

/-- Induction along a best play. -/
theorem best_play_induction (finite : G.FiniteOptions) {C : P → Prop}
    (stuck : ∀ p, G.Win p ∨ G.Lose p → G.Stuck p → G.remoteness p = 0 → C p)
    (move : ∀ p q, G.move p q → (G.Win p ∧ G.Lose q) ∨ (G.Lose p ∧ G.Win q) →
      G.remoteness p = G.remoteness q + 1 → C q → C p) (p : P) : G.Win p ∨ G.Lose p → C p := by
  induction p using (measure fun p => (G.remoteness p).toNat).wf.induction with | _ p ih
  have rest q (decided : G.Win q ∨ G.Lose q) (next : G.remoteness p = G.remoteness q + 1) : C q :=
    have := finite.remoteness_nonneg decided
    ih q (show (G.remoteness q).toNat < (G.remoteness p).toNat by omega) decided
  rintro (wins | loses)
  · rcases finite.remoteness_attained_by_winner wins with ⟨s, zero⟩ | ⟨q, m, loses, next⟩
    · exact stuck p (.inl wins) s zero
    · exact move p q m (.inl ⟨wins, loses⟩) next (rest q (.inr loses) next)
  · rcases finite.remoteness_attained_by_loser loses with ⟨s, zero⟩ | ⟨q, m, next⟩
    · exact stuck p (.inr loses) s zero
    · have wins := (lose_iff.1 loses).1 q m
      exact move p q m (.inr ⟨loses, wins⟩) next (rest q (.inl wins) next)

theorem hasPlay_remoteness (finite : G.FiniteOptions) (decided : G.Win p ∨ G.Lose p) : G.HasPlay p (G.remoteness p) :=
  finite.best_play_induction (C := fun p => G.HasPlay p (G.remoteness p)) (fun _ _ s zero => zero ▸ .stuck s)
    (fun _ _ m _ next rest => next ▸ .move m rest) p decided

theorem remoteness_eq_zero (finite : G.FiniteOptions) (decided : G.Win p ∨ G.Lose p) :
    G.remoteness p = 0 ↔ G.Stuck p := by
  refine ⟨fun zero => ?_, finite.remoteness_stuck decided⟩
  rcases (finite.hasPlay_remoteness decided).start with ⟨s, _⟩ | ⟨q, _, rest⟩
  · exact s
  · have := rest.nonneg
    omega

/-- `last` is the parity of the losers: 0 if no player who is stuck wins, and 1 if none loses. -/
theorem remoteness_parity (finite : G.FiniteOptions) (last : Int)
    (results : ∀ p, (G.result p = .win → last = 1) ∧ (G.result p = .loss → last = 0)) (p : P) :
    (G.Win p → G.remoteness p % 2 = 1 - last) ∧ (G.Lose p → G.remoteness p % 2 = last) := by
  have := finite.best_play_induction
    (C := fun p => (last = 0 ∨ last = 1) ∧
      (G.Win p → G.remoteness p % 2 = 1 - last) ∧ (G.Lose p → G.remoteness p % 2 = last)) ?_ ?_ p
  · exact ⟨fun wins => (this (.inl wins)).2.1 wins, fun loses => (this (.inr loses)).2.2 loses⟩
  · intro p decided s zero
    have wins (h : G.Win p) := (results p).1 ((win_iff.1 h).resolve_left fun ⟨q, m, _⟩ => s q m).2
    have loses (h : G.Lose p) := (results p).2 ((lose_iff.1 h).2 s)
    clear results
    grind
  · intro p q _ outcomes next ih
    have := Win.not_lose (G := G) (p := p)
    clear results
    grind

/-- Whatever obeys the equations at the winners and the losers is the remoteness there. -/
theorem remoteness_unique (finite : G.FiniteOptions) (f : P → Int)
    (winners : ∀ p, G.position p → G.Win p → (∀ q, G.move p q → G.Lose q → f p ≤ f q + 1) ∧
      ((G.Stuck p ∧ f p = 0) ∨ ∃ q, G.move p q ∧ G.Lose q ∧ f p = f q + 1))
    (losers : ∀ p, G.position p → G.Lose p → (∀ q, G.move p q → f q + 1 ≤ f p) ∧
      ((G.Stuck p ∧ f p = 0) ∨ ∃ q, G.move p q ∧ f p = f q + 1))
    (natural : ∀ p, G.position p → G.Win p ∨ G.Lose p → 0 ≤ f p) (p : P) :
    G.position p → G.Win p ∨ G.Lose p → G.remoteness p = f p := by
  induction p using (measure fun p => (min (G.remoteness p) (f p)).toNat).wf.induction with | _ p ih
  intro position decided
  have options q (m : G.move p q) (decided : G.Win q ∨ G.Lose q)
      (smaller : min (G.remoteness q) (f q) < min (G.remoteness p) (f p)) : G.remoteness q = f q :=
    have := finite.remoteness_nonneg decided
    have := natural q m.2.2.2 decided
    ih q (show (min (G.remoteness q) (f q)).toNat < (min (G.remoteness p) (f p)).toNat by omega) m.2.2.2 decided
  clear ih natural
  rcases decided with wins | loses
  · have := winners p position wins
    have := finite.remoteness_attained_by_winner wins
    have := fun q => finite.remoteness_le (p := p) (q := q)
    clear winners losers
    grind (splits := 40) [Stuck]
  · have := losers p position loses
    have := finite.remoteness_attained_by_loser loses
    have := fun q => finite.remoteness_ge (q := q) loses
    have := (lose_iff.1 loses).1
    clear winners losers
    grind (splits := 40) [Stuck]

end FiniteOptions

theorem Short.remoteness_between (short : G.Short) (decided : G.Win p ∨ G.Lose p) :
    G.shortest p ≤ G.remoteness p ∧ G.remoteness p ≤ G.longest p :=
  have play := FiniteOptions.hasPlay_remoteness short.2 decided
  ⟨(short.isLeast_shortest p).2 _ play, (short.isGreatest_longest p).2 _ play⟩

end Gameproof.Game
