! wrongcode: expect undefined-behavior false-simd-assertion
integer :: a(9)
a = 1
do concurrent (i = 2:9)
  a(i) = a(i - 1) * 2 ! <- fault
end do
print *, a
end
