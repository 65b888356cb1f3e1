! raises no question
do n = 0, 32
  print *, maskl(n), maskr(n), dshiftl(5, 6, n), dshiftr(5, 6, n), ishft(7, n - 16), ishftc(9, n - 16), ibits(-1, 0, n)
end do
end
