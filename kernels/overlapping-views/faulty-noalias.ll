; Adds one view of a buffer into another, as a JIT emits it. The driver passes views that overlap by one element.
;
; Deliberately wrong: `noalias` promises that they do not. The second sum may then be made from what the buffer
; held before the first was stored, which gives [3, 3] for [3, 4]. The fix is in mended.ll.
;
; wrongcode: expect undefined-behavior restrict-overlap
define internal void @add_views(ptr noalias %into, ptr noalias %from) {
  %into.1 = getelementptr float, ptr %into, i64 1
  %from.1 = getelementptr float, ptr %from, i64 1
  %x.0 = load float, ptr %into
  %y.0 = load float, ptr %from
  %sum.0 = fadd float %x.0, %y.0
  store float %sum.0, ptr %into
  %x.1 = load float, ptr %into.1
  %y.1 = load float, ptr %from.1
  %sum.1 = fadd float %x.1, %y.1
  store float %sum.1, ptr %into.1
  ret void
}
