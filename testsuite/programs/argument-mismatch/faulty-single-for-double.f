! wrongcode: expect undefined-behavior argument-mismatch
      EXTERNAL SHOW
      CALL APPLY(SHOW)
      END
      SUBROUTINE APPLY(F)
      REAL X(2)
      DATA X /1.5, 2.5/
      CALL F(X) ! <- fault
      END
      SUBROUTINE SHOW(D)
      DOUBLE PRECISION D(1)
      PRINT *, D(1) .GT. 0
      END
