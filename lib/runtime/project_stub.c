/* Takes the place of a source whose code a project's test does not seem to run. wrongcode gives `stub` the names of
   that source's functions, and fills in the two strings. A file in WRONGCODE_CALLED says that the source is needed. */

int creat(const char *path, unsigned mode);
int close(int file);
void _exit(int status);

static char mark[] = WRONGCODE_CALLED "/<digest of the unit, 32 letters>";
static volatile char when[] = "<needed when called>";

__attribute__((used)) static void stub(void) {
  creat(mark, 0666);
  _exit(125);
}

/* The program goes on, so that one run finds all the sources that have initialisers. */
__attribute__((constructor(101))) static void loaded(void) {
  if (when[0] != '<')
    close(creat(mark, 0666));
}
