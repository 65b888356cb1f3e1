! Works on the bits of reals, and on pairs of integers as one word, through TRANSFER.
module puns
  implicit none
contains
  subroutine mask_words(n, halves, pattern)
    integer, intent(in) :: n
    integer(4), intent(inout) :: halves(2 * n)
    integer(8), intent(in) :: pattern
    halves = transfer(iand(transfer(halves, 0_8, n), pattern), halves)
  end subroutine

  elemental real function with_sign_flipped(x)
    real, intent(in) :: x
    with_sign_flipped = transfer(ieor(transfer(x, 0), ibset(0, 31)), x)
  end function
end module

program transfer_and_bits
  use puns
  implicit none
  integer, volatile :: most = 70
  integer :: n, i
  do n = 1, most
    block
      integer(4) :: halves(2 * n)
      real :: values(n)
      halves = [(40503 * i * n + i, i = 1, 2 * n)]
      values = [(i - 20.25, i = 1, n)]
      call mask_words(n, halves, int(z'0F0F33330F0F3333', 8))
      print '(*(i0,:,1x))', halves, transfer(with_sign_flipped(values), 0, n)
    end block
  end do
end program
