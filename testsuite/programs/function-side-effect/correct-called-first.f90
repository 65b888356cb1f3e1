! raises no question
module attempts
  integer :: tries = 0
contains
  logical function retry()
    tries = tries + 1
    retry = .true.
  end function
end module
use attempts
logical :: again
again = retry()
if (tries > 1 .or. again) print *, 'go on'
end
