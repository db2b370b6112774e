import Gameproof.Coordinates.Mirror
import Gameproof.Theory.Scores

/-! Games that mirror one another have the same Grundy values, lengths of play and scores. -/
namespace Gameproof.Game
variable {P Q : Type} {G : Game P} {H : Game Q} {R : P → Q → Prop} {p : P} {q : Q} {n : Int}

/-- Each way to gain something is matched by a move that gains the same. -/
def SameGains (G : Game P) (H : Game Q) (R : P → Q → Prop) : Prop :=
  ∀ p q, R p q → ∀ gain,
    (∀ p', G.gains p p' gain → ∃ q', (H.rule q q' ∧ H.gains q q' gain) ∧ R p' q') ∧
    ∀ q', H.gains q q' gain → ∃ p', (G.rule p p' ∧ G.gains p p' gain) ∧ R p' q'

namespace Mirror
variable (mirror : Mirror G H R)
include mirror

theorem grundy (first : G.Short) (second : H.Short) (related : R p q) : G.grundy p = H.grundy q := by
  induction q using Terminates.induction second.1 generalizing p with | _ q ih
  refine first.grundy_eq (second.grundy_nonneg q) (fun p' m => ?_) fun v natural smaller => ?_
  · have ⟨q', k, next⟩ := mirror.forth related m
    exact ih q' k next ▸ second.grundy_ne k
  · have ⟨q', k, value⟩ := second.grundy_reaches natural smaller
    have ⟨p', m, next⟩ := mirror.back related k
    exact ⟨p', m, (ih q' k next).trans value⟩

private theorem play (h : G.HasPlay p n) (related : R p q) : H.HasPlay q n := by
  induction h generalizing q with
  | stuck s => exact .stuck ((mirror.stuck related).1 s)
  | move m _ ih => exact (mirror.forth related m).elim fun _ k => .move k.1 (ih k.2)

private theorem plays (related : R p q) : G.HasPlay p = H.HasPlay q :=
  funext fun _ => propext ⟨(mirror.play · related), (mirror.symm.play · related)⟩

theorem shortest (related : R p q) : G.shortest p = H.shortest q := by
  rw [Game.shortest, Game.shortest, mirror.plays related]

theorem longest (related : R p q) : G.longest p = H.longest q := by
  rw [Game.longest, Game.longest, mirror.plays related]

private theorem within (related : R p q) (h : G.WinWithin p n ∨ G.LoseWithin p n) :
    H.WinWithin q n ∨ H.LoseWithin q n := by
  let W (p n) := ∀ q, R p q → H.WinWithin q n
  let L (p n) := ∀ q, R p q → H.LoseWithin q n
  have first {p n} (s : G.Stuck p) (r : G.result p = .win) (natural : 0 ≤ n) : W p n := fun q related =>
    .stuck ((mirror.stuck related).1 s) ((mirror p q related).result ▸ r) natural
  have second {p p' n} (m : G.move p p') (_ : G.LoseWithin p' n) (ih : L p' n) : W p (n + 1) := fun _ related =>
    (mirror.forth related m).elim fun q' k => .move k.1 (ih q' k.2)
  have third {p n} (s : G.Stuck p) (r : G.result p = .loss) (natural : 0 ≤ n) : L p n := fun q related =>
    .stuck ((mirror.stuck related).1 s) ((mirror p q related).result ▸ r) natural
  have fourth {p n} (s : ¬ G.Stuck p) (_ : ∀ p', G.move p p' → G.WinWithin p' n) (ih : ∀ p', G.move p p' → W p' n) :
      L p (n + 1) := fun _ related =>
    .moves (mt (mirror.stuck related).2 s) fun q' k => (mirror.back related k).elim fun p' m => ih p' m.1 q' m.2
  refine h.imp (fun h => (?_ : W p n) q related) fun h => (?_ : L p n) q related
  · exact WinWithin.rec (motive_1 := fun p n _ => W p n) (motive_2 := fun p n _ => L p n) first second third fourth h
  · exact LoseWithin.rec (motive_1 := fun p n _ => W p n) (motive_2 := fun p n _ => L p n) first second third fourth h

theorem remoteness (related : R p q) : G.remoteness p = H.remoteness q :=
  congrArg (fun limits => the (IsLeast limits))
    (funext fun _ => propext ⟨mirror.within related, mirror.symm.within related⟩)

theorem score (same : SameGains G H R) (first : G.Short) (bounded : G.BoundedGains) (second : H.Short)
    (also_bounded : H.BoundedGains) (related : R p q) : G.score p = H.score q := by
  induction q using Terminates.induction second.1 generalizing p with | _ q ih
  refine first.score_eq bounded (fun p' gain m gains => ?_) ?_
  · have ⟨q', ⟨rule, gains⟩, next⟩ := (same p q related gain).1 p' gains
    have k := mirror.move_of_rule related m rule next
    exact ih q' k next ▸ second.score_ge also_bounded k gains
  · obtain ⟨s, zero⟩ | ⟨q', gain, k, gains, value⟩ := second.score_attained also_bounded q
    · exact .inl ⟨(mirror.stuck related).2 s, zero⟩
    · have ⟨p', ⟨rule, gains⟩, next⟩ := (same p q related gain).2 q' gains
      exact .inr ⟨p', gain, mirror.symm.move_of_rule related k rule next, gains, ih q' k next ▸ value⟩

end Mirror
end Gameproof.Game
