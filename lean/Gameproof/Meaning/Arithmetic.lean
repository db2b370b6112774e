/-! The built-ins on integers.

Lean's functions are total, so each has some value outside its domain. No claim depends on that value: its `.defined`
says that it stays within the domains. `/` and `%` are Lean's own, and round down for a positive divisor. -/
namespace Gameproof

abbrev Even (n : Int) : Prop := n % 2 = 0
abbrev Odd (n : Int) : Prop := n % 2 = 1
abbrev Divides (d n : Int) : Prop := d ≠ 0 ∧ n % d = 0
def IsPrime (n : Int) : Prop := 2 ≤ n ∧ ∀ d, 2 ≤ d → d < n → n % d ≠ 0

def OneOf (n : Int) : List Int → Prop
  | [] => False
  | [a] => n = a
  | a :: others => n = a ∨ OneOf n others

abbrev abs (n : Int) : Int := n.natAbs
/-- The ceiling of `a / b`, for `b > 0`. -/
abbrev ceilDiv (a b : Int) : Int := (a + b - 1) / b
def pow (a exponent : Int) : Int := a ^ exponent.toNat
def gcd (a b : Int) : Int := Int.gcd a b
def lcm (a b : Int) : Int := Int.lcm a b

/-! Roots. -/

/-- The floor of `√n`. -/
def isqrt (n : Int) : Int := n.toNat.sqrt
/-- The floor of `φ * n`, which is `(n + √(5 * n * n)) / 2`, for `n ≥ 0`. -/
def floorPhi (n : Int) : Int := if 0 ≤ n then (n + isqrt (5 * n * n)) / 2 else 0
/-- The floor of `n * √c`, where `c` is no square. -/
def floorRoot (n c : Int) : Int := if 0 ≤ n then isqrt (n * n * c) else -isqrt (n * n * c) - 1

/-! Bits. -/

/-- The nim-sum. A negative number is read in two's complement. -/
def bitXor : Int → Int → Int
  | .ofNat a, .ofNat b | .negSucc a, .negSucc b => .ofNat (a ^^^ b)
  | .ofNat a, .negSucc b | .negSucc a, .ofNat b => .negSucc (a ^^^ b)
@[inherit_doc] scoped infixl:58 " ⊻ " => bitXor

def bitAnd (a b : Int) : Int := (a.toNat &&& b.toNat : Nat)
def bitOr (a b : Int) : Int := (a.toNat ||| b.toNat : Nat)

/-! Digits. -/

private theorem shorter {n base : Int} (positive : 1 ≤ n) (proper : 2 ≤ base) : (n / base).toNat < n.toNat := by
  have := Int.ediv_lt_self_of_pos_of_ne_one (x := n) (y := base) (by omega) (by omega)
  omega

/-- The number of trailing zeros. -/
def ctz (n : Int) (base : Int := 2) : Int :=
  if _ : 1 ≤ n ∧ 2 ≤ base ∧ n % base = 0 then ctz (n / base) base + 1 else 0
termination_by n.toNat
decreasing_by apply shorter <;> omega

def digitSum (n base : Int) : Int :=
  if _ : 1 ≤ n ∧ 2 ≤ base then digitSum (n / base) base + n % base else 0
termination_by n.toNat
decreasing_by apply shorter <;> omega

def digitCount (n base : Int) : Int :=
  if _ : 1 ≤ n ∧ 2 ≤ base then digitCount (n / base) base + 1 else 0
termination_by n.toNat
decreasing_by apply shorter <;> omega

abbrev popcount (n : Int) : Int := digitSum n 2
abbrev bitLength (n : Int) : Int := digitCount n 2
abbrev digit (n place base : Int) : Int := n / pow base place % base
def IsPower (n base : Int) : Prop := ∃ exponent : Nat, n = base ^ exponent

end Gameproof
