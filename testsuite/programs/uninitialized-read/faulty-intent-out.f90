! wrongcode: expect undefined-behavior uninitialized-read
integer :: total
total = 4
call add(total)
print *, total
contains
  subroutine add(sum)
    integer, intent(out) :: sum
    sum = sum + 1 ! <- fault
  end subroutine
end
