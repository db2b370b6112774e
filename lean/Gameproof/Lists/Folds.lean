import Gameproof.Lists.Rewriting
import Gameproof.Theory.NimSum

/-! Each fold of a list from the folds of its parts. There are five kinds, and their rules are named alike. -/
namespace Gameproof.Fold
variable (f g : Int → Int) (P c : Int → Prop) (l r : List Int) (a : Int)

/-! The other folds are written as these. -/

theorem len_eq : len l = (l.map fun _ => (1 : Int)).sum := by
  induction l <;> simp_all [len] <;> omega

theorem some_eq : (∃ x ∈ l, c x) = ¬ ∀ x ∈ l, ¬ c x := by simp

theorem member_eq : (a ∈ l) = ¬ ∀ x ∈ l, ¬ x = a := propext (by grind)

/-! Sums. -/

theorem sum_nil : (List.map f []).sum = 0 := rfl

theorem sum_perm (h : l.Perm r) : (l.map f).sum = (r.map f).sum :=
  (h.map f).foldr_eq' (fun x _ y _ z => Int.add_left_comm y x z) 0

theorem sum_cons (h : l.Perm (a :: r)) : (l.map f).sum = f a + (r.map f).sum := sum_perm f l _ h

theorem sum_append : ((l ++ r).map f).sum = (l.map f).sum + (r.map f).sum := by simp

theorem sum_map : ((l.map g).map f).sum = (l.map fun x => f (g x)).sum := congrArg _ List.map_map

theorem sum_filter : (((those l c).map g).map f).sum = (l.map fun x => ite% (c x) (f (g x)) 0).sum := by
  induction l with
  | nil => rfl
  | cons x l ih => by_cases h : c x <;> simp_all [those]

theorem sum_congr (h : ∀ x ∈ l, f x = g x) : (l.map f).sum = (l.map g).sum := congrArg _ (List.map_congr_left h)

theorem sum_unit (h : ∀ x ∈ l, f x = 0) : (l.map f).sum = 0 := by induction l <;> simp_all

theorem sum_drop : a + 0 = a := Int.add_zero a

theorem sum_add : (l.map fun x => f x + g x).sum = (l.map f).sum + (l.map g).sum := by
  induction l <;> simp_all <;> omega

theorem sum_sub : (l.map fun x => f x - g x).sum = (l.map f).sum - (l.map g).sum := by
  induction l <;> simp_all <;> omega

theorem sum_multiple : (l.map fun x => a * f x).sum = a * (l.map f).sum := by induction l <;> simp_all [Int.mul_add]

theorem sum_constant : (l.map fun _ => a).sum = a * (l.map fun _ => (1 : Int)).sum := by
  rw [← sum_multiple, Int.mul_one]

theorem sum_branch (p : Prop) :
    (l.map fun x => ite% p (f x) (g x)).sum = ite% p (l.map f).sum (l.map g).sum := by split <;> rfl

theorem sum_nonneg (h : ∀ x ∈ l, 0 ≤ f x) : 0 ≤ (l.map f).sum := by
  induction l <;> simp_all <;> omega

theorem count_eq : countIn l c = (l.map fun x => ite% (c x) (1 : Int) 0).sum := by
  rw [countIn, len_eq, ← sum_filter (fun _ => 1) id, List.map_id]

/-! Nim-sums. -/

theorem xor_nil : xorOf (List.map f []) = 0 := rfl

theorem xor_perm (h : l.Perm r) : xorOf (l.map f) = xorOf (r.map f) :=
  (h.map f).foldr_eq' (fun x _ y _ z => NimSum.left_comm y x z) 0

theorem xor_cons (h : l.Perm (a :: r)) : xorOf (l.map f) = f a ⊻ xorOf (r.map f) := xor_perm f l _ h

theorem xor_append : xorOf ((l ++ r).map f) = xorOf (l.map f) ⊻ xorOf (r.map f) := by
  induction l with
  | nil => exact (NimSum.zero_left _).symm
  | cons x l ih => exact (congrArg (f x ⊻ ·) ih).trans (NimSum.assoc ..).symm

theorem xor_map : xorOf ((l.map g).map f) = xorOf (l.map fun x => f (g x)) := congrArg _ List.map_map

theorem xor_filter : xorOf (((those l c).map g).map f) = xorOf (l.map fun x => ite% (c x) (f (g x)) 0) := by
  induction l with
  | nil => rfl
  | cons x l ih => by_cases h : c x <;> simp_all [those, xorOf, NimSum.zero_left]

theorem xor_congr (h : ∀ x ∈ l, f x = g x) : xorOf (l.map f) = xorOf (l.map g) := congrArg _ (List.map_congr_left h)

theorem xor_unit (h : ∀ x ∈ l, f x = 0) : xorOf (l.map f) = 0 := by induction l <;> simp_all [xorOf, NimSum.self]

theorem xor_drop : a ⊻ 0 = a := NimSum.zero_right a

