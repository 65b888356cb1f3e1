! Reads a substring of a saved string of deferred length.
! The substring is taken from the wrong address.
program journal
  implicit none
  character(len=:), allocatable, save :: stamp
  stamp = '2024-06-30'
  if (stamp(6:7) /= '06') stop 1
end program
