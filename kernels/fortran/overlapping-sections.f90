! Adds one section of an array to another that overlaps it. The right side has to be read before anything is stored.
module sections
  implicit none
contains
  subroutine add_shifted(values, n, to, from)
    integer, intent(inout) :: values(:)
    integer, intent(in) :: n, to, from
    values(to:to + n - 1) = values(to:to + n - 1) + values(from:from + n - 1)
  end subroutine
end module

program overlapping_sections
  use sections
  implicit none
  integer, volatile :: most = 70
  integer :: values(90), n, from, i
  do n = 1, most
    do from = 1, 19, 3
      values = [(i * i, i = 1, size(values))]
      call add_shifted(values, n, 10, from)
      print '(*(i0,:,1x))', values(10:10 + n)
    end do
  end do
end program
