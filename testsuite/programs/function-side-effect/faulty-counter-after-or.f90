! wrongcode: expect undefined-behavior function-side-effect
! diverges with: --cc gfortran-12 --flags=-O2
module attempts
  integer :: tries = 0
contains
  logical function retry()
    tries = tries + 1
    retry = .true.
  end function
end module
use attempts
logical, volatile :: done = .true.
if (done .or. retry()) print *, 'go on' ! <- fault
print *, tries
end
