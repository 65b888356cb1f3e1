! raises no question
module pairs
contains
  subroutine add(to, a, b)
    integer, intent(out) :: to(:)
    integer, intent(in) :: a(:), b(:)
    to = a + b
  end subroutine
  subroutine grow(old, new)
    integer, allocatable :: old(:), new(:)
    new = [old, 0]
    call move_alloc(new, old)
  end subroutine
end module
use pairs
integer, allocatable :: v(:), spare(:)
v = [(i, i = 1, 6)]
do i = 1, 2
  call grow(v, spare)
end do
call add(v(1::2), v(2::2), v(2::2))
print *, v
end
