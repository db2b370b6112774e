import Gameproof.Automata.Basic

/-! The one check that the kernel runs: a table moves in step with a machine that is given by functions.

The certificate lists the nodes that the two reach together, and for each node and column the place of the next node.
An atom, a product and a projection differ only in their machine. -/
namespace Gameproof.Automata
noncomputable section

/-- `f n`, with `n` worked out first. The kernel then finds the call in its cache if it has met that value before. -/
def force {α : Type} (n : Nat) (f : Nat → α) : α := (Nat.add n 1).rec (f 0) fun value _ => f value

@[simp] theorem force_eq {α : Type} (n : Nat) (f : Nat → α) : force n f = f n := rfl

def tagged (n _tag : Nat) : Nat := n

/-- The same for a long number. The cache hashes only a numeral's lowest bits, in which most sets of states agree, so
a remainder by a prime stands beside it. -/
def forceLong {α : Type} (n : Nat) (f : Nat → α) : α :=
  force (Nat.mod n 1000000007) fun tag => force n fun value => f (tagged value tag)

@[simp] theorem forceLong_eq {α : Type} (n : Nat) (f : Nat → α) : forceLong n f = f n := rfl

def allBelow (n : Nat) (f : Nat → Bool) : Bool := n.rec true fun i rest => (f i).rec false rest

@[simp] theorem rec_and (a b : Bool) : (a.rec false b : Bool) = (a && b) := by cases a <;> rfl

@[simp] theorem allBelow_iff {n : Nat} {f : Nat → Bool} : allBelow n f ↔ ∀ i < n, f i := by
  induction n with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ n ih =>
    show ((f n).rec false (allBelow n f) : Bool) ↔ _
    rw [Nat.forall_lt_succ_right, rec_and, Bool.and_eq_true, ih, and_comm]

namespace Numerals
variable (N : Numerals)

/-- What a column of `k` digits bars on each track, as a column. -/
def context (k : Nat) : (column : Nat) → Nat :=
  k.rec (fun _ => 0) fun _ others column =>
    Nat.add (N.barred (Nat.mod column N.base)) (Nat.mul N.base (force (Nat.div column N.base) others))

def allows (k : Nat) : (context column : Nat) → Bool :=
  k.rec (fun _ _ => true) fun _ others context column => (Nat.beq context 0).rec
    ((Nat.ble N.base (Nat.add (Nat.mod column N.base) (Nat.mod context N.base))).rec
      (others (Nat.div context N.base) (Nat.div column N.base)) false) true

def columnsAfter (k context : Nat) : List Nat :=
  (Nat.pow N.base k).rec [] fun column rest => (N.allows k context column).rec rest (column :: rest)

theorem context_cons (x : Nat) (v : List Nat) : N.context (v.length + 1) (N.column (x :: v)) =
    N.barred (N.digit x) + N.base * N.context v.length (N.column v) := by
  rw [← N.column_mod x v, ← N.column_div x v]; rfl

