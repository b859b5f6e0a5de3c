; Two suits of three cards, on two columns, with one row to come.
(define (problem six-cards) (:domain spider)
(:objects
    card-d0-s0-v0 card-d0-s0-v1 card-d0-s0-v2 card-d0-s1-v0 card-d0-s1-v1 card-d0-s1-v2 - card
    pile-0 pile-1 - tableau
    deal-0 deal-1 - deal)
(:init
    (on card-d0-s0-v2 pile-0) (on card-d0-s1-v1 card-d0-s0-v2) (clear card-d0-s1-v1)
    (on card-d0-s1-v2 pile-1) (on card-d0-s0-v1 card-d0-s1-v2) (clear card-d0-s0-v1)
    (part-of-tableau pile-0 pile-0) (part-of-tableau card-d0-s0-v2 pile-0) (part-of-tableau card-d0-s1-v1 pile-0)
    (part-of-tableau pile-1 pile-1) (part-of-tableau card-d0-s1-v2 pile-1) (part-of-tableau card-d0-s0-v1 pile-1)
    (on card-d0-s0-v0 deal-0) (on card-d0-s1-v0 card-d0-s0-v0) (current-deal deal-0) (NEXT-DEAL deal-0 deal-1)
    (TO-DEAL card-d0-s1-v0 pile-0 deal-0 card-d0-s0-v0) (TO-DEAL card-d0-s0-v0 pile-1 deal-0 deal-0)
    (CAN-CONTINUE-GROUP card-d0-s0-v0 card-d0-s0-v1) (CAN-CONTINUE-GROUP card-d0-s0-v1 card-d0-s0-v2)
    (CAN-CONTINUE-GROUP card-d0-s1-v0 card-d0-s1-v1) (CAN-CONTINUE-GROUP card-d0-s1-v1 card-d0-s1-v2)
    (CAN-BE-PLACED-ON card-d0-s0-v0 card-d0-s0-v1) (CAN-BE-PLACED-ON card-d0-s0-v0 card-d0-s1-v1)
    (CAN-BE-PLACED-ON card-d0-s1-v0 card-d0-s0-v1) (CAN-BE-PLACED-ON card-d0-s1-v0 card-d0-s1-v1)
    (CAN-BE-PLACED-ON card-d0-s0-v1 card-d0-s0-v2) (CAN-BE-PLACED-ON card-d0-s0-v1 card-d0-s1-v2)
    (CAN-BE-PLACED-ON card-d0-s1-v1 card-d0-s0-v2) (CAN-BE-PLACED-ON card-d0-s1-v1 card-d0-s1-v2)
    (IS-ACE card-d0-s0-v0) (IS-ACE card-d0-s1-v0) (IS-KING card-d0-s0-v2) (IS-KING card-d0-s1-v2))
(:goal (and
    (on card-d0-s0-v0 discard) (on card-d0-s0-v1 discard) (on card-d0-s0-v2 discard)
    (on card-d0-s1-v0 discard) (on card-d0-s1-v1 discard) (on card-d0-s1-v2 discard))))
