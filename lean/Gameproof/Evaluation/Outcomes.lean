import Gameproof.Evaluation.Table
import Gameproof.Theory.Outcomes

/-! Tables of outcomes: 0 for a loss, 1 for a win and 2 for a draw. A winner needs only one option in the table, so the
table of a single position is a strategy. Draws justify one another in any order, as they must where play is endless. -/
namespace Gameproof.Eval
noncomputable section
variable {P : Type} {G : Game P} {p : P} {key : P → Nat} {look all : Nat → Nat} {l : List Nat} {n code : Nat}

structure HasOutcome (G : Game P) (p : P) (n : Nat) : Prop where
  lose : G.Lose p ↔ n = 0
  win : G.Win p ↔ n = 1
  draw : G.Draw p ↔ n = 2

theorem HasOutcome.of_lose (h : G.Lose p) : HasOutcome G p 0 :=
  ⟨iff_of_true h rfl, iff_of_false (·.not_lose h) nofun, iff_of_false (·.2 h) nofun⟩

theorem HasOutcome.of_win (h : G.Win p) : HasOutcome G p 1 :=
  ⟨iff_of_false h.not_lose nofun, iff_of_true h rfl, iff_of_false (·.1 h) nofun⟩

def outcomeNumber : Outcome → Nat
  | .loss => 0
  | .win => 1
  | .draw => 2

def resultOf (G : Game P) (named : Option Outcome) : Outcome := named.getD (if G.misere then .win else .loss)

/-- `look` gives the codes of lower rank, and `all` those of the whole table. -/
def checkOutcome (look all : Nat → Nat) (result : Outcome) (options : List Nat) (n : Nat) : Nat :=
  ifEmpty options (n.xor (outcomeNumber result)) <|
    Nat.rec (every options fun q => (look q).xor 2)
      (fun m _ => Nat.rec (anyOf options fun q => (look q).xor 1)
        (fun k _ => k.add ((every options fun q => ((all q).xor 2).mul ((all q).xor 3)).add
          (anyOf options fun q => (all q).xor 3))) m) n

/-- What the check of one entry shows. -/
def Justified (G : Game P) (codeOf : P → Nat) (p : P) : Nat → Prop
  | 0 => G.Lose p
  | 1 => G.Win p
  | 2 => (∀ q, G.move p q → codeOf q = 2 ∨ codeOf q = 3) ∧
    ((G.Stuck p ∧ G.result p = .draw) ∨ ∃ q, G.move p q ∧ codeOf q = 3)
  | _ => False

theorem outcome_step {named : Option Outcome} (options : Options (G.move p) key l) (ending : G.named p = named)
    (earlier : ∀ q, Knows (Justified G (fun q => all (key q)) q) (look (key q)))
    (h : checkOutcome look all (resultOf G named) l n = 0) :
    Justified G (fun q => all (key q)) p n := by
  subst ending
  rcases options.ifEmpty h with ⟨stuck, same⟩ | ⟨⟨first, moves⟩, h⟩
  · rw [show n = outcomeNumber (G.result p) from xor_eq_zero.1 same]
    cases result : G.result p
    · exact .stuck stuck result
    · exact .stuck stuck result
    · exact ⟨fun q m => absurd m (stuck q), .inl ⟨stuck, result⟩⟩
  obtain _ | _ | k := n
  · exact .moves (· first moves) fun q m => earlier q 1 (xor_eq_zero.1 (options.every h q m))
  · have ⟨q, m, lost⟩ := options.anyOf h
    exact .move m (earlier q 0 (xor_eq_zero.1 lost))
  · obtain ⟨rfl, rest⟩ := Nat.add_eq_zero_iff.1 h
    obtain ⟨safe, drawn⟩ := Nat.add_eq_zero_iff.1 rest
    exact ⟨fun q m => (Nat.mul_eq_zero.1 (options.every safe q m)).imp xor_eq_zero.1 xor_eq_zero.1,
      .inr ((options.anyOf drawn).imp fun _ h => h.imp_right xor_eq_zero.1)⟩

theorem outcomes_of_justified {codeOf : P → Nat} (h : ∀ p, Knows (Justified G codeOf p) (codeOf p)) (p : P) :
    Knows (HasOutcome G p) (codeOf p) := by
  have undecided := G.outcome_induction (W := (codeOf · ≠ 3)) (L := (codeOf · ≠ 3)) ?wins ?loses p
  case wins =>
    rintro p (⟨q, m, lost, other⟩ | ⟨stuck, result⟩) drawn
    · exact ((h p 2 drawn).1 q m).elim (fun wins => Game.Win.not_lose (h q 1 wins) lost) other
    · exact (h p 2 drawn).2.elim (fun k => nomatch result.symm.trans k.2) fun ⟨q, m, _⟩ => stuck q m
  case loses =>
    intro p options result drawn
    exact (h p 2 drawn).2.elim (fun k => nomatch (result k.1).symm.trans k.2) fun ⟨q, m, k⟩ => (options q m).2 k
  rintro (_ | _ | _ | _) code
  · exact .of_lose (h p 0 code)
  · exact .of_win (h p 1 code)
  · have draw : G.Draw p := ⟨(undecided.1 · code), (undecided.2 · code)⟩
    exact ⟨iff_of_false draw.2 nofun, iff_of_false draw.1 nofun, iff_of_true draw rfl⟩
  · exact (h p _ code).elim

end
end Gameproof.Eval
