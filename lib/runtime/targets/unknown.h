/* For a host that has no row among the targets. */
#ifdef WRONGCODE_PROBE
static void probe(void) { feature("base", "-", 1); }
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) { return code != 0; }
#endif
