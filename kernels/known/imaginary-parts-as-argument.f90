! Passes the imaginary parts of a complex array to a function that weighs them.
! The function is handed other numbers than those.
program spectrum
  implicit none
  type signal
    complex :: bin(3)
  end type
  type(signal) :: s
  s%bin = [(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]
  if (weighed(s%bin%im) /= 246) stop 1
contains
  integer function weighed(part)
    real, intent(in) :: part(:)
    weighed = 100 * int(part(1)) + 10 * int(part(2)) + int(part(3))
  end function
end program
