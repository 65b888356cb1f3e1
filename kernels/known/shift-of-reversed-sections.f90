! Assigns one reversed section of an array from another, one place further on.
! The compiler takes the two to be disjoint and makes no temporary.
program line
  implicit none
  integer :: slots(8)
  integer, volatile :: first
  first = 2
  slots = [1, 2, 3, 4, 5, 6, 7, 8]
  call age(slots, first)
  if (any(slots /= [1, 103, 104, 105, 5, 6, 7, 8])) stop 1
contains
  subroutine age(slot, k)
    integer, intent(inout) :: slot(8)
    integer, intent(in) :: k
    slot(k + 2:k:-1) = slot(k + 3:k + 1:-1) + 100
  end subroutine
end program
