! wrongcode: expect undefined-behavior signed-overflow
levels = 16 + command_argument_count()
print *, 4**levels ! <- fault
end
