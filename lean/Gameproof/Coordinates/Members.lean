import Gameproof.Meaning.Lists
import Gameproof.Theory.Choice

/-! The built-ins on lists, member by member. Where a list is written out, each right side unfolds to a term without
lists. -/
namespace Gameproof.Members

/-- `f a (f b c)` for `[a, b, c]`. The unit is only for the empty list. -/
def join {α : Type} (f : α → α → α) (unit : α) : List α → α
  | [] => unit
  | [x] => x
  | x :: y :: others => f x (join f unit (y :: others))

theorem join_cons {α : Type} {f : α → α → α} {unit : α} (neutral : ∀ x, f x unit = x) (x : α) (l : List α) :
    join f unit (x :: l) = f x (join f unit l) := by
  cases l <;> simp [join, neutral]

variable {l r : List Int} {c : Int → Prop} {f : Int → Int}

theorem all : (∀ x ∈ l, c x) = join And True (l.map c) := by
  induction l with
  | nil => simp [join]
  | cons x others ih => rw [List.map, join_cons and_true, ← ih, List.forall_mem_cons]

theorem any : (∃ x ∈ l, c x) = join Or False (l.map c) := by
  induction l with
  | nil => simp [join]
  | cons x others ih => rw [List.map, join_cons or_false, ← ih]; simp

theorem among {n : Int} : (n ∈ l) = join Or False (l.map (n = ·)) := by simp [← any]

theorem equal (same : l.length = r.length) : (l = r) = join And True (l.zipWith Eq r) := by
  induction l generalizing r with
  | nil => simp [join, List.length_eq_zero_iff.1 same.symm]
  | cons x others ih =>
    obtain _ | ⟨y, rest⟩ := r
    · cases same
    · rw [List.zipWith, join_cons and_true, ← ih (Nat.succ.inj same), List.cons.injEq]

theorem unequal (differ : (l.length == r.length) = false) : (l = r) = False :=
  eq_false fun same => by simp [same] at differ

theorem sum : l.sum = join (· + ·) 0 l := by
  induction l with
  | nil => rfl
  | cons x others ih => rw [join_cons Int.add_zero, ← ih, List.sum_cons]

theorem nimSum : xorOf l = join bitXor 0 l := by
  have neutral (x : Int) : x ⊻ 0 = x := by cases x <;> exact congrArg _ (Nat.xor_zero _)
  induction l with
  | nil => rfl
  | cons x others ih => rw [join_cons neutral, ← ih]; rfl

private theorem those_cons (x : Int) : those (x :: l) c = ite% (c x) (x :: those l c) (those l c) := by
  by_cases holds : c x <;> simp [those, holds]

theorem sumWhere : ((those l c).map f).sum = join (· + ·) 0 (l.map fun x => ite% (c x) (f x) 0) := by
  rw [← sum]
  induction l with
  | nil => rfl
  | cons x others ih => by_cases holds : c x <;> simp [those_cons, holds, ih]

theorem count : countIn l c = join (· + ·) 0 (l.map fun x => ite% (c x) 1 0) := by
  rw [← sumWhere (f := fun _ => 1), countIn]
  induction those l c with
  | nil => rfl
  | cons x others ih => simp [len, ← ih, Int.add_comm]

/-- A case for each way in which the members may meet the condition. -/
noncomputable def selections (c : Int → Prop) (f : Int → Int) (chosen : List Int) : List Int → List Int
  | [] => chosen
  | x :: others => ite% (c x) (selections c f (chosen ++ [f x]) others) (selections c f chosen others)

theorem collect : (those l c).map f = selections c f [] l := by
  suffices ∀ chosen, chosen ++ (those l c).map f = selections c f chosen l from this []
  induction l with
  | nil => exact List.append_nil
  | cons x others ih => by_cases holds : c x <;> simp [those_cons, selections, holds, ← ih]

/-- The member at a place, among those from place `first` on. -/
noncomputable def pick (place : Int) (first : Nat) : List Int → Int
  | [] => 0
  | x :: others => ite% (place ≤ first) x (pick place (first + 1) others)

theorem index {place : Int} : nth l place = pick place 0 l := by
  suffices ∀ first, l.getD (place.toNat - first) 0 = pick place first l from this 0
  induction l with
  | nil => exact fun _ => rfl
  | cons x others ih =>
    intro first
    rw [pick, ← ih]
    split
    · rw [show place.toNat - first = 0 by omega]; rfl
    · rw [show place.toNat - first = place.toNat - (first + 1) + 1 by omega]; rfl

/-- One more member for a sorted list, by comparisons alone. -/
def sink (x : Int) : List Int → List Int
  | [] => [x]
  | y :: others => min x y :: sink (max x y) others

private theorem sink_eq (rising : l.Pairwise (· ≤ ·)) (x : Int) :
    l.filter (· < x) ++ x :: l.filter (x ≤ ·) = sink x l := by
  induction rising generalizing x with
  | nil => rfl
  | @cons y others least _ ih =>
    rw [sink, ← ih]
    by_cases less : y < x
    · simp [less, Int.not_le.2 less, show min x y = y by omega, show max x y = x by omega]
    · have none (z) (_ : z ≤ y) : others.filter (· < z) = [] := List.filter_eq_nil_iff.2 (by grind)
      have each (z) (_ : z ≤ y) : others.filter (z ≤ ·) = others := List.filter_eq_self.2 (by grind)
      have below : x ≤ y := by omega
      simp [less, below, none, each, show min x y = x by omega, show max x y = y by omega]

theorem sort : sorted l = l.foldr sink [] := by
  suffices (sorted l).Pairwise (· ≤ ·) ∧ sorted l = l.foldr sink [] from this.2
  induction l with
  | nil => exact ⟨.nil, rfl⟩
  | cons x others ih =>
    refine ⟨List.pairwise_append.2 ⟨ih.1.filter _, .cons (by simp) (ih.1.filter _), by grind⟩, ?_⟩
    rw [List.foldr, ← ih.2]
    exact sink_eq ih.1 x

theorem ite_out {α β : Type} (f : α → β) {c : Prop} {a b : α} : f (ite% c a b) = ite% c (f a) (f b) := by
  split <;> rfl

theorem same_exists {d : Int → Prop} (same : ∀ x, c x = d x) : (∃ x, c x) = ∃ x, d x := congrArg Exists (funext same)

theorem ite_cases {c a b : Prop} : ite% c a b ↔ (c ∧ a) ∨ (¬ c ∧ b) := by split <;> simp [*]

/-! From the length of a list to its members. -/

theorem len_nonneg (l : List Int) : 0 ≤ len l := Int.natCast_nonneg _

theorem len_append {m n : Int} (left : len l = m) (right : len r = n) : len (l ++ r) = m + n := by
  simp [← left, ← right, len]

theorem same_len {m n : Int} (same : l = r) (left : len l = m) (right : len r = n) : m = n := by
  rw [← left, ← right, same]

/-- `∀ a b c, C [a, b, c]` for the length 3. -/
def AtLength : Nat → (List Int → Prop) → Prop
  | 0, C => C []
  | n + 1, C => ∀ x, AtLength n fun l => C (x :: l)

theorem of_length (n : Nat) (C : List Int → Prop) (each : AtLength n C) (length : len l = n) : C l := by
  obtain rfl := Int.ofNat_inj.1 length
  induction l generalizing C with
  | nil => exact each
  | cons x others ih => exact ih (fun l => C (x :: l)) (each x) rfl

theorem zero_or_positive {n : Int} (natural : 0 ≤ n) : 0 = n ∨ 1 ≤ n := by omega

end Gameproof.Members
