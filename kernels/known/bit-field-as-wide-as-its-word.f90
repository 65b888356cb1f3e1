! Extracts a field of bits with IBITS, where the field happens to be the whole word.
! The mask is formed by a shift as wide as the word, and comes out empty.
module packets
  implicit none
contains
  integer function payload(word, header_bits)
    integer, intent(in) :: word, header_bits
    payload = ibits(word, header_bits, bit_size(word) - header_bits)
  end function
end module

program decode
  use packets
  implicit none
  integer, volatile :: word, header_bits
  word = 123456
  header_bits = 0
  if (payload(word, header_bits) /= 123456) stop 1
end program
