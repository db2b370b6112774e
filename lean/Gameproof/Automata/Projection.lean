import Gameproof.Automata.Walk

/-! The subset construction, which removes the first track. A set is a number with a bit for each member.
A member is a state, together with what the last digit on the removed track bars. -/
namespace Gameproof.Automata
noncomputable section

def unionBelow (n : Nat) (f : Nat → Nat) : Nat := n.rec 0 fun i rest => Nat.lor (f i) rest

theorem mem_unionBelow {n p : Nat} {f : Nat → Nat} : (unionBelow n f).testBit p ↔ ∃ i < n, (f i).testBit p := by
  induction n with
  | zero => exact iff_of_false (Bool.eq_false_iff.1 (Nat.zero_testBit p)) (by omega)
  | succ n ih =>
    show (f n ||| unionBelow n f).testBit p ↔ _
    rw [Nat.exists_lt_succ_right, Nat.testBit_or, Bool.or_eq_true, ih, or_comm]

/-- The union over the members of a set below `2 ^ depth`. Halving skips the empty parts, and shares the others. -/
def unionOver (f : Nat → Nat) (depth : Nat) : (first set : Nat) → Nat :=
  depth.rec (fun first set => (Nat.beq (Nat.mod set 2) 1).rec 0 (force first f)) fun depth half first set =>
    (Nat.beq set 0).rec (Nat.lor (forceLong (Nat.mod set (Nat.pow 2 (Nat.pow 2 depth))) (half first))
      (forceLong (Nat.shiftRight set (Nat.pow 2 depth)) (half (Nat.add first (Nat.pow 2 depth))))) 0

