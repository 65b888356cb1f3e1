! wrongcode: expect undefined-behavior division-by-zero
integer :: base, power
base = 0
power = -3
print *, base**power ! <- fault
end
