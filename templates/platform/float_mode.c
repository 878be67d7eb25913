//> The floating-point mode: rounding, traps and flushing to zero

/* Read from the processor, since <fenv.h> would need -lm. */
typedef struct pool__float_mode {
    uintptr_t word;
    unsigned short x87;
} pool__float_mode;

#if !defined(POOL__GNU_C) || defined(_SOFT_FLOAT)
#elif defined(__x86_64__) || defined(__i386__)
/* No intrinsic reaches the x87. These read the same in Intel syntax. */
#define POOL__GET_FLOAT_MODE "fnstcw %0" : "=m"(mode.x87)
#define POOL__SET_FLOAT_MODE "fnclex; fldcw %0" : : "m"(mode.x87)
#ifdef __SSE__
#define POOL__USES_SSE
#endif
#elif defined(__aarch64__)
#define POOL__GET_FLOAT_MODE "mrs %0, fpcr" : "=r"(mode.word)
#define POOL__SET_FLOAT_MODE "msr fpcr, %0" : : "r"(mode.word)
#elif defined(__arm__) && defined(__ARM_FP)
#define POOL__GET_FLOAT_MODE "vmrs %0, fpscr" : "=r"(mode.word)
#define POOL__SET_FLOAT_MODE "vmsr fpscr, %0" : : "r"(mode.word)
#elif defined(__riscv_flen)
#define POOL__GET_FLOAT_MODE "frrm %0" : "=r"(mode.word)
#define POOL__SET_FLOAT_MODE "fsrm %0" : : "r"(mode.word)
#elif defined(__s390__)
#define POOL__GET_FLOAT_MODE "efpc %0" : "+d"(mode.word)
#define POOL__SET_FLOAT_MODE "sfpc %0" : : "d"(mode.word)
#endif

static pool__float_mode pool__get_float_mode(void) {
    pool__float_mode mode = {0, 0};
#ifdef POOL__GET_FLOAT_MODE
    __asm__ volatile(POOL__GET_FLOAT_MODE);
#endif
#ifdef POOL__USES_SSE
    mode.word = __builtin_ia32_stmxcsr();
#endif
    return mode;
}

static void pool__set_float_mode(pool__float_mode mode) {
    (void)mode;
#ifdef POOL__SET_FLOAT_MODE
    __asm__ volatile(POOL__SET_FLOAT_MODE);
#endif
#ifdef POOL__USES_SSE
    __builtin_ia32_ldmxcsr((unsigned)mode.word);
#endif
}
