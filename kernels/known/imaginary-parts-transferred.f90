! Copies the imaginary parts of a complex array with TRANSFER.
! They are read as if they lay side by side in memory.
program quadrature
  implicit none
  complex :: wave(3)
  real :: sines(3)
  wave = [(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]
  sines = transfer(wave%im, sines)
  if (any(nint(sines) /= [2, 4, 6])) stop 1
end program
