! Loads an element only where a mask allows it. The inactive lanes lie past the end of the array.
module loads
  implicit none
contains
  subroutine load_active(n, active, source, loaded)
    integer, intent(in) :: n
    logical, intent(in) :: active(n)
    real(8), intent(in) :: source(*)
    real(8), intent(out) :: loaded(n)
    integer :: i
    do i = 1, n
      loaded(i) = -1
      if (active(i)) loaded(i) = source(i)
    end do
  end subroutine
end module

program guarded_elements
  use loads
  implicit none
  integer, volatile :: most = 150
  real(8), allocatable :: source(:)
  integer :: n, i
  do n = 1, most
    block
      real(8) :: loaded(n + 9)
      source = [(3d0 * i + n, i = 1, n)]
      call load_active(n + 9, [(i <= n .and. mod(i, 5) /= 2, i = 1, n + 9)], source, loaded)
      print '(*(i0,:,1x))', nint(loaded)
    end block
  end do
end program
