import Gameproof.Meaning.Lists
import Gameproof.Theory.Choice

/-! A count, sum or list over a few integers is a fold over the list of them. -/
namespace Gameproof.Members

def places (first : Int) : Nat → List Int
  | 0 => []
  | n + 1 => first :: places (first + 1) n

private theorem mem_places {first x : Int} {n : Nat} : x ∈ places first n ↔ first ≤ x ∧ x < first + n := by
  induction n generalizing first <;> grind [places]

private theorem places_rise (first : Int) (n : Nat) : (places first n).Pairwise (· < ·) := by
  induction n generalizing first with
  | zero => exact .nil
  | succ n ih => exact .cons (fun _ h => (mem_places.1 h).1) (ih _)

variable {c : Int → Prop} {f : Int → Int} (first : Int) (n : Nat) (bounds : ∀ x, c x → first ≤ x ∧ x < first + n)
include bounds

private theorem lists_them :
    (those (places first n) c).Pairwise (· < ·) ∧ ∀ x, x ∈ those (places first n) c ↔ c x :=
  ⟨(places_rise first n).filter _, fun x => by simpa [those, mem_places] using bounds x⟩

private theorem solutions_perm : (solutions c).Perm (those (places first n) c) :=
  have ⟨rise, members⟩ := lists_them first n bounds
  have distinct := rise.imp Int.ne_of_lt
  have chosen := the_spec (property := fun l : List Int => l.Nodup ∧ ∀ x, x ∈ l ↔ c x) ⟨_, distinct, members⟩
  (List.perm_ext_iff_of_nodup chosen.1 distinct).2 fun x => (chosen.2 x).trans (members x).symm

theorem count_places : Gameproof.count c = countIn (places first n) c :=
  congrArg _ (solutions_perm first n bounds).length_eq

theorem sum_places : sumOver c f = ((those (places first n) c).map f).sum :=
  ((solutions_perm first n bounds).map f).foldr_eq' (f := (· + ·)) (fun _ _ _ _ _ => Int.add_left_comm ..) 0

theorem collect_places : (rising c).map f = (those (places first n) c).map f := by
  have ⟨rise, members⟩ := lists_them first n bounds
  have chosen := the_spec (property := fun l : List Int => l.Pairwise (· < ·) ∧ ∀ x, x ∈ l ↔ c x) ⟨_, rise, members⟩
  have same := (List.perm_ext_iff_of_nodup (chosen.1.imp Int.ne_of_lt) (rise.imp Int.ne_of_lt)).2
    fun x => (chosen.2 x).trans (members x).symm
  exact congrArg _ (same.eq_of_pairwise (by omega) chosen.1 rise)

end Gameproof.Members
