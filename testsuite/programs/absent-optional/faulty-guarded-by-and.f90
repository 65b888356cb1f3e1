! wrongcode: expect undefined-behavior absent-optional
call report()
contains
  subroutine report(limit)
    integer, optional :: limit
    if (present(limit) .and. limit > 0) print *, 'limited' ! <- fault
    print *, 'done'
  end subroutine
end
