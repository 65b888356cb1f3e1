! wrongcode: expect undefined-behavior dummy-argument-alias
module tally
  integer :: total = 1
contains
  subroutine add(amount)
    integer, intent(in) :: amount
    total = total + amount ! <- fault
    total = total + amount
  end subroutine
end module
use tally
call add(total)
print *, total
end
