! raises no question
      REAL X(4)
      DATA X /1.5, 2.5, 3.5, 4.5/
      CALL SHOW(X(3),
     $          'AB')
      END
      SUBROUTINE SHOW(Y, LABEL)
      REAL Y(*)
      CHARACTER*(*) LABEL
      PRINT *, LABEL, Y(2)
      END