theorem xor_nonneg (h : ∀ x ∈ l, 0 ≤ f x) : 0 ≤ xorOf (l.map f) := by
  induction l <;> simp_all [xorOf, NimSum.nonneg]

/-! Conditions on every member. -/

theorem all_nil : (∀ x ∈ ([] : List Int), P x) = True := by simp

theorem all_perm (h : l.Perm r) : (∀ x ∈ l, P x) = ∀ x ∈ r, P x := by simp only [h.mem_iff]

theorem all_cons (h : l.Perm (a :: r)) : (∀ x ∈ l, P x) = (P a ∧ ∀ x ∈ r, P x) :=
  (all_perm P l _ h).trans (propext List.forall_mem_cons)

theorem all_append : (∀ x ∈ l ++ r, P x) = ((∀ x ∈ l, P x) ∧ ∀ x ∈ r, P x) := propext List.forall_mem_append

theorem all_map : (∀ x ∈ l.map g, P x) = ∀ x ∈ l, P (g x) := propext List.forall_mem_map

theorem all_filter : (∀ x ∈ (those l c).map g, P x) = ∀ x ∈ l, c x → P (g x) := by
  simp only [List.forall_mem_map, those, List.mem_filter, decide_eq_true_eq, and_imp]

theorem all_unit (h : ∀ x ∈ l, P x) : (∀ x ∈ l, P x) = True := eq_true h

theorem all_drop (p : Prop) : (p ∧ True) = p := and_true p

theorem none_counted : (∀ x ∈ l, ¬ c x) = ((l.map fun x => ite% (c x) (1 : Int) 0).sum < 1) := by
  rw [← count_eq, countIn, ← equal_nil]
  simp [those]

theorem all_counted : (∀ x ∈ l, P x) = ((l.map fun x => ite% (¬ P x) (1 : Int) 0).sum < 1) := by
  rw [← none_counted]
  simp only [Classical.not_not]

/-! What the members say of a sum, and a sum of the members. `Promise` is the form in which a member is named. -/

abbrev Promise (given : Prop) (l : List Int) (x : Int) (kind : Prop) : Prop := given → x ∈ l ∧ kind

theorem promised {given kind : Prop} {l x} (h : Promise given l x kind) : given → kind := fun k => (h k).2

theorem at_promised {given kind : Prop} {l x} {P : Int → Prop} (h : Promise given l x kind) (all : ∀ x ∈ l, P x) :
    given → P x := fun k => all x (h k).1

theorem promise_of {given : Prop} {P : Int → Prop} {l} (h : (∀ x ∈ l, ¬ P x) → ¬ given) :
    ∃ x, Promise given l x (P x) :=
  Classical.byContradiction fun none =>
    none ⟨0, fun k => absurd k (h fun x member kind => none ⟨x, fun _ => ⟨member, kind⟩⟩)⟩

theorem sum_positive : ∃ x, Promise (1 ≤ (l.map f).sum) l x (1 ≤ f x) := promise_of fun h => by
  induction l <;> simp_all <;> omega

theorem sum_negative : ∃ x, Promise ((l.map f).sum < 0) l x (f x < 0) :=
  promise_of fun h => Int.not_lt.2 (sum_nonneg f l fun x member => Int.not_lt.1 (h x member))

theorem xor_nonzero : ∃ x, Promise (xorOf (l.map f) ≠ 0) l x (f x ≠ 0) :=
  promise_of fun h k => k (xor_unit f l fun x member => Decidable.not_not.1 (h x member))

theorem sum_bound (h : ∀ x ∈ l, 0 ≤ f x) : ∀ x ∈ l, f x ≤ (l.map f).sum := fun x member => by
  have := sum_nonneg f (l.erase x) fun y k => h y (List.mem_of_mem_erase k)
  rw [sum_cons f l _ x (List.perm_cons_erase member)]
  omega

theorem nth_promise : Promise (0 ≤ a ∧ a < (l.map fun _ => (1 : Int)).sum) l (nth l a) True := fun h => by
  have inside : a.toNat < l.length := by rw [← len_eq, len] at h; omega
  simp [nth, inside]

/-! Invariants are shown for every list whose members are among those of one. -/

abbrev Among (part whole : List Int) : Prop := ∀ x ∈ part, x ∈ whole

theorem among_self : Among l l := fun _ h => h

theorem restrict {part whole : List Int} {P : Int → Prop} (all : ∀ x ∈ whole, P x) (among : Among part whole) :
    ∀ x ∈ part, P x := fun x h => all x (among x h)

theorem invariant (motive : List Int → Prop) (empty : motive [])
    (longer : ∀ x part, x ∈ l → Among part l → motive part → motive ([x] ++ part)) :
    ∀ part, Among part l → motive part
  | [], _ => empty
  | x :: part, among =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 among
    longer x part first rest (invariant motive empty longer part rest)

end Gameproof.Fold
