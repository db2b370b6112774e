import Gameproof.Theory.Grundy

/-! The theorem of Guy and Smith: a period that holds far enough holds for ever. Beyond the table, the options of `n`
and of `n + length` differ only in heaps that the induction already covers. -/
namespace Gameproof

/-- A claim that says from `bound` on what it says `length` earlier needs to be tried only below that. -/
theorem by_repetition (C : Int → Prop) (bound length : Int) (fits : 0 < length ∧ length ≤ bound)
    (early : ∀ n, 0 ≤ n → n < bound → C n) (late : ∀ n, bound ≤ n → C n = C (n - length)) (n : Int) : 0 ≤ n → C n := by
  induction n using (measure fun n : Int => n.toNat).wf.induction with | _ n ih
  intro natural
  by_cases below : n < bound
  · exact early n natural below
  · exact late n (by omega) ▸ ih (n - length) (show (n - length).toNat < n.toNat by omega) (by omega)

structure Window where
  start : Int
  length : Int
  /-- The heap from which an induction takes over from the table. -/
  threshold : Int

namespace Window
variable (w : Window)

def Repeats {α : Type} (value : Int → α) : Prop := ∀ n, w.start ≤ n → value (n + w.length) = value n

theorem Repeats.at_congruent {α : Type} {w : Window} {value : Int → α} (h : w.Repeats value) (a b : Int)
    (positive : 0 < w.length) (congruent : w.start ≤ a ∧ w.start ≤ b ∧ (a - b) % w.length = 0) : value a = value b := by
  have many (n) (late : w.start ≤ n) (k : Nat) : value (n + w.length * k) = value n := by
    induction k with
    | zero => simp
    | succ k ih =>
      have := Int.mul_nonneg (Int.le_of_lt positive) (Int.natCast_nonneg k)
      rw [← ih, ← h (n + w.length * k) (by omega)]
      congr 1; grind
  obtain ⟨k, multiple⟩ := Int.dvd_of_emod_eq_zero congruent.2.2
  obtain ⟨k, rfl | rfl⟩ := k.eq_nat_or_neg
  · rw [← many b congruent.2.1 k]; congr 1; omega
  · rw [← many a congruent.1 k]; congr 1; grind

theorem Repeats.map {α β : Type} {w : Window} {value : Int → α} {other : Int → β} (h : w.Repeats value) (f : α → β)
    (follows : ∀ n, other n = f (value n)) : w.Repeats other := fun n late => by
  rw [follows, follows, h n late]

theorem Repeats.wins {w : Window} {G : Game Int} (h : w.Repeats G.Lose) (decisive : G.Decisive) : w.Repeats G.Win :=
  h.map Not fun n => by simp [decisive n]

/-- The heap `b` is `a`, or one period above an `a` that is covered on the way to `n`. -/
def Raised (n a b : Int) : Prop := b = a ∨ (b = a + w.length ∧ w.start ≤ a ∧ a < n)

/-- What the table must show. -/
def Table (position Holds : Int → Prop) : Prop :=
  ∀ n, 0 ≤ n → w.start ≤ n ∧ n < w.threshold →
    (position n ∧ position (n + w.length) ∧ Holds n) ∨ (¬ position n ∧ ¬ position (n + w.length))

/-- Each option of `n` is `Alike` one of `n + length`, and the other way round. -/
def OptionsMatch {T : Type} (move : Int → T → Prop) (Alike : Int → T → T → Prop) (n : Int) : Prop :=
  (∀ t, move n t → ∃ u, move (n + w.length) u ∧ Alike n t u) ∧ ∀ u, move (n + w.length) u → ∃ t, move n t ∧ Alike n t u

