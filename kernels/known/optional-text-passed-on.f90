! Passes an optional string of deferred length on to a second subroutine, which sets it.
! The new length never gets back to the caller.
module messages
  implicit none
contains
  subroutine describe(text)
    character(len=:), allocatable, optional, intent(inout) :: text
    if (present(text)) text = 'disk is full'
  end subroutine

  subroutine save_file(text)
    character(len=:), allocatable, optional, intent(inout) :: text
    call describe(text)
  end subroutine
end module

program editor
  use messages
  implicit none
  character(len=:), allocatable :: reason
  reason = 'ok'
  call save_file(reason)
  if (len(reason) /= 12) stop 1
  if (reason /= 'disk is full') stop 1
end program
