! raises no question
integer :: square(3, 3), line(3), order(3) = [3, 1, 2]
character(4) :: names(3)
do lap = 1, 2
  forall (i = 1:3, j = 1:3)
    square(i, j) = i
    square(j, i) = twice(j)
  end forall
  line(order) = square(:, 1)
  names(order) = ['a', 'b', 'c']
  where (line > 2)
    line = 0
  elsewhere
    line = 1
  end where
end do
print *, line, names
contains
  pure integer function twice(n)
    integer, intent(in) :: n
    twice = 0
    do k = 1, 2
      twice = twice + n
    end do
  end function
end
