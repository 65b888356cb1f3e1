! Chooses between two values in each lane, by WHERE and by MERGE, at every size up to a few vectors.
module blends
  implicit none
contains
  subroutine blend(n, chosen, narrow, wide, level)
    integer, intent(in) :: n
    logical(1), intent(in) :: chosen(n)
    integer(1), intent(inout) :: narrow(n)
    integer(8), intent(inout) :: wide(n)
    real, intent(inout) :: level(n)
    where (chosen)
      narrow = ishft(narrow, -1)
    elsewhere (level > 4)
      narrow = 7_1
    end where
    wide = merge(wide * 3, int(narrow, 8), chosen)
    level = merge(level, -level, narrow > 20)
  end subroutine
end module

program where_and_merge
  use blends
  implicit none
  integer, volatile :: most = 150
  integer :: n, i
  do n = 1, most
    block
      integer(1) :: narrow(n)
      integer(8) :: wide(n)
      real :: level(n)
      narrow = [(int(mod(37 * i + n, 120), 1), i = 1, n)]
      wide = [(1000003_8 * i * n, i = 1, n)]
      level = [(mod(5 * i, 11) + 0.5, i = 1, n)]
      call blend(n, [(logical(mod(i * i + n, 3) == 0, 1), i = 1, n)], narrow, wide, level)
      print '(*(i0,:,1x))', narrow, wide, nint(2 * level)
    end block
  end do
end program
