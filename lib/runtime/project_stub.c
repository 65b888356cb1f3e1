/* Takes the place of a source whose code a project's test does not seem to run. wrongcode puts that source's symbols
   among the no-ops, and fills in the two strings. A folder in WRONGCODE_MARKS says that the source is needed. */

int access(const char *path, int mode);
int kill(int process, int signal);
int mkdir(const char *path, unsigned mode);
void _exit(int status);

static char mark[] = WRONGCODE_MARKS "/<digest of an object, 32 digits>";
static volatile char when[] = "<needed when called>";

/* A sandboxed process may be unable to. The run has a process group of its own, and must not seem to have ended well. */
static void leave_mark(void) {
  mkdir(mark, 0777);
  if (access(mark, 0) != 0)
    kill(0, 9);
}

/* Programs compare the addresses of functions, so each gets its own, and falls through to `called`. */
__asm__(".pushsection .text.stub,\"ax\"\n.balign 16\nstub:\n.rept 4096\nnop\n.endr\n.popsection");

__attribute__((used, section(".text.stub"))) static void called(void) {
  leave_mark();
  _exit(125);
}

/* The program goes on, so that one run finds all such sources. */
__attribute__((constructor(101))) static void loaded(void) {
  if (when[0] != '<')
    leave_mark();
}
