! wrongcode: expect undefined-behavior oversized-shift
integer :: bits
bits = 33
print *, maskl(bits) ! <- fault
end
