(define (domain Take-away)
  (:requirements :numeric-fluents)
  (:objects ?n)
  (:constraint (>= ?n 0))
  (:tercondition (= ?n 0))
  (:action take
    :parameters (?k)
    :precondition (and (>= ?k 1) (<= ?k 2))
    :effect (assign ?n (- ?n ?k))))