theorem context_lt : ∀ v, N.context v.length (N.column v) < N.base ^ v.length
  | [] => Nat.one_pos
  | x :: v => by
    rw [List.length_cons, context_cons, Nat.pow_succ']
    exact pair_lt (N.barred_lt _) (context_lt v)

theorem allows_column (v : List Nat) :
    N.allows v.length (N.context v.length (N.column (v.map N.shift))) (N.column v) := by
  induction v with
  | nil => rfl
  | cons x v ih =>
    have step k c l (first : l % N.base + c % N.base < N.base) (others : N.allows k (c / N.base) (l / N.base)) :
        N.allows (k + 1) c l := by
      show ((Nat.beq c 0).rec ((Nat.ble N.base (l % N.base + c % N.base)).rec
        (N.allows k (c / N.base) (l / N.base)) false) true : Bool)
      rw [others, Bool.eq_false_iff.2 (mt Nat.le_of_ble_eq_true (Nat.not_le.2 first))]
      cases Nat.beq c 0 <;> rfl
    have split := N.context_cons (N.shift x) (v.map N.shift)
    rw [List.length_map] at split
    rw [List.length_cons, List.map_cons, split]
    apply step
    · rw [column_mod, pair_mod (N.barred_lt _)]; exact N.allowed x
    · rwa [column_div, pair_div (N.barred_lt _)]

theorem column_mem (v : List Nat) :
    N.column v ∈ N.columnsAfter v.length (N.context v.length (N.column (v.map N.shift))) := by
  have bound : N.column v < Nat.pow N.base v.length := N.column_lt v
  have allowed := N.allows_column v
  unfold columnsAfter
  generalize Nat.pow N.base v.length = n at bound
  generalize N.allows _ _ = test at allowed
  induction n with
  | zero => cases bound
  | succ n ih => dsimp only; cases h : test n <;> grind

end Numerals

/-- An automaton that is given by functions. Its states are called keys. -/
structure Machine where
  start : Nat
  /-- From a key and a column. -/
  next : Nat → Nat → Nat
  /-- Whether a table may give this output at this key. -/
  fits : Nat → Nat → Bool
  /-- Whether the result is settled for good after this key and column, so that the walk may stop. -/
  halts : Nat → Nat → Bool := fun _ _ => false
  /-- What is checked once. The argument is the output where the walk stops. -/
  ready : Nat → Bool := fun _ => true

/-- A node packs a context, a state of the table and a key. -/
structure Walk where
  size : Nat
  width : Nat
  nodes : Nat
  placeWidth : Nat
  /-- The table's state wherever the walk stops. -/
  rest : Nat

/-- The constructor. Lean would spend time on compiling a table that is computable. -/
noncomputable def Table.of (columns width rows outputWidth outputs : Nat) : Table :=
  ⟨columns, width, rows, outputWidth, outputs⟩

/-- No column leads out of this state, or it is none of the table's. -/
def Table.keeps (A : Table) (columns state : Nat) : Bool :=
  (Nat.ble A.size state).rec (allBelow columns fun column => Nat.beq (A.next state column) state) true

theorem Table.keeps_state {A : Table} {N : Numerals} {v : List Nat} {q : Nat} (h : A.keeps (N.base ^ v.length) q)
    (padded : A.next 0 0 = 0) (before : A.state N (v.map N.shift) = q) : A.state N v = q := by
  rw [keeps, Bool.eq_false_iff.2 (mt Nat.le_of_ble_eq_true (Nat.not_le.2 (before ▸ A.state_lt N _)))] at h
  rw [A.state_step N padded, before]
  exact Nat.eq_of_beq_eq_true (allBelow_iff.1 h _ (N.column_lt v))

namespace Walk
variable (W : Walk) (N : Numerals) (M : Machine) (k : Nat) (C : Table)

def node (place : Nat) : Nat := entry W.width W.nodes (Nat.mod place W.size)

/-- The inner loop. Its arguments are worked out once, and `places` has 0 for a stop. -/
def steps (node context : Nat → Nat) (next : Nat → Nat → Nat) (halts : Nat → Nat → Bool)
    (key row width size places placeWidth placeSize contexts rest : Nat) (columns : List Nat) : Bool :=
  columns.rec true fun column _ others => Bool.rec false others <|
    (Nat.mod (Nat.shiftRight places (Nat.mul placeWidth column)) placeSize).rec
      ((halts key column).rec false (Nat.beq (Nat.mod (Nat.shiftRight row (Nat.mul width column)) size) rest))
      fun place _ => Nat.beq (node place) <| Nat.add (context column) <| Nat.mul contexts <|
        Nat.add (Nat.mod (Nat.shiftRight row (Nat.mul width column)) size) (Nat.mul size (next key column))

def visit (node places : Nat) : Bool :=
  force (Nat.mod node (Nat.pow N.base k)) fun context =>
  force (Nat.mod (Nat.div node (Nat.pow N.base k)) C.size) fun state =>
  forceLong (Nat.div (Nat.div node (Nat.pow N.base k)) C.size) fun key =>
  M.rec fun _ next fits halts _ => (fits key (C.output state)).rec false <|
    steps W.node (N.context k) next halts key (C.row state) C.width C.size places W.placeWidth (Nat.pow 2 W.placeWidth)
      (Nat.pow N.base k) W.rest (N.columnsAfter k context)

def visitAll (first last places : Nat) : Bool :=
  allBelow (Nat.sub last first) fun i =>
    W.visit N M k C (W.node (Nat.add first i)) (entry (Nat.mul W.placeWidth (Nat.pow N.base k)) places i)

def opening : Bool :=
  Nat.ble 1 W.size && Nat.beq (C.next 0 0) 0 && C.keeps (Nat.pow N.base k) W.rest && M.ready (C.output W.rest) &&
    Nat.beq (W.node 0) (Nat.add (N.context k 0) (Nat.mul (Nat.pow N.base k) (Nat.mul C.size M.start)))

/-- The nodes from this place on have been checked. A long walk is checked in parts, to bound the kernel's memory. -/
def From (first : Nat) : Prop := ∀ place, first ≤ place → place < W.size → ∃ row, W.visit N M k C (W.node place) row

variable {W N M k C}

theorem From.done : W.From N M k C W.size := fun _ _ _ => by omega

theorem From.more {first : Nat} (last places : Nat) (h : W.visitAll N M k C first last places)
    (later : W.From N M k C last) : W.From N M k C first := by
  intro place lower upper
  by_cases early : place < last
  · have := allBelow_iff.1 h (place - first) (show _ < last - first by omega)
    rw [Nat.add_eq, Nat.add_sub_cancel' lower] at this
    exact ⟨_, this⟩
  · exact later place (by omega) upper

theorem steps_mem {node context next halts key row width places placeWidth placeSize contexts rest columns column}
    (h : steps node context next halts key row width (2 ^ width) places placeWidth placeSize contexts rest columns)
    (member : column ∈ columns) : (halts key column ∧ entry width row column = rest) ∨
      ∃ place, node place = context column + contexts * (entry width row column + 2 ^ width * next key column) := by
  induction columns with
  | nil => cases member
  | cons first others ih =>
    have ⟨here, later⟩ := Bool.and_eq_true_iff.1 ((rec_and ..).symm.trans h)
    rcases List.mem_cons.1 member with rfl | member
    · generalize Nat.mod _ placeSize = place at here
      cases place with
      | zero => exact .inl ((Bool.and_eq_true_iff.1 ((rec_and ..).symm.trans here)).imp_right Nat.eq_of_beq_eq_true)
      | succ place => exact .inr ⟨place, Nat.eq_of_beq_eq_true here⟩
    · exact ih later member

theorem visit_node {context state key row : Nat} (small : context < N.base ^ k) (own : state < C.size)
    (h : W.visit N M k C (context + N.base ^ k * (state + C.size * key)) row) :
    M.fits key (C.output state) ∧ ∀ column ∈ N.columnsAfter k context,
      (M.halts key column ∧ C.next state column = W.rest) ∨
        ∃ place, W.node place =
          N.context k column + N.base ^ k * (C.next state column + C.size * M.next key column) := by
  have mod_eq a b : Nat.mod a b = a % b := rfl
  have div_eq a b : Nat.div a b = a / b := rfl
  simp only [visit, force_eq, forceLong_eq, mod_eq, div_eq, Nat.pow_eq, Numerals.pair_mod small,
    Numerals.pair_div small, Numerals.pair_mod own, Numerals.pair_div own] at h
  have ⟨fits, others⟩ := Bool.and_eq_true_iff.1 ((rec_and ..).symm.trans h)
  exact ⟨fits, fun _ => steps_mem others⟩

end Walk

/-- On `k` tracks the table moves in step with the machine. -/
def Follows (N : Numerals) (M : Machine) (k : Nat) (C : Table) : Prop :=
  ∃ W : Walk, W.opening N M k C ∧ W.From N M k C 0

namespace Follows
variable {N : Numerals} {M : Machine} {k : Nat} {C : Table}

theorem of (W : Walk) (last places : Nat) (h : (W.opening N M k C && W.visitAll N M k C 0 last places) = true)
    (later : W.From N M k C last) : Follows N M k C :=
  have ⟨opening, first⟩ := Bool.and_eq_true_iff.1 h
  ⟨W, opening, .more last places first later⟩

/-- `Reaches v key` is what the machine knows of the numbers at a key, and `Halted v` what it knows once it halts. -/
theorem sound_or_halted (h : Follows N M k C) : ∃ rest, M.ready rest ∧
    ∀ (Reaches : List Nat → Nat → Prop) (Halted : List Nat → Prop), Reaches (.replicate k 0) M.start →
      (∀ v key, v.length = k → Reaches (v.map N.shift) key →
        Reaches v (M.next key (N.column v)) ∧ (M.halts key (N.column v) → Halted v)) →
      (∀ v, v.length = k → Halted (v.map N.shift) → Halted v) →
      ∀ v, v.length = k → (Halted v ∧ C.out N v = rest) ∨ ∃ key, Reaches v key ∧ M.fits key (C.out N v) := by
  obtain ⟨W, opening, visits⟩ := h
  simp only [Walk.opening, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq] at opening
  obtain ⟨⟨⟨⟨positive, padded⟩, keeps⟩, ready⟩, first⟩ := opening
  refine ⟨_, ready, fun Reaches Halted start step stays => ?_⟩
  let Listed v key := ∃ place, W.node place = N.context k (N.column v) + N.base ^ k * (C.state N v + C.size * key)
  have visited v key (length : v.length = k) : Listed v key → _ := fun ⟨place, same⟩ =>
    have wraps : W.node (place % W.size) = W.node place := congrArg (entry _ _) (Nat.mod_mod ..)
    have checked := visits (place % W.size) (Nat.zero_le _) (Nat.mod_lt _ positive)
    Walk.visit_node (length ▸ N.context_lt v) (C.state_lt N v) ((wraps.trans same) ▸ checked).choose_spec
  suffices ∀ v, v.length = k → (Halted v ∧ C.state N v = W.rest) ∨ ∃ key, Reaches v key ∧ Listed v key by
    intro v length
    rw [C.out_eq]
    exact (this v length).imp (And.imp_right (congrArg _))
      (Exists.imp fun _ => And.imp_right (visited v _ length · |>.1))
  refine N.induction (.inr ⟨_, start, 0, ?_⟩) fun v length ih => ?_
  · rw [first, N.column_zeros, C.state_zeros, Nat.zero_add]; rfl
  rcases ih with ⟨halted, rests⟩ | ⟨key, reaches, listed⟩
  · exact .inl ⟨stays v length halted, Table.keeps_state (length ▸ keeps) padded rests⟩
  have ⟨next, halts⟩ := step v key length reaches
  have := (visited _ key (by simpa) listed).2 (N.column v) (length ▸ N.column_mem v)
  rw [← C.state_step N padded] at this
  exact this.imp (And.imp_left halts) fun listed => ⟨_, next, listed⟩

theorem ready (h : Follows N M k C) : ∃ rest, M.ready rest := h.sound_or_halted.imp fun _ => And.left

/-- The rule for a machine that never halts. -/
theorem sound (h : Follows N M k C) (Reaches : List Nat → Nat → Prop) (start : Reaches (.replicate k 0) M.start)
    (step : ∀ v key, v.length = k → Reaches (v.map N.shift) key → Reaches v (M.next key (N.column v)))
    (v : List Nat) (length : v.length = k) (never : ∀ key column, M.halts key column = false := by intros; rfl) :
    ∃ key, Reaches v key ∧ M.fits key (C.out N v) :=
  have ⟨_, _, all⟩ := h.sound_or_halted
  (all Reaches (fun _ => False) start (fun v key a b => ⟨step v key a b, by simp [never]⟩) (fun _ _ => id) v length)
    |>.resolve_left And.left

/-- The same where the key is a function of the numbers. -/
theorem fits (h : Follows N M k C) (key : List Nat → Nat) (start : key (.replicate k 0) = M.start)
    (step : ∀ v, v.length = k → M.next (key (v.map N.shift)) (N.column v) = key v)
    (v : List Nat) (length : v.length = k) (never : ∀ key column, M.halts key column = false := by intros; rfl) :
    M.fits (key v) (C.out N v) :=
  have ⟨_, same, fits⟩ := h.sound (key · = ·) start (fun v _ length same => same ▸ (step v length).symm) v length never
  same ▸ fits

end Follows
end
end Gameproof.Automata