theorem mem_unionOver {f : Nat → Nat} {depth first set p : Nat} :
    (unionOver f depth first set).testBit p ↔ ∃ i < 2 ^ depth, set.testBit i ∧ (f (first + i)).testBit p := by
  induction depth generalizing first set with
  | zero =>
    show Nat.testBit ((Nat.beq (set % 2) 1).rec 0 (f first)) p ↔ _
    rcases Nat.mod_two_eq_zero_or_one set with h | h <;> simp [h, Nat.beq]
  | succ depth ih =>
    cases set with
    | zero => show Nat.testBit 0 p ↔ _; simp
    | succ set =>
      show (unionOver f depth first ((set + 1) % 2 ^ 2 ^ depth) |||
        unionOver f depth (first + 2 ^ depth) ((set + 1) >>> 2 ^ depth)).testBit p ↔ _
      simp only [Nat.testBit_or, Bool.or_eq_true, ih, Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Nat.add_assoc,
        Bool.and_eq_true, decide_eq_true_eq]
      refine ⟨?_, fun ⟨i, _, h⟩ => ?_⟩
      · rintro (⟨i, _, ⟨_, member⟩, h⟩ | ⟨i, _, h⟩)
        · exact ⟨i, by omega, member, h⟩
        · exact ⟨_, by omega, h⟩
      · by_cases low : i < 2 ^ depth
        · exact .inl ⟨i, low, ⟨low, h.1⟩, h.2⟩
        · exact .inr ⟨i - 2 ^ depth, by omega, by rwa [Nat.add_sub_cancel' (by omega)]⟩

def memberIf (condition : Bool) (member : Nat) : Nat := condition.rec 0 (Nat.pow 2 member)

theorem mem_memberIf {condition : Bool} {member p : Nat} :
    (memberIf condition member).testBit p ↔ condition ∧ member = p := by
  cases condition <;> simp [memberIf, Nat.testBit_two_pow]

/-- The automaton, its columns without the first track, and the bits of what a digit bars. -/
structure Subsets where
  table : Table
  columns : Nat
  extra : Nat

namespace Subsets
variable (S : Subsets) (N : Numerals)

def depth : Nat := Nat.add S.table.width S.extra

def member (x : Nat) (v : List Nat) : Nat := S.table.state N (x :: v) + S.table.size * N.barred (N.digit x)

def targets (member column : Nat) : Nat := unionBelow (Nat.sub N.base (Nat.div member S.table.size)) fun digit =>
  Nat.pow 2 (Nat.add (S.table.next (Nat.mod member S.table.size) (Nat.add digit (Nat.mul N.base column)))
    (Nat.mul S.table.size (N.barred digit)))

/-- The targets under all columns side by side, so that one union serves them all. -/
def row (member : Nat) : Nat := unionBelow S.columns fun column =>
  Nat.shiftLeft (S.targets N member column) (Nat.mul (Nat.pow 2 S.depth) column)

def next (set column : Nat) : Nat := entry (Nat.pow 2 S.depth) (unionOver (S.row N) S.depth 0 set) column

/-- The set after so many leading digits on the first track alone. -/
def lead (digits : Nat) : Nat := digits.rec 1 fun _ set => force set (S.next N · 0)

def giving (output : Nat) : Nat :=
  unionOver (fun member => memberIf (Nat.beq (S.table.output (Nat.mod member S.table.size)) output) member) S.depth 0
    (Nat.sub (Nat.pow 2 (Nat.pow 2 S.depth)) 1)

def machine (weak digits : Nat) : Machine where
  start := S.lead N digits
  next := S.next N
  fits set output := force output fun output => (Nat.beq output 0).rec ((Nat.beq output weak).rec
    (Nat.ble 1 (Nat.land set (S.giving output))) (Nat.beq (Nat.land set (S.giving output)) set)) true
  ready _ := Nat.beq (S.table.next 0 0) 0 &&
    allBelow N.base (fun digit => Nat.blt (N.barred digit) (Nat.pow 2 S.extra)) &&
    force (S.lead N digits) fun set => Nat.beq (S.next N set 0) set && Nat.beq (Nat.mod set 2) 1

def Fit : Prop := S.table.next 0 0 = 0 ∧ ∀ digit < N.base, N.barred digit < 2 ^ S.extra

variable {S N} {v : List Nat} {set p : Nat}

theorem member_mod (x : Nat) : S.member N x v % S.table.size = S.table.state N (x :: v) :=
  Numerals.pair_mod (Table.state_lt ..) _

theorem member_zeros (k : Nat) : S.member N 0 (.replicate k 0) = 0 := by
  rw [member, ← List.replicate_succ, Table.state_zeros, N.digit_zero, N.barred_zero]; rfl

theorem mem_targets {member column : Nat} : (S.targets N member column).testBit p ↔
    ∃ digit < N.base - member / S.table.size,
      S.table.next (member % S.table.size) (digit + N.base * column) + S.table.size * N.barred digit = p := by
  simp only [targets, mem_unionBelow, Nat.pow_eq, Nat.testBit_two_pow, decide_eq_true_eq]; rfl

theorem Fit.small (fit : S.Fit N) {state digit : Nat} (a : state < S.table.size) (b : digit < N.base) :
    state + S.table.size * N.barred digit < 2 ^ S.depth :=
  Nat.pow_add .. ▸ Numerals.pair_lt a (fit.2 digit b)

theorem Fit.mem_next (fit : S.Fit N) {column : Nat} (h : column < S.columns) : (S.next N set column).testBit p ↔
    ∃ member < 2 ^ S.depth, set.testBit member ∧ (S.targets N member column).testBit p := by
  have small {member column p} (h : (S.targets N member column).testBit p) : p < 2 ^ S.depth := by
    obtain ⟨digit, _, rfl⟩ := mem_targets.1 h
    exact fit.small (entry_lt ..) (Nat.lt_of_lt_of_le ‹_› (Nat.sub_le ..))
  have row member (bound : p < 2 ^ S.depth) :
      (S.row N member).testBit (2 ^ S.depth * column + p) ↔ (S.targets N member column).testBit p := by
    simp only [Subsets.row, mem_unionBelow, Nat.shiftLeft_eq', Nat.testBit_shiftLeft, Nat.mul_eq, Nat.pow_eq,
      Bool.and_eq_true, decide_eq_true_eq]
    refine ⟨fun ⟨other, _, above, target⟩ => ?_, fun target => ⟨column, h, by omega, by rwa [Nat.add_sub_cancel_left]⟩⟩
    have same := Numerals.pair_div (small target) other
    rw [Nat.sub_add_cancel above, Nat.add_comm, Numerals.pair_div bound] at same
    rwa [← same, Nat.add_sub_cancel_left] at target
  show (unionOver (S.row N) S.depth 0 set >>> (2 ^ S.depth * column) % 2 ^ 2 ^ S.depth).testBit p ↔ _
  simp only [Nat.testBit_mod_two_pow, Nat.testBit_shiftRight, Bool.and_eq_true, decide_eq_true_eq, mem_unionOver,
    Nat.zero_add]
  exact ⟨fun ⟨bound, m, a, b, c⟩ => ⟨m, a, b, (row m bound).1 c⟩,
    fun ⟨m, a, b, c⟩ => ⟨small c, m, a, b, (row m (small c)).2 c⟩⟩

theorem Fit.targets_member (fit : S.Fit N) (before : Nat) :
    (S.targets N (S.member N before (v.map N.shift)) (N.column v)).testBit p ↔
    ∃ x, N.shift x = before ∧ S.member N x v = p := by
  rw [mem_targets, member_mod, member, Numerals.pair_div (Table.state_lt ..)]
  simp only [member, S.table.state_step N fit.1 (_ :: v)]
  constructor
  · rintro ⟨digit, allowed, same⟩
    obtain ⟨x, rfl, rfl⟩ := N.append before digit (by omega)
    exact ⟨x, rfl, same⟩
  · rintro ⟨x, rfl, same⟩
    exact ⟨N.digit x, Nat.lt_sub_of_add_lt (N.allowed x), same⟩

theorem Fit.sound (fit : S.Fit N) (h : N.column v < S.columns)
    (before : ∀ p, set.testBit p → ∃ x, S.member N x (v.map N.shift) = p) (p : Nat)
    (after : (S.next N set (N.column v)).testBit p) : ∃ x, S.member N x v = p := by
  obtain ⟨_, _, member, target⟩ := (fit.mem_next h).1 after
  obtain ⟨x, rfl⟩ := before _ member
  exact ((fit.targets_member x).1 target).imp fun _ => And.right

theorem Fit.complete (fit : S.Fit N) (h : N.column v < S.columns) {x : Nat}
    (before : set.testBit (S.member N (N.shift x) (v.map N.shift))) :
    (S.next N set (N.column v)).testBit (S.member N x v) :=
  (fit.mem_next h).2 ⟨_, fit.small (Table.state_lt ..) (N.digit_lt _), before, (fit.targets_member _).2 ⟨x, rfl, rfl⟩⟩

def Reaches (S : Subsets) (N : Numerals) (v : List Nat) (set : Nat) : Prop :=
  (∀ p, set.testBit p → ∃ x, S.member N x v = p) ∧ ∀ x, set.testBit (S.member N x v)

theorem Fit.reaches_lead (fit : S.Fit N) {k digits : Nat} (h : N.column (.replicate k 0) < S.columns)
    (closed : S.next N (S.lead N digits) 0 = S.lead N digits) (first : S.lead N digits % 2 = 1) :
    S.Reaches N (.replicate k 0) (S.lead N digits) := by
  constructor
  · clear closed first
    induction digits with
    | zero => exact fun p one => ⟨0, (member_zeros k).trans (Nat.testBit_one_eq_true_iff_self_eq_zero.1 one).symm⟩
    | succ digits ih =>
      have := fit.sound (set := S.lead N digits) h
      rw [N.shift_zeros, N.column_zeros] at this
      exact this ih
  · intro x
    induction x using Nat.strongRecOn with | _ x ih
    by_cases zero : x = 0
    · simpa [zero, member_zeros]
    · have := fit.complete (set := S.lead N digits) (x := x) h
      rw [N.shift_zeros, N.column_zeros, closed] at this
      exact this (ih _ (N.shift_lt x zero))

theorem Fit.mem_giving (fit : S.Fit N) {x output : Nat} :
    (S.giving output).testBit (S.member N x v) ↔ S.table.out N (x :: v) = output := by
  have bound : S.member N x v < 2 ^ S.depth := fit.small (Table.state_lt ..) (N.digit_lt _)
  simp only [giving, mem_unionOver, mem_memberIf, Nat.beq_eq, Table.out_eq, ← member_mod, Nat.zero_add, Nat.sub_eq,
    Nat.pow_eq, Nat.testBit_two_pow_sub_one, decide_eq_true_eq]
  exact ⟨fun ⟨_, _, _, h, same⟩ => same ▸ h, fun h => ⟨_, bound, bound, h, rfl⟩⟩

end Subsets

theorem projects (N : Numerals) (C A : Table) (extra weak digits : Nat) (v : List Nat) (k : Nat) (length : v.length = k)
    (h : Follows N (Subsets.machine ⟨A, Nat.pow N.base k, extra⟩ N weak digits) k C) :
    Projects weak (fun z => A.out N (z :: v)) (C.out N v) := by
  subst length
  let S : Subsets := ⟨A, Nat.pow N.base v.length, extra⟩
  obtain ⟨_, ready⟩ := h.ready
  simp only [Subsets.machine, force_eq, Bool.and_eq_true, Nat.beq_eq, allBelow_iff, Nat.blt_eq] at ready
  have fit : S.Fit N := ready.1
  have bound u (length : u.length = v.length) : N.column u < N.base ^ v.length := length ▸ N.column_lt u
  have ⟨set, ⟨sound, complete⟩, fits⟩ := h.sound (S.Reaches N)
    (fit.reaches_lead (bound _ List.length_replicate) ready.2.1 ready.2.2)
    (fun u _ length h => ⟨fit.sound (bound u length) h.1, fun _ => fit.complete (bound u length) (h.2 _)⟩) v rfl
  generalize C.out N v = c at fits
  have differs {a b} (h : a ≠ b) : Nat.beq a b = false := Bool.eq_false_iff.2 (mt Nat.eq_of_beq_eq_true h)
  simp only [Subsets.machine, force_eq] at fits
  refine ⟨fun known same z => ?_, fun known other => ?_⟩ <;> rw [differs known] at fits
  · rw [← same, Nat.beq_refl] at fits
    have within : set &&& S.giving c = set := Nat.eq_of_beq_eq_true fits
    have := complete z
    rw [← within, Nat.testBit_and] at this
    exact fit.mem_giving.1 (Bool.and_eq_true_iff.1 this).2
  · rw [differs other] at fits
    have ⟨p, both⟩ :=
      Nat.exists_testBit_of_ne_zero (x := set &&& S.giving c) (Nat.ne_of_gt (Nat.le_of_ble_eq_true fits))
    rw [Nat.testBit_and, Bool.and_eq_true] at both
    obtain ⟨z, rfl⟩ := sound p both.1
    exact ⟨z, fit.mem_giving.1 both.2⟩

end
end Gameproof.Automata
