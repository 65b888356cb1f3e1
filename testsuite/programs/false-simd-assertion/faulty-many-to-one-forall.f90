! wrongcode: expect undefined-behavior false-simd-assertion
integer :: sums(2:6)
forall (i = 1:3, j = 1:3) sums(i + j) = i ! <- fault
print *, sums
end
