! wrongcode: expect undefined-behavior false-simd-assertion
integer :: counts(3) = 0, bins(4) = [1, 3, 1, 2]
counts(bins) = counts(bins) + 1 ! <- fault
print *, counts
end
