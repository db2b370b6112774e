(define (domain broken) (:objects ?n)
  (:action take :effect (assign ?m 0)))
