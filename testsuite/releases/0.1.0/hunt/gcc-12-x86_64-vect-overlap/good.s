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
	movdqa	.LC0(%rip), %xmm1
	movdqa	a3(%rip), %xmm4
	movq	12+a3(%rip), %xmm2
	movdqu	20+a3(%rip), %xmm6
	paddd	%xmm1, %xmm4
	por	a3(%rip), %xmm4
	movdqa	%xmm2, %xmm3
	paddd	%xmm6, %xmm1
	movdqa	%xmm4, %xmm0
	por	%xmm6, %xmm1
	movups	%xmm4, 36+a3(%rip)
	punpckhdq	%xmm4, %xmm0
	movd	%xmm1, %ecx
	movups	%xmm1, 56+a3(%rip)
	movd	%xmm0, %eax
	movq	.LC1(%rip), %xmm0
	leal	-16(%rax), %edx
	paddd	%xmm0, %xmm3
	orl	%edx, %eax
	movl	%eax, 80+a3(%rip)
	leal	-16(%rcx), %eax
	orl	%ecx, %eax
	por	%xmm2, %xmm3
	movl	%eax, 92+a3(%rip)
	movq	a3(%rip), %xmm2
	pshufd	$0xe5, %xmm3, %xmm6
	movd	%xmm6, 52+a3(%rip)
	movdqa	%xmm2, %xmm5
	paddd	%xmm0, %xmm5
	por	%xmm2, %xmm5
	movdqa	%xmm5, %xmm2
	paddd	%xmm0, %xmm2
	paddd	%xmm3, %xmm0
	por	%xmm5, %xmm2
	por	%xmm3, %xmm0
	movq	%xmm2, 72+a3(%rip)
	movd	%xmm2, %eax
	movq	%xmm0, 84+a3(%rip)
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
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	-16
	.long	-16
	.long	-16
	.long	-16
	.set	.LC1,.LC0
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
