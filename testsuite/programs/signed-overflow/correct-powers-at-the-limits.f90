! raises no question
n = 30 + command_argument_count()
print *, 2**n, (-3)**(n - 11), (-1)**(n * 1000), 3**(-n), huge(1_8)**(n - 29), 2_8**(n + 32)
end