/-- The same from the threshold on, in a form that unfolds to arithmetic. -/
theorem options_match {T : Type} {move : Int → T → Prop} {leads : (T → Prop) → Int → Prop}
    (opens : ∀ Q n, (∃ t, move n t ∧ Q t) ↔ leads Q n) (Alike : Int → T → T → Prop)
    (up : ∀ n, w.threshold ≤ n → ¬ leads (fun t => ¬ leads (fun u => Alike n t u) (n + w.length)) n)
    (down : ∀ n, w.threshold ≤ n → ¬ leads (fun u => ¬ leads (fun t => Alike n t u) n) (n + w.length)) (n : Int)
    (beyond : w.threshold ≤ n) : w.OptionsMatch move Alike n := by
  constructor
  · simpa [← opens] using up n beyond
  · simpa [← opens] using down n beyond

theorem induction {T : Type} {move : Int → T → Prop} {Alike : Int → T → T → Prop} {position Holds : Int → Prop}
    (natural : 0 ≤ w.start) (source : ∀ n t, move n t → position n) (table : w.Table position Holds)
    (matching : ∀ n, w.threshold ≤ n → w.OptionsMatch move Alike n)
    (step : ∀ n, (∀ m, w.start ≤ m → m < n → Holds m) → w.OptionsMatch move Alike n → Holds n) (n : Int) :
    w.start ≤ n → Holds n := by
  induction n using (measure fun n : Int => n.toNat).wf.induction with | _ n ih
  intro late
  have next := step n fun m late _ => ih m (show m.toNat < n.toNat by omega) late
  by_cases beyond : w.threshold ≤ n
  · exact next (matching n beyond)
  obtain known | neither := table n (by omega) (by omega)
  · exact known.2.2
  · exact next ⟨fun t m => absurd (source _ t m) neither.1, fun t m => absurd (source _ t m) neither.2⟩

variable {G : Game Int} (natural : 0 ≤ w.start) (matching : ∀ n, w.threshold ≤ n → w.OptionsMatch G.move w.Raised n)
include natural matching

theorem grundy_repeats (short : G.Short) (table : w.Table G.position fun n => G.grundy (n + w.length) = G.grundy n) :
    w.Repeats G.grundy := by
  refine w.induction natural (fun _ _ m => m.1) table matching fun n ih options => ?_
  have same {a b} (raised : w.Raised n a b) : G.grundy b = G.grundy a := by grind [Raised]
  refine short.grundy_eq (short.grundy_nonneg n) (fun b m => ?_) fun v nonneg smaller => ?_
  · have ⟨a, k, raised⟩ := options.2 b m
    exact same raised ▸ short.grundy_ne k
  · have ⟨a, k, value⟩ := short.grundy_reaches nonneg smaller
    have ⟨b, m, raised⟩ := options.1 a k
    exact ⟨b, m, (same raised).trans value⟩

theorem losses_repeat (decisive : G.Decisive) (one_result : ∀ m n, G.result m = G.result n)
    (table : w.Table G.position fun n => G.Lose (n + w.length) ↔ G.Lose n) : w.Repeats G.Lose := by
  refine fun n late => propext (w.induction natural (fun _ _ m => m.1) table matching (fun n ih options => ?_) n late)
  have same {a b} (raised : w.Raised n a b) : G.Lose b ↔ G.Lose a := by grind [Raised]
  have stuck : G.Stuck (n + w.length) ↔ G.Stuck n :=
    ⟨fun s a k => (options.1 a k).elim fun b m => s b m.1, fun s b m => (options.2 b m).elim fun a k => s a k.1⟩
  rw [decisive, decisive, Game.win_iff, Game.win_iff, stuck, one_result (n + w.length) n]
  refine not_congr (or_congr_left ⟨fun ⟨b, m, loses⟩ => ?_, fun ⟨a, k, loses⟩ => ?_⟩)
  · exact (options.2 b m).imp fun _ k => ⟨k.1, (same k.2).1 loses⟩
  · exact (options.1 a k).imp fun _ m => ⟨m.1, (same m.2).2 loses⟩

end Window
end Gameproof
