! Passes an allocatable array to an INTENT(OUT) dummy argument and asks in the same call whether it is allocated.
! The array is deallocated before the other argument is evaluated.
module buffers
  implicit none
  integer :: reuses = 0
contains
  subroutine renew(buffer, was_in_use)
    integer, allocatable, intent(out) :: buffer(:)
    logical, intent(in) :: was_in_use
    if (was_in_use) reuses = reuses + 1
    allocate (buffer(8), source=0)
  end subroutine
end module

program pool
  use buffers
  implicit none
  integer, allocatable :: work(:)
  allocate (work(4), source=1)
  call renew(work, allocated(work))
  if (reuses /= 1) stop 1
  deallocate (work)
end program
