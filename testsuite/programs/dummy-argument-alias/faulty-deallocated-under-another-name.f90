! wrongcode: expect undefined-behavior dummy-argument-alias
module buffers
contains
  subroutine replace(old, new)
    real, allocatable :: old(:), new(:)
    deallocate (old) ! <- fault
    print *, allocated(new)
  end subroutine
end module
use buffers
real, allocatable :: cells(:)
allocate (cells(3))
call replace(cells, cells)
end
