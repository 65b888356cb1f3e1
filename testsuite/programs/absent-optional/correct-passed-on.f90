! raises no question
call outer()
call outer(3)
contains
  subroutine outer(limit)
    integer, optional :: limit
    call inner(limit)
  end subroutine
  subroutine inner(limit)
    integer, optional :: limit
    if (present(limit)) print *, limit
  end subroutine
end
