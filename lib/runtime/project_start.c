/* Linked into each program and shared library of a traced build. It creates the file WRONGCODE_STARTED when one of
   them is started or loaded, under any name and in any environment. */

/* Weak, for a link may be without the C library. */
__attribute__((weak)) int creat(const char *path, unsigned mode);
__attribute__((weak)) int close(int file);

__attribute__((constructor)) static void note_start(void) {
  if (creat && close)
    close(creat(WRONGCODE_STARTED, 0666));
}
