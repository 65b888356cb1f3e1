! A subroutine gets two different elements of one array in each call of a recurrence.
! After inlining, its arguments are taken not to overlap across iterations either, and the loop is vectorised.
program flight
  implicit none
  integer :: treads(65)
  integer, volatile :: steps, apart
  treads = 0
  steps = 64
  apart = 1
  call build(treads, steps, apart)
  if (any(treads(1:65:16) /= [0, 48, 96, 144, 192])) stop 1
contains
  subroutine rise(above, below)
    integer, intent(out) :: above
    integer, intent(in) :: below
    above = below + 3
  end subroutine

  subroutine build(tread, n, gap)
    integer, intent(in) :: n, gap
    integer, intent(inout) :: tread(n + gap)
    integer :: i
    do i = 1, n
      call rise(tread(i + gap), tread(i))
    end do
  end subroutine
end program
