! Passes a letter that is computed at run time to a CHARACTER dummy argument with VALUE.
! The caller passes something else than the letter that the function expects.
module alphabet
  implicit none
contains
  integer function place(letter)
    character, value :: letter
    place = index('abcdefghijklmnopqrstuvwxyz', letter)
  end function
end module

program spell
  use alphabet
  implicit none
  character(len=5) :: word
  integer, volatile :: k
  word = 'zebra'
  k = 2
  if (place(word(k:k)) /= 5) stop 1
  k = 4
  if (place(word(k:k)) /= 18) stop 1
end program
