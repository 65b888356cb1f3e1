	.file	"reduced.c"
	.text
	.section	.text.unlikely,"ax",@progbits
.LCOLDB2:
	.section	.text.startup,"ax",@progbits
.LHOTB2:
	.p2align 4
	.globl	main
	.type	main, @function
main:
.LFB0:
	.cfi_startproc
	subq	$24, %rsp
	.cfi_def_cfa_offset 32
	movl	$0, 12(%rsp)
	movl	12(%rsp), %eax
	cmpl	$98, %eax
	jg	.L2
	leaq	a3(%rip), %rcx
	.p2align 4,,10
	.p2align 3
.L3:
	movslq	12(%rsp), %rax
	movl	12(%rsp), %edx
	movl	%edx, (%rcx,%rax,4)
	movl	12(%rsp), %eax
	addl	$1, %eax
	movl	%eax, 12(%rsp)
	movl	12(%rsp), %eax
	cmpl	$98, %eax
	jle	.L3
.L2:
	movq	a3(%rip), %xmm1
	movq	.LC0(%rip), %xmm2
	movq	8+a3(%rip), %xmm3
	movq	16+a3(%rip), %xmm4
	movq	32+a3(%rip), %xmm6
	movdqa	%xmm1, %xmm0
	movq	24+a3(%rip), %xmm5
	paddd	%xmm2, %xmm0
	por	%xmm1, %xmm0
	movdqa	%xmm3, %xmm1
	movq	%xmm0, 36+a3(%rip)
	paddd	%xmm2, %xmm1
	pshufd	$0xe5, %xmm0, %xmm0
	por	%xmm3, %xmm1
	movdqa	%xmm4, %xmm3
	movq	%xmm1, 44+a3(%rip)
	paddd	%xmm2, %xmm3
	por	%xmm4, %xmm3
	movdqa	%xmm6, %xmm4
	paddd	%xmm2, %xmm4
	paddd	%xmm5, %xmm2
	pshufd	$0xe5, %xmm3, %xmm7
	movd	%xmm7, %eax
	movq	%xmm3, 52+a3(%rip)
	leal	-16(%rax), %edx
	orl	%edx, %eax
	por	%xmm5, %xmm2
	por	%xmm6, %xmm4
	movl	%eax, 92+a3(%rip)
	movq	%xmm2, 60+a3(%rip)
	movdqa	%xmm1, %xmm2
	pshufd	$0xe5, %xmm1, %xmm1
	punpckldq	%xmm3, %xmm1
	punpckldq	%xmm2, %xmm0
	pshufd	$0xe5, %xmm4, %xmm7
	movd	%xmm7, %eax
	movq	%xmm4, 68+a3(%rip)
	punpcklqdq	%xmm1, %xmm0
	movdqa	.LC1(%rip), %xmm1
	paddd	%xmm0, %xmm1
	por	%xmm1, %xmm0
	movups	%xmm0, 76+a3(%rip)
	cmpl	$-16, %eax
	jne	.L6
	xorl	%eax, %eax
	addq	$24, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
	.section	.text.unlikely
	.cfi_startproc
	.type	main.cold, @function
main.cold:
.LFSB0:
.L6:
	.cfi_def_cfa_offset 32
	call	abort@PLT
	.cfi_endproc
.LFE0:
	.section	.text.startup
	.size	main, .-main
	.section	.text.unlikely
	.size	main.cold, .-main.cold
.LCOLDE2:
	.section	.text.startup
.LHOTE2:
	.globl	a3
	.bss
	.align 32
	.type	a3, @object
	.size	a3, 396
a3:
	.zero	396
	.set	.LC0,.LC1
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC1:
	.long	-16
	.long	-16
	.long	-16
	.long	-16
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
