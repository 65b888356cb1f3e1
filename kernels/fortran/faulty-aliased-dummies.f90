! Passes two overlapping sections of one array, which Fortran forbids if either is changed.
! wrongcode: expect undefined-behavior dummy-argument-alias
module sums
  implicit none
contains
  subroutine add(n, to, from)
    integer, intent(in) :: n, from(n)
    integer, intent(inout) :: to(n)
    integer :: i
    do i = 1, n
      to(i) = to(i) + from(i)
    end do
  end subroutine
end module

program aliased_dummies
  use sums
  implicit none
  integer, volatile :: n = 64
  integer :: values(65)
  values = 1
  call add(n, values(2), values(1))
  print '(*(i0,:,1x))', values
end program
